"""The options of reading a source, each declared once.

A field here is a keyword of `load`, a flag of every graph verb and a key of the settings file.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal

from linkgraph.errors import InputError
from linkgraph.messages import option
from linkgraph.registry import FORMATS
from linkgraph.text import matches, public_url

PAGES = "Sites"
FILES = "Tables and graph files"
WEIGHTS = "Weights, modes and attributes"
EDITS = "Editing the graph"

_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}
MARKUPS = ("html", "markdown")
_INPUT_FORMATS = (*MARKUPS, "folder", "zip", "tar", "warc", *FORMATS)


@dataclass(frozen=True)
class Option:
    section: str | None
    """Where ``--help`` lists it; None if only some verbs take it."""
    help: str
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int | None] | None = None
    """The least and the most of a whole number."""
    kind: Literal["number", "file"] | None = None
    harmless: bool = False
    """Whether it may be given for a source that it does not apply to, with no warning."""


def _option(default: object, section: str | None, help: str, **details: Any) -> Any:
    return field(default=default, metadata={Option: Option(section, help, **details)})


def declared(record: Any) -> list[tuple[str, Any, Option]]:
    """The name, the default and the declaration of each option of a class below."""
    return [(each.name, each.default, each.metadata[Option]) for each in fields(record)]


class _Checked:
    def __post_init__(self) -> None:
        for name, _, rule in declared(self):
            value = getattr(self, name)
            if value is None:
                continue
            if rule.choices and value not in rule.choices:
                raise InputError(f"{name} must be one of: {' '.join(rule.choices)}")
            if rule.bounds and value < rule.bounds[0]:
                raise InputError(f"{name} must be {rule.bounds[0]} or more, not {value}")


@dataclass(frozen=True, kw_only=True)
class CrawlOptions(_Checked):
    """For a collection of pages. It travels to the workers, so it holds plain values only."""

    site_url: str | None = _option(
        None,
        PAGES,
        "Where the site is served, or none.  [default: found from its pages]",
        metavar="URL",
    )
    host: str | None = _option(
        None,
        PAGES,
        "What serves it: netlify, cloudflare, vercel, github-pages or apache.  "
        "[default: found from that host's own file]",
        metavar="NAME",
        choices=("netlify", "cloudflare", "vercel", "github-pages", "apache"),
    )
    mount: Sequence[str] = _option(
        (), PAGES, "Add another build, which is served below the site.", metavar="PATH=DIR"
    )
    built_from: str | None = _option(
        None, PAGES, "The site's Markdown or reST: say which file and line to edit.", metavar="DIR"
    )
    links: str = _option(
        "all",
        PAGES,
        "content leaves out the links in menus, headers and footers.",
        choices=("all", "content"),
        harmless=True,
    )
    within: str | None = _option(
        None, PAGES, "Keep only links inside these elements.", metavar="SELECTOR"
    )
    include: Sequence[str] = _option((), PAGES, "Read only these pages.", metavar="GLOB")
    exclude: Sequence[str] = _option((), PAGES, "Leave out these pages.", metavar="GLOB")
    follow_symlinks: bool = _option(False, PAGES, "Read symlinks that leave the folder.")
    anchors: bool = _option(
        True, None, "Check that each #fragment exists.  [default: on]", harmless=True
    )
    parser: str = _option(
        "fast",
        PAGES,
        "The HTML parser: turbohtml (the default) or BeautifulSoup.",
        choices=("fast", "soup"),
        harmless=True,
    )
    group: str = _option(
        "page", PAGES, "What a node of a WARC crawl or a mirror is.", choices=("page", "host")
    )
    all_hosts: bool = _option(
        False, PAGES, "With --group host, keep hosts that are only linked to."
    )
    jobs: int | None = _option(
        None,
        PAGES,
        "Worker processes.  [default: one for each core]",
        metavar="N",
        bounds=(1, 1024),
        harmless=True,
    )
    dask: str | None = _option(None, PAGES, "Crawl on a Dask cluster.", metavar="local|ADDRESS")
    max_page_size: int = _option(
        256,
        PAGES,
        "Skip a page larger than this once unpacked.  [default: 256]",
        metavar="MB",
        bounds=(1, None),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.built_from is not None:
            object.__setattr__(self, "built_from", os.fspath(self.built_from))
        if self.site_url is not None:
            object.__setattr__(self, "site_url", public_url(self.site_url))

    @property
    def mounts(self) -> dict[str, str]:
        """The folder of each further build, by its path in the site, such as ``docs/``."""
        given = [self.mount] if isinstance(self.mount, str) else self.mount
        mounts = {}
        for one in given:
            path, _, folder = one.partition("=")
            if not path.strip("/") or not os.path.isdir(folder):
                raise InputError(
                    f"{option('mount')} takes a path and a folder, as in /docs/=docs/build; "
                    f"{one} is not that"
                )
            mounts[f"{path.strip('/')}/"] = folder
        return mounts

    def selects(self, name: str) -> bool:
        """Whether `include` and `exclude` let a page in."""
        if self.include and not matches(name, self.include):
            return False
        return not self.exclude or not matches(name, self.exclude)


@dataclass(frozen=True, kw_only=True)
class ReadOptions(_Checked):
    """For a matrix or a graph file, and for the direction and weights of any graph."""

    input_format: str | None = _option(
        None,
        FILES,
        f"Override the guess: {' '.join(_INPUT_FORMATS)}",
        metavar="NAME",
        choices=_INPUT_FORMATS,
        harmless=True,
    )
    encoding: str | None = _option(
        None, FILES, "Encoding of a text file, if the detected one is wrong.", metavar="NAME"
    )
    delimiter: str | None = _option(
        None, FILES, "What sets cells apart: a character, tab or space.", metavar="CHAR"
    )
    decimal: str | None = _option(None, FILES, "The decimal mark.", choices=(".", ","))
    labels: str | None = _option(
        None,
        FILES,
        "Which sides of a table have labels: none, rows, columns or both.",
        metavar="SIDES",
        choices=("none", "rows", "columns", "both"),
    )
    triangle: str | None = _option(
        None,
        FILES,
        "A bare triangle is with-diagonal or without-diagonal.",
        metavar="FORM",
        choices=("with-diagonal", "without-diagonal"),
    )
    sheet: str | None = _option(
        None,
        FILES,
        "Which of a file's sheets, arrays or graphs, by name or number.",
        metavar="NAME",
    )
    relation: Sequence[str] = _option(
        (),
        FILES,
        "Which relation of a Pajek, DL or SIF file; COLUMN=VALUE for other edges. "
        "Repeat it for their sum.",
        metavar="NAME",
    )
    source_column: str | None = _option(
        None, FILES, "The column where an edge starts, by heading or number.", metavar="NAME"
    )
    target_column: str | None = _option(None, FILES, "The column where it ends.", metavar="NAME")
    weight_column: str | None = _option(
        None, FILES, "The column or attribute that is its weight, or none.", metavar="NAME"
    )
    count_repeats: bool = _option(False, FILES, "An edge listed n times with no weight weighs n.")
    keep_totals: bool = _option(False, FILES, "Take a row and column of sums for a node.")
    keep_zeros: bool = _option(False, FILES, "Take a zero for an edge of weight 0.")
    max_nodes: int | None = _option(
        None,
        FILES,
        "Refuse a header that declares more.  [default: by the size of the file]",
        metavar="N",
        bounds=(1, 2**31 - 1),
    )
    transpose: bool = _option(False, EDITS, "Turn every edge round.", harmless=True)
    directed: bool = _option(False, EDITS, "Take a symmetric matrix as directed.", harmless=True)
    undirected: str | None = _option(
        None,
        EDITS,
        "Join two nodes if either direction has an edge, or only if both have; "
        "sum also adds the two weights.",
        choices=("either", "both", "sum"),
        harmless=True,
    )
    unweighted: bool = _option(False, EDITS, "Give every edge the weight 1.", harmless=True)
    weights_are: str | None = _option(
        None,
        WEIGHTS,
        "Whether more means closer (the default) or farther.",
        choices=("strengths", "distances"),
        harmless=True,
    )
    threshold: float | None = _option(
        None,
        WEIGHTS,
        "Keep the weights of at least this size, or the distances of at most.",
        metavar="X",
        kind="number",
        harmless=True,
    )
    negatives: str | None = _option(
        None,
        WEIGHTS,
        "Drop the edges of negative weight, or take their size.",
        choices=("drop", "absolute"),
        harmless=True,
    )
    no_loops: bool = _option(False, WEIGHTS, "Drop the diagonal.", harmless=True)
    menu: bool = _option(
        False, WEIGHTS, "Discount edges to nodes that most link to, as in a site.", harmless=True
    )
    two_mode: bool = _option(False, WEIGHTS, "Rows and columns are different kinds of node.")
    project: str | None = _option(
        None,
        WEIGHTS,
        "Keep one kind, weighted by how many of the other two share.",
        choices=("rows", "columns"),
    )
    nodes: object = _option(
        None,
        WEIGHTS,
        "Join a table of attributes by name.",
        metavar="FILE",
        kind="file",
        harmless=True,
    )
    nodes_sheet: str | None = _option(
        None, WEIGHTS, "Its sheet, by name or number.", metavar="NAME", harmless=True
    )
    name_column: str | None = _option(
        None, WEIGHTS, "Its column of names, by heading or number.", metavar="NAME", harmless=True
    )

    @property
    def has_two_modes(self) -> bool:
        return self.two_mode or self.project is not None

    @property
    def names_an_end(self) -> bool:
        return bool(self.source_column or self.target_column)

    def __post_init__(self) -> None:
        super().__post_init__()
        given = [self.relation] if isinstance(self.relation, str | int) else self.relation or ()
        object.__setattr__(self, "relation", tuple(dict.fromkeys(map(str, given))))
        if self.directed and self.undirected:
            raise InputError(
                f"{option('directed', True)} and {option('undirected')} contradict each other; "
                "give one"
            )
        if self.count_repeats and self.weights_are == "distances":
            raise InputError(
                f"a count of repeats is a strength; leave out {option('weights_are', 'distances')}"
            )
        if self.directed and self.has_two_modes:
            raise InputError(
                f"a two-mode graph has no directions; leave out {option('directed', True)}"
            )
        is_size = isinstance(self.threshold, Real) and float(self.threshold) >= 0
        if self.threshold is not None and not is_size:
            raise InputError(
                f"{option('threshold')} must be a number from 0, not {self.threshold!r}; "
                f"{option('negatives', 'drop')} leaves out the negative weights"
            )
        if self.nodes is None and (self.nodes_sheet or self.name_column):
            raise InputError(
                f"{option('nodes_sheet')} and {option('name_column')} describe a table; "
                f"give it as {option('nodes')}"
            )
        if self.delimiter in _DELIMITERS:
            object.__setattr__(self, "delimiter", _DELIMITERS[self.delimiter])
        if self.delimiter is not None and (len(self.delimiter) != 1 or self.delimiter in '"\r\n'):
            raise InputError(
                f"{option('delimiter')} takes one character, other than a quote or a line end"
            )


@dataclass(frozen=True, kw_only=True)
class LoadOptions(ReadOptions, CrawlOptions):
    """For any source."""
