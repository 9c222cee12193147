"""Cutting away what surrounds a table: titles, notes, and empty rows and columns."""

from dataclasses import replace

from linkgraph.formats.tables.cells import is_word
from linkgraph.formats.tables.squares import (
    common_width,
    extent_of,
    is_square_of_blanks,
)
from linkgraph.formats.tables.table import Row, Table
from linkgraph.formats.tables.titles import (
    could_be_edge,
    labelled_square_in,
    note_count,
    title_count,
)
from linkgraph.text import counted, listed


def unframed(table: Table) -> Table:
    if blanks := _with_empty_rows_as_nodes(table):
        return blanks
    rows = [row for row in table.rows if row.filled]
    if not rows:
        raise table.error("the file is empty; it should hold a matrix or a list of edges")
    square = labelled_square_in(rows)
    start = square.start if square else title_count(table, rows)
    stop = square.stop if square else len(rows) - note_count(table, rows[start:])
    skipped, rows = rows[:start] + rows[stop:], rows[start:stop]
    table = _noting_skipped(table, skipped)
    if square:
        return replace(table, rows=rows)
    if lines := [row.line for row in skipped if could_be_edge(table, row, rows)]:
        table = table.doubting(f"took line {listed(lines)} for no edge; --labels none makes it one")
    elif lines := [row.line for row in skipped if table.file.is_named_as_list]:
        table = table.doubting(f"took line {listed(lines)} for no edge; quote a name with spaces")
    if table.spaced:
        return replace(table, rows=_with_joined_labels(rows))
    return _without_margins(replace(table, rows=rows))


def _with_empty_rows_as_nodes(table: Table) -> Table | None:
    """The table, if it is a square whose blanks stand for no edge, perhaps with labels above."""
    rows = [row for row in table.rows if row.width > 1]
    skipped = [row for row in table.rows if row.width < 2 and row.filled]
    if not rows or table.bulk or not all(row.has_words for row in skipped):
        return None
    header, *body = rows
    has_labels = len(set(header.cells) - {""}) == len(body) and is_square_of_blanks(body)
    if not has_labels and not is_square_of_blanks(rows):
        return None
    return _noting_skipped(replace(table, rows=rows, has_header=has_labels), skipped)


def _noting_skipped(table: Table, skipped: list[Row]) -> Table:
    if not skipped:
        return table
    return table.noting(f"{counted(len(skipped), 'line')} of titles or notes skipped")


def _without_margins(table: Table) -> Table:
    margin = _margin(table.rows)
    if margin:
        table = table.with_every_row()
        margin = _margin(table.rows)
    rows = table.rows
    extent = max(map(extent_of, rows))
    # An empty first or last column of a square with no labels is a node with no edges in.
    if extent - margin < len(rows) == common_width(rows) and is_square_of_blanks(rows):
        return table
    if margin or (not table.bulk and any(row.width > extent for row in rows)):
        rows = [Row(row.line, row.cells[margin:extent], row.rest) for row in rows]
    return replace(table, rows=rows, margin=margin)


def _margin(rows: list[Row]) -> int:
    return min(
        next((at for at, cell in enumerate(row.cells) if cell), len(row.cells)) for row in rows
    )


def _with_joined_labels(rows: list[Row]) -> list[Row]:
    """Mend labels such as ``New York``, which the split at spaces tore apart."""
    for header, body in (([], rows), (rows[:1], rows[1:])):
        sizes = [row.width - len(body) for row in body]
        if not body or min(sizes) < 1 or max(sizes) < 2 or any(row.rest for row in body):
            continue
        labels = [" ".join(row.cells[:size]) for row, size in zip(body, sizes, strict=True)]
        if header:
            fits = " ".join(header[0].cells).endswith(" ".join(labels))
        else:
            pairs = zip(body, sizes, strict=True)
            fits = len(body) > 2 and all(all(map(is_word, row.cells[:n])) for row, n in pairs)
        if fits:
            return [Row(row.line, labels) for row in header] + [
                Row(row.line, [label, *row.cells[-len(body) :]])
                for row, label in zip(body, labels, strict=True)
            ]
    return rows
