"""The SOURCE of a graph verb, with the flags that say how to read and edit it."""

from __future__ import annotations

import functools
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from linkgraph.cli.flags.common import Command, Decorator, flag_of, in_section
from linkgraph.cli.flags.paths import InputPath, check_outputs_in
from linkgraph.cli.output import progress_bar
from linkgraph.cli.output.page_paths import Folders, path_of_page
from linkgraph.messages import flag_name
from linkgraph.options import (
    EDITS,
    FILES,
    MARKUPS,
    PAGES,
    WEIGHTS,
    CrawlOptions,
    LoadOptions,
    declared,
)
from linkgraph.site.detail import Detail

if TYPE_CHECKING:
    from linkgraph.graph import IndexedGraph

_EDIT_OPTIONS = [
    click.option("--drop-node", metavar="GLOB", multiple=True, help="Remove these nodes."),
    click.option("--drop-link", metavar="A B", nargs=2, multiple=True, help="Remove a link."),
    click.option("--add-link", metavar="A B", nargs=2, multiple=True, help="Add a link."),
]
_EDITS = ("drop_node", "drop_link", "add_link")


def _sections() -> dict[str, list[Decorator]]:
    sections: dict[str, list[Decorator]] = {PAGES: [], FILES: [], WEIGHTS: [], EDITS: []}
    for name, _, option in declared(LoadOptions):
        if option.section is not None:
            sections[option.section].append(flag_of(name))
    sections[EDITS] += _EDIT_OPTIONS
    return sections


class Named(NamedTuple):
    path: str
    relation: str
    """Empty for the whole source."""
    graph: IndexedGraph


@dataclass(frozen=True)
class Source:
    paths: tuple[str, ...]
    flags: dict[str, Any]

    def load(self, detail: Detail = Detail.GRAPH, *, anchors: bool = False) -> IndexedGraph:
        """Read the graph and apply the edits."""
        return self.edited(self.read(detail, anchors=anchors))

    def read(self, detail: Detail = Detail.GRAPH, *, anchors: bool = False) -> IndexedGraph:
        from linkgraph.loader import load_indexed

        with progress_bar("Reading pages") as progress:
            return load_indexed(self.paths, detail, progress, anchors=anchors, **self._options())

    def each(self, detail: Detail = Detail.GRAPH) -> list[Named]:
        """Every source on its own, and every relation of one, with the edits."""
        from linkgraph.loader import are_one_crawl, is_collection, load_relations

        options = self._options()
        if are_one_crawl(self.paths, **options):
            return [Named(self.paths[0], "", self.load(detail))]
        graphs = []
        for path in self.paths:
            if is_collection(path, **options):
                graphs.append(Named(path, "", Source((path,), self.flags).load(detail)))
                continue
            for relation, graph in load_relations(path, **options).items():
                graphs.append(Named(path, relation, self.edited(graph)))
        return graphs

    def earlier(self, path: str, *, anchors: bool = False) -> IndexedGraph:
        """Another version of the source, read alike but for the flags that name today's folders."""
        flags: dict[str, Any] = self.flags | {"built_from": None, "mount": ()}
        if os.path.isfile(path) and path.lower().endswith((".json", ".json.gz")):
            # A saved crawl has these settled.
            flags |= {"host": None, "site_url": None, "follow_symlinks": False}
            if flags["input_format"] in MARKUPS:
                flags["input_format"] = None
        elif os.path.isdir(path) and path not in self.paths:  # Those were checked.
            check_outputs_in(path, flags["input_format"], follow_symlinks=flags["follow_symlinks"])
        return Source((path,), flags).read(Detail.SIGNATURES, anchors=anchors)

    def site(self, detail: Detail) -> IndexedGraph | None:
        """None for a matrix or a graph file."""
        from linkgraph.loader import load_site

        with progress_bar("Reading pages") as progress:
            return load_site(self.paths, detail, progress, anchors=False, **self._options())

    def text(self) -> IndexedGraph:
        from linkgraph.loader import load_text

        with progress_bar("Reading pages") as progress:
            return self.edited(load_text(self.paths, progress, **self._options()))

    @property
    def options(self) -> LoadOptions:
        return LoadOptions(**self._options())

    def edited(self, graph: IndexedGraph) -> IndexedGraph:
        edits = [self.flags[name] for name in _EDITS]
        if not any(edits):
            return graph
        from linkgraph.cli.editing import edited

        return edited(graph, *edits)

    def folders(self, graph: IndexedGraph) -> Folders:
        """Those that hold the graph's pages as files, if any do."""
        from linkgraph.site.model import site_of

        folders = dict(sorted(self.options.mounts.items(), reverse=True)) | {"": self.paths[0]}
        if not site_of(graph) or not os.path.isdir(self.paths[0]):
            return {}
        return folders if os.path.lexists(path_of_page(graph.names[0], folders)) else {}

    def as_typed(self) -> list[str]:
        """The arguments with which another verb reads the same pages and links."""
        from linkgraph.loader import is_collection

        if not is_collection(self.paths, **self._options()):
            return ["SITE"]
        arguments = list(self.paths)
        options = self.options
        for name, default, option in declared(CrawlOptions):
            value = getattr(options, name)
            if option.section != PAGES or value == default:
                continue
            if value is True:
                arguments.append(flag_name(name))
            elif isinstance(value, tuple):
                for one in value:
                    arguments += [flag_name(name), str(one)]
            else:
                arguments += [flag_name(name), str(value)]
        return arguments

    def _options(self) -> dict[str, Any]:
        return {name: value for name, value in self.flags.items() if name not in _EDITS}


def reading_options(argument: Decorator) -> Decorator:
    """Add `argument`, which gives `paths`, and the flags above; the command gets a `source`."""

    def decorate(command: Command) -> Command:
        names: list[str] = []

        @functools.wraps(command)
        def run(paths: tuple[str, ...], **values: Any) -> None:
            flags = {name: values.pop(name) for name in names}
            markups = dict.fromkeys(paths, flags["input_format"])
            markups |= {one.partition("=")[2]: flags["input_format"] for one in flags["mount"]}
            if flags["built_from"]:
                markups[flags["built_from"]] = "markdown"
            for folder in filter(os.path.isdir, markups):
                check_outputs_in(folder, markups[folder], follow_symlinks=flags["follow_symlinks"])
            command(source=Source(paths, flags), **values)

        decorated: Command = run
        for title, options in reversed(_sections().items()):
            decorated = in_section(title, options, names)(decorated)
        return argument(decorated)

    return decorate


source_options = reading_options(
    click.argument("paths", metavar="SOURCE", nargs=-1, required=True, type=InputPath())
)
