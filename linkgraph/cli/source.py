"""The SOURCE of a graph verb, with the flags that say how to read and edit it."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from linkgraph.cli.options import Command, Decorator, encoding_option, in_section
from linkgraph.cli.output import progress_bar

if TYPE_CHECKING:
    from linkgraph.indexed import IndexedGraph

_INPUT_FORMATS = (
    "folder zip tar warc table matrix edges spreadsheet mtx npy npz "
    "graphml gexf gml pajek dot dimacs tsplib json"
)
_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}

_CRAWL_OPTIONS = [
    click.option("--site-url", metavar="URL", help="Where the folder is served."),
    click.option("--within", metavar="SELECTOR", help="Keep only links inside these elements."),
    click.option("--include", metavar="GLOB", multiple=True, help="Read only these pages."),
    click.option("--exclude", metavar="GLOB", multiple=True, help="Leave out these pages."),
    click.option("--follow-symlinks", is_flag=True, help="Read symlinks that leave the folder."),
    click.option(
        "--parser",
        type=click.Choice(["fast", "soup"]),
        default="fast",
        help="The HTML parser: turbohtml (the default) or BeautifulSoup.",
    ),
    click.option(
        "--group",
        type=click.Choice(["page", "host"]),
        default="page",
        help="What a node of a WARC crawl is.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Worker processes.  [default: one for each core]",
    ),
    click.option("--dask", metavar="local|ADDRESS", help="Crawl on a Dask cluster."),
    click.option(
        "--max-page-size",
        type=click.IntRange(min=1),
        metavar="MB",
        default=256,
        help="Skip a page larger than this once unpacked.  [default: 256]",
    ),
]
_FILE_OPTIONS = [
    click.option(
        "--input-format",
        type=click.Choice(_INPUT_FORMATS.split()),
        metavar="NAME",
        help=f"Override the guess: {_INPUT_FORMATS}",
    ),
    encoding_option,
    click.option(
        "--delimiter",
        metavar="CHAR",
        callback=lambda _context, _option, value: _DELIMITERS.get(value, value),
        help="What sets cells apart: a character, tab or space.",
    ),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option(
        "--labels",
        type=click.Choice(["none", "rows", "columns", "both"]),
        metavar="SIDES",
        help="Which sides of a table have labels: none, rows, columns or both.",
    ),
    click.option(
        "--triangle",
        type=click.Choice(["with-diagonal", "without-diagonal"]),
        metavar="FORM",
        help="A bare triangle is with-diagonal or without-diagonal.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook, or array of an .npz."),
    click.option("--keep-zeros", is_flag=True, help="Take a zero for an edge of weight 0."),
    click.option(
        "--max-nodes",
        type=click.IntRange(1, 2**31 - 1),
        metavar="N",
        default=50_000_000,
        help="Refuse a header that declares more.  [default: 50 million]",
    ),
]
_EDIT_OPTIONS = [
    click.option("--transpose", is_flag=True, help="Turn every edge round."),
    click.option("--directed", is_flag=True, help="Take a symmetric matrix as directed."),
    click.option(
        "--undirected",
        type=click.Choice(["either", "both"]),
        help="Join two nodes if either direction has an edge, or only if both have.",
    ),
    click.option("--unweighted", is_flag=True, help="Give every edge the weight 1."),
    click.option("--drop-node", metavar="GLOB", multiple=True, help="Remove these nodes."),
    click.option("--drop-link", metavar="A B", nargs=2, multiple=True, help="Remove a link."),
    click.option("--add-link", metavar="A B", nargs=2, multiple=True, help="Add a link."),
]
_EDITS = ("drop_node", "drop_link", "add_link")
_SECTIONS = {
    "Reading pages": _CRAWL_OPTIONS,
    "Reading matrices and graph files": _FILE_OPTIONS,
    "Editing the graph": _EDIT_OPTIONS,
}


@dataclass(frozen=True)
class Source:
    paths: tuple[str, ...]
    flags: dict[str, Any]

    def load(self, *, anchors: bool = False) -> IndexedGraph:
        """Read the graph and apply the edits."""
        graph = self.read(anchors=anchors)

        from linkgraph.algorithms.editing import edited

        return edited(graph, *(self.flags[name] for name in _EDITS))

    def read(self, *, anchors: bool = False) -> IndexedGraph:
        from linkgraph.loader import load_indexed

        flags = {name: value for name, value in self.flags.items() if name not in _EDITS}
        with progress_bar("Reading pages") as progress:
            return load_indexed(self.paths, progress=progress, anchors=anchors, **flags)


def reading_options(argument: Decorator) -> Decorator:
    """Add `argument`, which gives `paths`, and the flags above; the command gets a `source`."""

    def decorate(command: Command) -> Command:
        names: list[str] = []

        @functools.wraps(command)
        def run(paths: tuple[str, ...], **values: Any) -> None:
            flags = {name: values.pop(name) for name in names}
            command(source=Source(paths, flags), **values)

        decorated: Command = run
        for title, options in reversed(_SECTIONS.items()):
            decorated = in_section(title, options, names)(decorated)
        return argument(decorated)

    return decorate


source_options = reading_options(click.argument("paths", metavar="SOURCE", nargs=-1, required=True))
