"""The files that a site was built from, and the links that their authors wrote."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import unescape
from pathlib import Path

from linkgraph.errors import InputError
from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.messages import log, option
from linkgraph.options import CrawlOptions
from linkgraph.site.built_from.patterns import (
    WrittenLink,
    links_of_markdown,
    links_of_rest,
    title_by_pattern,
)
from linkgraph.site.parsing.addresses import ON_A_PAGE, MarkdownAddressing
from linkgraph.site.parsing.extract import extract
from linkgraph.site.parsing.link_rows import link_text
from linkgraph.site.parsing.markdown import MarkdownTree, render, text_of
from linkgraph.site.parsing.markdown.dialects import includes_text
from linkgraph.site.parsing.markdown.front_matter import routes_of
from linkgraph.site.parsing.parsers import AS_WRITTEN
from linkgraph.site.resolving.contents import Contents
from linkgraph.site.resolving.markdown_targets import MarkdownTargets
from linkgraph.site.sources import content
from linkgraph.site.sources.folder import Folder
from linkgraph.site.sources.ignoring import GitIgnore
from linkgraph.site.sources.markdown import SOURCE_SUFFIXES, written_files
from linkgraph.text.words import letters

_TAG = re.compile(r"<[^<>\n]*>")
_FILE_NAME = re.compile(r"[\w./-]+\.(?:mdx?|rst|txt)\b")
_LINE_WITH_A_FILE = re.compile(r"^[ \t]*+(.*\.(?:md|rst|txt).*)", re.M)


@dataclass(frozen=True)
class SourceFile:
    routes: list[str]
    title: str
    text: str
    prose: str
    """Line for line, but without the markup where that is known."""
    links: list[WrittenLink]

    @property
    def lines(self) -> list[str]:
        """The letters of each."""
        return [letters(unescape(_TAG.sub("", line))) for line in self.prose.split("\n")]


class Sources:
    def __init__(self, options: CrawlOptions, site: str) -> None:
        self.folder = options.built_from or "."
        if not os.path.isdir(self.folder):
            raise InputError(
                f"{option('built_from', self.folder)} is no folder; "
                "give the one that holds the site's Markdown or reST"
            )
        every_file = replace(options, include=(), exclude=())
        self._collection = collection = Folder(
            self.folder, every_file, GitIgnore.on_disk(self.folder)
        )
        root, self._build = Path(self.folder).resolve(), Path(site).resolve()
        collection.listing.pages = [
            name
            for name in written_files(collection.listing.files, SOURCE_SUFFIXES)
            # A build may hold copies of its sources.
            if root.is_relative_to(self._build) or not (root / name).is_relative_to(self._build)
        ]
        self.files: dict[str, SourceFile] = {}
        for name, body in collection.bodies():
            try:
                self.files[name] = _read(name, content.page_markup(body, options.max_page_size))
            except content.Unreadable as reason:
                log.warning("cannot read %s: %s", self.path(name), reason)

    def path(self, name: str) -> str:
        """From the working folder, if it lies in that."""
        path = Path(os.path.normpath(os.path.join(self.folder, name)))
        return (
            path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
        ).as_posix()

    def copied(self, names: Iterable[str | None]) -> dict[str, str]:
        """For each of these files of the build, the only one here whose path ends so."""
        by_last_name = defaultdict(list)
        for file in self._collection.listing.files:
            by_last_name[posixpath.basename(file)].append(file)
        found = {}
        for name in set(filter(None, names)):
            namesakes = by_last_name[posixpath.basename(name)]
            paths = [self.path(one) for one in namesakes if f"/{one}".endswith(f"/{name}")]
            paths = [one for one in paths if not Path(one).resolve().is_relative_to(self._build)]
            if len(paths) == 1:
                found[name] = paths[0]
        return found

    def links_of(self, name: str) -> Iterator[list[WrittenLink]]:
        """The surest first: a file's own, what only a pattern finds, and those that it includes."""
        file = self.files[name]
        yield list(map(self._resolved, file.links))
        if name.lower().endswith(MARKDOWN_SUFFIXES):
            known = {link.href for link in file.links}
            found = links_of_markdown(name, file.text)
            yield [self._resolved(link) for link in found if link.href not in known]
        yield [
            self._resolved(link) for one in self._included(name) for link in self.files[one].links
        ]

    def _included(self, name: str) -> Iterator[str]:
        for line in _LINE_WITH_A_FILE.findall(self.files[name].text):
            if line.startswith(".. include::") or includes_text(line.lstrip("`")):
                for path in _FILE_NAME.findall(line):
                    beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
                    from_above = [path.split("/", up)[-1] for up in range(path.count("/") + 1)]
                    yield from [one for one in (beside, *from_above) if one in self.files][:1]

    def _resolved(self, link: WrittenLink) -> WrittenLink:
        address = _address(link)
        if not address.startswith(ON_A_PAGE):
            return link
        reached = self._targets.look_up(address).name
        return link._replace(reached=reached if reached in self.files else None)

    @cached_property
    def _targets(self) -> MarkdownTargets:
        routes = {name: file.routes for name, file in self.files.items()}
        addresses = (_address(link) for file in self.files.values() for link in file.links)
        return MarkdownTargets(
            self._collection, routes, addresses, Contents(), None, keep_external=False
        )


def _address(link: WrittenLink) -> str:
    addressing = MarkdownAddressing()
    path = link.destination.partition("#")[0]
    return addressing.address(addressing.base_url(link.file, None), path)


def _read(name: str, data: bytes) -> SourceFile:
    text = text_of(data)
    if not name.lower().endswith(MARKDOWN_SUFFIXES):
        links = list(links_of_rest(name, text))
        return SourceFile(routes_of(name, {}), title_by_pattern(text), text, text, links)
    page = render(data, name, with_text=True)
    for warning in page.warnings:
        log.warning("%s", warning)
    tree = MarkdownTree(page)
    found = extract(tree, None, elements=True, assets=True)
    hrefs = [*found.hrefs, *(href for _, href, _ in found.references)]
    elements = [*found.elements, *(element for _, _, element in found.references)]
    links = [
        WrittenLink(
            name, line, column + 1, element.attr(AS_WRITTEN) or href, href, link_text(element)
        )
        for href, element, (line, column) in zip(
            hrefs, elements, tree.positions(elements), strict=True
        )
        if line
    ]
    return SourceFile(page.routes, found.title or "", text, page.markup.decode(), links)
