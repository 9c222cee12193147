"""The menu that a generator will give a folder of Markdown: MkDocs's ``nav``, or a SUMMARY.md."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pyromark
import turbohtml
import yaml

from linkgraph.messages import log
from linkgraph.site.parsing.markdown import text_of
from linkgraph.site.parsing.markdown.front_matter import YAML_LOADER, plain_route, texts_in
from linkgraph.site.resolving.redirect_rules import Rule
from linkgraph.site.resolving.utility_pages import SUMMARY
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.content import Unreadable
from linkgraph.site.sources.listing import decoded
from linkgraph.text import counted, listed, without_credentials

_MKDOCS = re.compile(r"(?:^|/)mkdocs[^/]*\.ya?ml$")
# These make a menu of their own, by a script or from the folders.
_OTHER_SETTINGS = re.compile(
    r"(?:^|/)(?:\.vitepress|\.vuepress|(?:docusaurus|astro)\.config\.\w+"
    r"|hugo\.(?:toml|ya?ml)|_config\.yml)(?=/|$)"
)
_CONTENT_FOLDERS = {"hugo": "content/", "astro": "src/content/docs/"}
_MOST_ENTRIES = 200_000  # A few lines of YAML can stand for billions.
_DEEPEST = 12


@dataclass
class Contents:
    paths: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each page in the menu's order, the labels down to its own."""
    mkdocs_folders: set[str] = field(default_factory=set)
    site_url: str | None = None
    beside: set[str] = field(default_factory=set)
    """What lies beside the folder, such as ``../README.md``."""
    settings: str | None = None
    """The file or folder that shows which generator it is, if any does."""
    redirects: list[Rule] = field(default_factory=list)
    """Those of the plugin mkdocs-redirects."""

    @property
    def docs_root(self) -> str:
        """The folder whose pages are served from the site's root."""
        if self.mkdocs_folders or not self.settings or self.settings.startswith("../"):
            return min(self.mkdocs_folders, default="")
        folder, _, name = self.settings.rpartition("/")
        return f"{folder}/".lstrip("/") + _CONTENT_FOLDERS.get(name.partition(".")[0], "")


def contents_of(collection: Collection) -> Contents:
    beside = _beside(collection)
    contents, pages = Contents(beside=set(beside)), set(collection.listing.pages)
    names = sorted(collection.listing.files) + sorted(beside)
    others = (name[: found.end()] for name in names if (found := _OTHER_SETTINGS.search(name)))
    contents.settings = next(others, None)
    for name, folder, settings in _mkdocs_settings(collection, beside):
        contents.settings = name
        contents.mkdocs_folders.add(folder)
        contents.site_url = contents.site_url or next(texts_in(settings, "site_url"), None)
        for old, new in _redirect_maps(settings.get("plugins")):
            file = new.partition("#")[0]
            if "://" in new or folder + file in collection.listing.files:
                to = without_credentials(new) if "://" in new else _address(file)
                contents.redirects.append(Rule(name, 0, "netlify", _address(old), to, 301, False))
            else:  # The plugin follows no chain.
                log.warning("%s redirects %s to %s, which is missing; mend that", name, old, file)
        entries = list(islice(_nav_entries(settings.get("nav"), ()), _MOST_ENTRIES))
        files = {posixpath.normpath(folder + file): path for file, path in reversed(entries)}
        contents.paths |= {file: files[file] for file in reversed(files) if file in pages}
        missing = [one for one in reversed(files) if _is_missing(one, collection)]
        if missing:
            count = counted(len(missing), "missing file")
            log.warning("the nav of %s names %s: %s", name, count, listed(missing, 3))
    for name in filter(SUMMARY.search, collection.listing.pages):
        for href, path in _summary_entries(_text(collection, name)):
            file = posixpath.join(posixpath.dirname(name), decoded(href.partition("#")[0]))
            if (page := posixpath.normpath(file).lstrip("/")) in pages:
                contents.paths.setdefault(page, path)
    return contents


def _text(collection: Collection, name: str) -> str:
    with suppress(Unreadable):
        return text_of(collection.side_file(name) or b"")
    return ""


def _is_missing(file: str, collection: Collection) -> bool:
    listing = collection.listing
    is_there = file in listing.files or listing.leaves(file) or collection.is_ignored(file)
    return file.endswith(".md") and ":" not in file and not is_there


def _beside(collection: Collection) -> dict[str, Path]:
    """What lies beside a folder of docs in its project, as the generator's settings do."""
    for root in map(Path, collection.shared_paths if collection.name else ()):
        with suppress(OSError):
            others = set(root.resolve().parent.iterdir()) - {root.resolve()}
            return {f"../{one.name}": one for one in others}
    return {}


def _mkdocs_settings(
    collection: Collection, beside: dict[str, Path]
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each file's name, the folder that it builds, and its settings."""
    inside = sorted(filter(_MKDOCS.search, collection.listing.files))
    texts = {name: _text(collection, name) for name in inside}
    for name in sorted(filter(_MKDOCS.search, () if inside else beside)):
        if beside[name].is_file() and os.access(beside[name], os.R_OK):
            texts[name] = beside[name].read_text("utf-8-sig", "replace")
    for name, text in texts.items():
        try:
            settings = yaml.load(text, YAML_LOADER)
        except (yaml.YAMLError, RecursionError) as error:
            log.warning("skipped %s: %s", name, " ".join(str(error).split()))
            continue
        if isinstance(settings, dict):
            docs = next(texts_in(settings, "docs_dir"), "docs")
            folder = posixpath.normpath(posixpath.join(posixpath.dirname(name), docs)) + "/"
            folder = folder.removeprefix(f"../{collection.name}/").removeprefix("./")
            if any(page.startswith(folder) for page in collection.listing.pages):
                yield name, folder, settings


def _redirect_maps(plugins: object) -> Iterator[tuple[str, str]]:
    for maps in plugins if isinstance(plugins, list) else [plugins]:
        for key in ("redirects", "redirect_maps"):
            maps = maps.get(key) if isinstance(maps, dict) else None
        if isinstance(maps, dict):
            yield from ((old, new) for old, new in maps.items() if isinstance(new, str))


def _address(file: str) -> str:
    return "/" + quote(plain_route(file))


def _nav_entries(nav: object, above: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for item in nav if isinstance(nav, list) and len(above) < _DEEPEST else ():
        for label, below in item.items() if isinstance(item, dict) else [("", item)]:
            if isinstance(below, str):
                yield below, (*above, label)
            else:
                yield "", ()
                yield from _nav_entries(below, (*above, label))


def _summary_entries(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A heading starts a part, unless it is the file's own title."""
    part: tuple[str, ...] = ()
    found = turbohtml.parse(pyromark.html(text)).select("h1, h2, h3, hr, a[href]")
    for place, element in enumerate(found):
        if element.tag == "a":
            items = [one for one in element.ancestors if getattr(one, "tag", "") == "li"]
            labels = [one.text.strip().partition("\n")[0] for one in reversed(items[1:])]
            yield element.attr("href") or "", (*part, *labels, element.text)
        elif place or element.tag != "h1":
            part = (element.text,) if element.text else ()
