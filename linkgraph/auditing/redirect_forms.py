"""Redirects as each host wants them written. No character of a path may mean anything more."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterator
from urllib.parse import quote

from linkgraph.auditing.missing_redirects import Redirect, advice, missing_pages, missing_redirects
from linkgraph.auditing.moves import Versions
from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.messages import log, option
from linkgraph.site.columns import SOURCE_FILE
from linkgraph.site.model import SiteModel
from linkgraph.site.parsing.markdown.front_matter import route_of
from linkgraph.site.resolving.rule_files import CLOUDFLARE_DYNAMIC, CLOUDFLARE_STATIC
from linkgraph.site.sources.listing import folders_above

_UNESCAPED_BY_BROWSERS = "/!$&'()+,;=@[]"
_SPECIAL_IN_A_REGEX = re.compile(r"[\\^$.|?*+()\[\]{}]")


def written(versions: Versions, form: str) -> list[str]:
    """The lines, of which there are none if no rule is missing."""
    missing = missing_pages(versions)
    for note in advice(versions, missing):
        log.info("%s", note)
    if not missing:
        return []
    if form == "mkdocs":
        return list(_mkdocs(versions, {address.name: page for address, page in missing.items()}))
    if versions.now.is_markdown:
        log.info("these addresses are guessed from Markdown; two builds would show them")
    redirects = []
    for redirect in missing_redirects(versions, missing):
        if all(map(str.isprintable, [*redirect.sources, redirect.target])):
            redirects.append(redirect)
        else:
            log.warning("no rule for %r: a name in it cannot be written", redirect.sources[0])
    return list(_WRITERS[form](redirects)) if redirects else []


def _as_requested(path: str) -> list[str]:
    """Hosts compare a request as it is sent, and links differ in what they escape.

    >>> _as_requested("/a b"), _as_requested("/$a")
    (['/a%20b'], ['/%24a', '/$a'])
    """
    return list(dict.fromkeys([quote(path), quote(path, _UNESCAPED_BY_BROWSERS)]))


def _netlify(redirects: list[Redirect]) -> Iterator[str]:
    rules = [
        (f"{spelling}{'*' * is_a_folder} {quote(target)}{':splat' * is_a_folder} 301", is_a_folder)
        for sources, target, is_a_folder in redirects
        for source in sources
        for spelling in _as_requested(source)
    ]
    dynamic = sum(is_a_folder for _, is_a_folder in rules)
    if dynamic > CLOUDFLARE_DYNAMIC or len(rules) - dynamic > CLOUDFLARE_STATIC:
        log.info("these are more rules than Cloudflare Pages reads; Netlify takes them all")
    return (line for line, _ in rules)


def _vercel(redirects: list[Redirect]) -> Iterator[str]:
    rules = [
        {
            "source": re.sub(r"[()+]", r"\\\g<0>", spelling) + "(.*)" * is_a_folder,
            "destination": quote(target) + "$1" * is_a_folder,
            "permanent": True,
        }
        for sources, target, is_a_folder in redirects
        for source in sources
        for spelling in _as_requested(source)
    ]
    lines = ",\n".join(f"    {json.dumps(rule)}" for rule in rules)
    yield from ["{", '  "redirects": [', *lines.split("\n"), "  ]", "}"]


def _word(text: str) -> str:
    """For Apache and nginx, which quote alike.

    >>> print(_word("/a.html"), _word('/say "hi"'))
    /a.html "/say \\"hi\\""
    """
    if re.fullmatch(r"[\w/.%$^|()?*-]+", text.replace("\\.", ".")):
        return text
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _regex(text: str) -> str:
    return _SPECIAL_IN_A_REGEX.sub(r"\\\g<0>", text)


def _apache(redirects: list[Redirect]) -> Iterator[str]:
    """``Redirect`` takes all that lies below its path too, so an index needs ``RedirectMatch``."""
    for sources, target, is_a_folder in redirects:
        stem = posixpath.commonprefix(sources)
        is_a_file = len(sources) == 1 and stem.endswith(".html")
        if (is_a_folder or is_a_file) and "${" not in stem:  # That would be a variable.
            yield f"Redirect 301 {_word(stem)} {quote(target)}"
        elif "?" in target or "#" in target:
            log.warning("no rule for %s: Apache cannot lead it to %s", stem, target)
        else:
            rests = sorted(_regex(source[len(stem) :]) for source in sources if source != stem)
            ending = f"({'|'.join(rests)}){'?' if stem in sources else ''}" if rests else ""
            pattern = f"^{_regex(stem)}{'(.*)' if is_a_folder else ending}$"
            path = re.sub(r"[\\${]", r"\\\g<0>", target) + "$1" * is_a_folder  # Apache escapes it.
            yield f"RedirectMatch 301 {_word(pattern)} {_word(path)}"


def _nginx(redirects: list[Redirect]) -> Iterator[str]:
    for sources, target, is_a_folder in redirects:
        for source in sources:
            if is_a_folder:
                rewrite = f"{_word(f'^{_regex(source)}(.*)$')} {quote(target)}$1"
                yield f"location ^~ {_word(source)} {{ rewrite {rewrite} permanent; }}"
            else:
                yield f"location = {_word(source)} {{ return 301 {quote(target)}$is_args$args; }}"


_WRITERS: dict[str, Callable[[list[Redirect]], Iterator[str]]] = {
    "netlify": _netlify,
    "vercel": _vercel,
    "apache": _apache,
    "nginx": _nginx,
}


def _mkdocs(versions: Versions, missing: dict[str, str]) -> Iterator[str]:
    """The settings of the plugin mkdocs-redirects, which names files of Markdown."""
    was, now = versions.was, versions.now
    if not (now.is_markdown or now.has_sources):
        log.info("the files are guessed from their pages; %s tells them", option("built_from"))
    old_file, new_file = _markdown_files(was, now.docs_root), _markdown_files(now, now.docs_root)
    yield from ["plugins:", "  - redirects:", "      redirect_maps:"]
    for old, new in {old_file(old): new_file(new) for old, new in missing.items()}.items():
        yield f"        {_yaml(old)}: {_yaml(new)}"


def _markdown_files(site: SiteModel, docs_root: str) -> Callable[[str], str]:
    """Gives the file of a page, from the folder that MkDocs builds."""
    sizes = Counter(folder for page in site.pages.names for folder in folders_above(page))

    def file_of(page: str) -> str:
        if page.endswith(MARKDOWN_SUFFIXES):
            return page.removeprefix(docs_root)
        route = route_of(page)
        files = [f"{route}.md", f"{route}/index.md".lstrip("/"), f"{route}/README.md".lstrip("/")]
        source = f"/{site.pages[SOURCE_FILE].get(page)}"
        is_an_index = page.endswith("index.html") and sizes[f"{route}/".lstrip("/")] > 1
        likeliest = files[1] if is_an_index or not route else files[0]
        return next((one for one in files if source.endswith(f"/{one}")), likeliest)

    return file_of


def _yaml(text: str) -> str:
    return (
        text
        if re.fullmatch(r"\w[\w/.-]*", text)
        else json.dumps(text, ensure_ascii=not text.isprintable())
    )
