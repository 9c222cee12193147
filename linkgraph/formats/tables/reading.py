"""What a table is, and on what evidence. Nothing here builds a graph or prints a note."""

from dataclasses import dataclass

from linkgraph.formats.tables.cells import is_count
from linkgraph.formats.tables.edge_list import EdgeLayout, edge_layout, named_columns
from linkgraph.formats.tables.framing import unframed, without_size_line
from linkgraph.formats.tables.labels import SIDES, Sides, is_matrix, labelled_sides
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
    doubts: tuple[str, ...] = ()
    """Each names another likely reading, and the flag that gives it."""


def reading_of(table: Table, shape: str | None) -> Reading:
    """`shape` is ``matrix`` or ``edges`` if the user or the file's name has said which."""
    table, size = without_size_line(unframed(table))
    if shape == "matrix" or (shape is None and not named_columns(table) and is_matrix(table)):
        doubts = []
        if shape is None and size is None and _may_be_edges(table):
            doubts.append("read as a matrix; if it lists edges, say --input-format edges")
        sides = labelled_sides(table)
        labels = "labels: " + next(name for name in SIDES if SIDES[name] == sides)
        return Reading(table, sides, size, (*table.evidence, labels), tuple(doubts))
    layout, evidence = edge_layout(table)
    return Reading(table, layout, size, (*table.evidence, evidence))


def _may_be_edges(table: Table) -> bool:
    """Whether a tiny square has two different node numbers at the start of each row."""
    ends = [row.cells[:2] for row in table.rows]
    return (
        len(ends) <= 3
        and all(len(set(pair)) == 2 and all(map(is_count, pair)) for pair in ends)
        and any(row.cell(number) != "0" for number, row in enumerate(table.rows))
    )
