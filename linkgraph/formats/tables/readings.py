"""From a table of cells to its graph, by the reading that fits the cells best.

To add a reading, write a function that says how well a table fits it and one that builds the
graph, and list the two in `READINGS`.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from linkgraph import messages
from linkgraph.formats.direction import overruled
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.modes import two_mode
from linkgraph.formats.tables import fits
from linkgraph.formats.tables.cross_table import in_plain_numbers
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.edge_list import read_edge_list, read_neighbours, read_survey
from linkgraph.formats.tables.fits import Fit
from linkgraph.formats.tables.matrix_table import Sides, read_matrix
from linkgraph.formats.tables.table import Likelihood, Table
from linkgraph.formats.tables.trimming import trimmed
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.options import ReadOptions

# The first line of a file from the KONECT or SNAP collection.
_DECLARED_KIND = re.compile(
    r"(?P<undirected>% sym (?=\w+\s*\n)|# Undirected graph(?=:| \())"
    r"|(?P<two_modes>% bip (?=\w+\s*\n))|% asym (?=\w+\s*\n)"
)
_EDGES_SHEET = re.compile(r"\A(?:edge|link|tie|matri)", re.IGNORECASE)


class Reading(NamedTuple):
    name: str
    shape: str
    """``matrix`` or ``edges``."""
    fit: Callable[[Table, Sides], Fit | None]
    """It is given the sides that words show to be labels."""
    read: Callable[[Table], IndexedGraph]
    options: Mapping[str, object]
    """Those that ask for it."""


def _matrix(name: str, sides: Sides, fit: Callable[[Table, Sides], Fit | None]) -> Reading:
    return Reading(name, "matrix", fit, partial(read_matrix, sides=sides), {"labels": sides.value})


def _read_as_shown(table: Table) -> IndexedGraph:
    return read_matrix(table, fits.shown_sides(table))


def _read_cross_table(table: Table) -> IndexedGraph:
    plain = in_plain_numbers(table)
    assert plain is not None
    table.file.assumed += plain.evidence
    return best_reading(plain, "matrix")[0].read(plain)


_SURVEY = Reading("a survey", "edges", fits.survey, read_survey, {})
_EDGE_LIST = Reading(
    "a list of edges", "edges", fits.edge_list, read_edge_list, {"input_format": "edges"}
)
READINGS = [
    _SURVEY,
    Reading("a cross table", "matrix", fits.cross_table, _read_cross_table, {}),
    _matrix("a matrix with labels on both sides", Sides.BOTH, fits.labelled_matrix),
    _matrix("a matrix with labels above it", Sides.COLUMNS, fits.matrix_with_header),
    _matrix("a matrix with labels beside it", Sides.ROWS, fits.matrix_with_row_labels),
    Reading("a two-mode table", "matrix", fits.two_mode_table, _read_as_shown, {}),
    Reading("lists of neighbours", "edges", fits.neighbours, read_neighbours, {}),
    _EDGE_LIST,
    _matrix("a matrix with no labels", Sides.NONE, fits.bare_matrix),
]
"""In order of preference, which counts only among those that are sure."""
_FAULTY_MATRIX = Reading("a matrix", "matrix", lambda *_: None, _read_as_shown, {})
"""For a table that nothing fits. Reading it as a matrix names any row or cell that is at fault."""


def read_text_table(file: InputFile) -> IndexedGraph:
    declared = _DECLARED_KIND.match(file.head)
    if declared is None:
        return graph_of(read_table(file), file.shape)
    graph = graph_of(read_table(file), file.shape or "edges")
    if declared["two_modes"] and not file.options.directed:
        return two_mode(graph, file.assumed)
    if declared["undirected"] and not file.options.directed and not file.options.undirected:
        file.assumed.append(f"its first line calls it undirected (see {option('directed', True)})")
        return overruled(graph, ReadOptions(undirected="either"))
    return graph


def read_workbook(file: InputFile) -> IndexedGraph:
    from linkgraph.formats.tables.spreadsheet import read_sheet

    titled = _EDGES_SHEET if file.options.nodes is not None else None
    return graph_of(read_sheet(file, titled), file.shape)


def graph_of(table: Table, shape: str | None) -> IndexedGraph:
    """`shape` is ``matrix`` or ``edges`` if the user or the file has said which."""
    table = trimmed(table, shape)
    reading, rivals = best_reading(table, shape)
    table.file.assumed += table.evidence
    graph = reading.read(table)
    for doubt in table.doubts:
        table.file.warn(doubt)
    for rival, fit in rivals:
        remedy = messages.options(**(fit.options or rival.options))
        table.file.warn(f"read as {reading.name}; if it is {rival.name} ({fit.why}), say {remedy}")
    return graph


def best_reading(table: Table, shape: str | None) -> tuple[Reading, list[tuple[Reading, Fit]]]:
    """The first that is sure; or else the only likely one, with those that are possible too.

    >>> reading, rivals = best_reading(tabled("1,2", "2,3"), None)
    >>> reading.name, [rival.name for rival, _ in rivals]
    ('a matrix with no labels', ['a list of edges'])
    """
    options = table.file.options
    shown = fits.shown_sides(table)
    names_a_column = options.names_an_end or options.weight_column not in (None, "none")
    if shape == "edges" or (names_a_column and shape is None):
        return _SURVEY if fits.survey(table, shown) else _EDGE_LIST, []

    likely: list[tuple[Reading, Fit]] = []
    possible: list[tuple[Reading, Fit]] = []
    for reading in READINGS:
        fit = reading.fit(table, shown) if _is_allowed(reading, shape, options) else None
        if fit is None:
            continue
        if fit.likelihood is Likelihood.SURE:
            return reading, []
        (likely if fit.likelihood is Likelihood.LIKELY else possible).append((reading, fit))
    if len(likely) > 1:
        names = " or ".join(f"{reading.name} ({fit.why})" for reading, fit in likely)
        remedies = " or ".join(messages.options(**reading.options) for reading, _ in likely)
        raise table.error(f"this could be {names}; say {remedies}", table.rows[0])
    if not likely:
        return _FAULTY_MATRIX, []
    is_told = shape or table.size or options.labels or options.has_two_modes
    return likely[0][0], [] if is_told else possible


def _is_allowed(reading: Reading, shape: str | None, options: ReadOptions) -> bool:
    """Whether nothing that the user has said rules a reading out."""
    labels = reading.options.get("labels", options.labels)
    return shape in (None, reading.shape) and options.labels in (None, labels)
