"""What a table is, and on what evidence. Nothing here builds a graph or prints a note."""

from dataclasses import dataclass, replace

from linkgraph.formats.tables.edge_evidence import edge_doubts, edge_evidence, edge_hints
from linkgraph.formats.tables.edge_layout import EdgeLayout, edge_layout
from linkgraph.formats.tables.framing import unframed
from linkgraph.formats.tables.labels import SIDES, Sides, labelled_sides, with_comment_as_header
from linkgraph.formats.tables.recasting import with_choices_listed, with_row_numbers
from linkgraph.formats.tables.shapes import is_matrix, is_only_a_header, shape_doubts
from linkgraph.formats.tables.size_line import without_size_line
from linkgraph.formats.tables.table import Table


@dataclass(frozen=True)
class Reading:
    table: Table
    """Without its titles, notes and size line."""
    layout: Sides | EdgeLayout
    """The labelled sides of a matrix, or the columns of a list of edges."""
    size: int | None
    """The number of nodes, if a line above the table gave it."""
    evidence: tuple[str, ...]
    doubts: tuple[str, ...]
    """Each names another likely reading, and the flag that gives it."""
    hints: tuple[str, ...] = ()
    """Each names what else the same edges may mean, and the flag for that."""


def reading_of(table: Table, shape: str | None) -> Reading:
    """`shape` is ``matrix`` or ``edges`` if the user or the file's name has said which."""
    size = None
    if not table.has_header:
        table, size = without_size_line(unframed(table))
        table = with_row_numbers(table)
        if shape != "matrix":
            table = with_choices_listed(table)
    else:
        table = replace(table, rows=[row for row in table.rows if row.filled] or table.rows)
    if table.file.options.labels == "columns" and shape != "edges":
        table = with_comment_as_header(table)
    if shape != "edges" and is_only_a_header(table):
        raise table.error(
            "there are the labels of a matrix and no rows; add a row for each label, "
            "or say --input-format edges",
            table.rows[0],
        )
    as_matrix = is_matrix(table) if shape is None else shape == "matrix"
    doubts = [] if shape or size else list(shape_doubts(table, as_matrix=as_matrix))
    layout: Sides | EdgeLayout
    hints: tuple[str, ...] = ()
    if as_matrix:
        table = with_comment_as_header(table.with_every_row())
        layout = labelled_sides(table)
        body = table.rows[layout.first_row :]
        table = replace(table, values=table.values_in(slice(layout.first_column, None), body))
        evidence = ["labels: " + next(name for name in SIDES if SIDES[name] == layout)]
    else:
        layout = edge_layout(table)
        evidence = list(edge_evidence(table, layout))
        doubts += edge_doubts(table, layout)
        hints = tuple(edge_hints(table, layout))
    return Reading(
        table, layout, size, (*table.evidence, *evidence), (*table.doubts, *doubts), hints
    )
