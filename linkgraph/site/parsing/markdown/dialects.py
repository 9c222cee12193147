"""What generators add to Markdown, put so that a CommonMark parser finds the same links."""

import re
from collections.abc import Iterator

from linkgraph.site.parsing.addresses import BY_NAME
from linkgraph.site.parsing.markdown.slugs import github_slug
from linkgraph.site.urls import WEB_SCHEMES

UNSEEN = "\u2060"
"""A character with no width, which keeps the next from being taken for markup."""

_NO_BREAK = "\xa0"
_IMPORTS_A_COMPONENT = re.compile(r"""from ['"]@(?:theme|site)/""")
_INDENT = re.compile(r"\n[ \t]+")
# MkDocs's admonitions, tabs and definitions indent their text as a list's items do.
_INDENTING_MARK = re.compile(r'\n([ \t]*+)(?:(?:!!!|\?\?\?\+?) ?\w+|===[+!]* (?=")|: {1,3}(?=\S))')
_ID_IN_A_COMMENT = re.compile(r"\{/\*( *#\S+ *)\*/\}")
_EXPRESSION = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"
_TAG_WITH_PROPS = re.compile(
    rf"""<[A-Za-z][\w.]*+\s(?:"[^"]*+"|'[^']*+'|{_EXPRESSION}|[^<>{{}}"'])++>"""
)
_ADDRESS_PROP = re.compile(r"""\s(?:href|to|link|src)=["']""")
_PROP = re.compile(rf""""[^"]*+"|'[^']*+'|(=)?({_EXPRESSION})""")
_CODE_OF_A_TEMPLATE = re.compile(
    r"\n[ \t]*+(?:\{%-? ?(highlight|comment)\b(?:(?!\{%-? ?\1).)*?\{%-? ?end\1"
    r"|\{\{< ?highlight\b(?:(?!\{\{< ?highlight).)*?\{\{< ?/ ?highlight)",
    re.S,
)
_DOLLAR = "\uff04"
_PRICE_BEFORE_A_LINK = re.compile(r"\$(?=\d[^$]{0,500}\][(\[\]])")
_HTML_BLOCK = re.compile(r"\n[ \t]*+<(?!pre|script|style|textarea)/?[A-Za-z].*(?:\n[ \t]*+.+)*")
_HOLDS_MARKDOWN = re.compile(r"\][(\[]|\[\[|\n[ \t]*(?:#+ |```|~~~)")
_TAG_AT_A_START = re.compile(r"(\n[ \t]*+)(?=</?[A-Za-z])")
_WITH_SPACES = re.compile(
    r"\](?:\(|: +)(?:[^\s(){]*+\{[{%][^\n{}]*+\}\}?)+"
    r"|\]\([^\s()<\"']++ [^\n()<\"'\[]+?\.(?:mdx?|png|jpe?g|gif|svg|pdf)(?=[#)])"
)
# Such as "[[1]](#note)", "[[1, 2], [3]]", "[[ -f a ]]" and "[[toc]]".
_NO_WIKILINK = re.compile(
    r"\[\[(?=[^\n\[\]]*+(?:\]\](?:\(|\[(?!\[))|\](?!\])|\[|\n)| [^\n\]]* \]\]|(?i:_?toc_?)\]\])"
)


def as_commonmark(text: str, name: str) -> str:
    """A link keeps its line and, but for `UNSEEN`, its distance from that line's end."""
    text = f"\n{text}"
    if name.lower().endswith(".mdx") or _IMPORTS_A_COMPONENT.search(text):
        text = _INDENT.sub("\n", text)  # MDX has no indented code.
    else:
        text = _INDENTING_MARK.sub(rf"\n\1-   {UNSEEN}", text)
    if "{/*" in text:  # A comment of MDX.
        text = _ID_IN_A_COMMENT.sub(r"{  \1  }", text).replace("{/*", "<? ").replace("*/}", " ?>")
    if "={" in text:
        text = _TAG_WITH_PROPS.sub(_with_props_in_quotes, text)
    if "{%" in text or "{{<" in text:
        text = _CODE_OF_A_TEMPLATE.sub(lambda code: "\n" * code[0].count("\n"), text)
    text = _PRICE_BEFORE_A_LINK.sub(_DOLLAR, text)  # It opens no formula.
    text = _HTML_BLOCK.sub(_opened_to_markdown, text)
    text = _WITH_SPACES.sub(_as_one_destination, text)
    return _NO_WIKILINK.sub(f"[{UNSEEN}[", text)[1:]


def _with_props_in_quotes(tag: re.Match[str]) -> str:
    """To CommonMark, a tag with ``style={{ a: 1 }}`` is text."""

    def in_quotes(prop: re.Match[str]) -> str:
        if not prop[2]:
            return prop[0]
        filling = re.sub(".", "{" if prop[1] else "_", prop[2][1:-1])  # A brace is no address.
        return f'="{filling}"' if prop[1] else f"_{filling}_"

    return _PROP.sub(in_quotes, tag[0]) if _ADDRESS_PROP.search(tag[0]) else tag[0]


def _opened_to_markdown(block: re.Match[str]) -> str:
    """A tag that does not start its line starts no block of raw HTML."""
    is_mixed = _HOLDS_MARKDOWN.search(block[0]) is not None
    return _TAG_AT_A_START.sub(rf"\1{UNSEEN}", block[0]) if is_mixed else block[0]


def _as_one_destination(found: re.Match[str]) -> str:
    return found[0][:3] + found[0][3:].replace(" ", _NO_BREAK)


def as_written(text: str) -> str:
    return text.replace(_NO_BREAK, " ").replace(_DOLLAR, "$").replace(UNSEEN, "")


_BASE = re.compile(r"\{\{-?\s*site\.baseurl\s*-?\}\}")
_FILTERED = re.compile(r"""\{\{\s*["']/?([^"':]*)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}""")
_NAMED = re.compile(
    r"""\{(?:\{[<%]|%)-?\s*(?:ref|relref|link|post_url)\s+"?([^"{}]+?)"?\s*-?[>%]\}\}?"""
)
_OF_GITHUB = re.compile(r"readme|L\d+(?:-L\d+)?")
_COMPUTED = re.compile(r"<%|\$\(|[@~]\w*/")


def href_of(destination: str, *, is_wikilink: bool) -> str | None:
    """None if only a build can tell.

    >>> href_of("{{ site.baseurl }}/a#My heading", is_wikilink=False)
    '/a#my-heading'
    """
    if destination.startswith(WEB_SCHEMES) and "{" not in destination:
        return destination
    if "{" in destination:
        destination = _FILTERED.sub(r"/\1", _BASE.sub("", destination))
        destination = _NAMED.sub(rf"{BY_NAME}\1", destination)
    if "{" in destination or _COMPUTED.match(destination):
        return None
    path, mark, fragment = destination.partition("#")
    if _OF_GITHUB.fullmatch(fragment):
        mark = fragment = ""
    elif is_wikilink or " " in fragment or "%20" in fragment:
        # Obsidian names a heading by its text, after those above it.
        fragment = fragment.rpartition("#")[2].replace("%20", " ").strip()
        fragment = fragment if fragment.startswith("^") else github_slug(fragment)
    fragment = fragment.removeprefix("user-content-")
    return (BY_NAME if is_wikilink else "") + path + mark + fragment


_ATTRIBUTES = re.compile(r"\{[^{}#]*+#([^\s{}]++)[^{}]*+\}")
_LABEL = re.compile(r"^\((\S+)\)=$|(?<!\S)(\^[\w-]+)$")
_IN_A_TAG = re.compile(r"""\s(?:id|name)=["']([^"']+)""")
_AFTER_A_HEADING = re.compile(r"\{(?::|\s*[#.]|\s*[\w-]+=)[^{}]*\}\s*$")
_INCLUSION = re.compile(
    r"--8<--|\{(?:\{[<%]?|%-?) ?#?(?:include|readfile)|\{\{ ?[\w.]+ ?\}\}$|\{[!*].+[!*]\}"
    r"|<!-- ?@include|import .*\.mdx?['\"]|\{(?:include|eval-rst|auto\w+)\}"
)
_ALONE = re.compile(r"\n::: ([\w.]+)(?=\s*(?:\n|\Z))")
_CONTAINERS_END = re.compile(r":::\s*$", re.M)


def ids_in(text: str) -> Iterator[str]:
    """
    >>> [*ids_in("A {: .b #c }"), *ids_in("(d)="), *ids_in("So. ^e"), *ids_in("<A id='f' {g}>")]
    ['c', 'd', '^e', 'f']
    """
    if "{" in text:
        yield from _ATTRIBUTES.findall(text)
    if "=" in text or "^" in text:
        yield from _IN_A_TAG.findall(text)
        yield from (label or block for label, block in _LABEL.findall(text))


def without_attributes(heading: str) -> str:
    return _AFTER_A_HEADING.sub("", heading).strip()


def includes_text(line: str) -> bool:
    """From another file, or from a program's comments."""
    return _INCLUSION.match(line) is not None


def documents_a_module(text: str) -> bool:
    """For mkdocstrings, "::: name" stands alone. For others it opens a box, which is closed."""
    if "::: " not in text:
        return False
    names = _ALONE.findall(f"\n{text}")
    return any("." in name for name in names) or (bool(names) and not _CONTAINERS_END.search(text))
