"""Cutting away what surrounds a table: titles, notes, and empty rows and columns."""

from dataclasses import replace

from linkgraph.formats.tables.cells import is_word, mostly_words
from linkgraph.formats.tables.headings import are_choices, are_stock, end_columns
from linkgraph.formats.tables.squares import (
    common_width,
    extent_of,
    is_square_of_blanks,
)
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.formats.tables.titles import (
    could_be_edge,
    labelled_square_in,
    note_count,
    title_count,
)
from linkgraph.text import counted, listed

_ANSWERS = ("friend", "choice", "nomin")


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


def with_row_numbers(table: Table) -> Table:
    """R and pandas print edges with their rows numbered, and no heading over the numbers."""
    first, *below = table.sample
    numbers = column_of(below, 0)
    start = 0 if numbers[:1] == ["0"] else 1
    are_numbered = numbers == [str(start + place) for place in range(len(below))]
    is_short = bool(below) and all(row.width == first.width + 1 for row in below)
    is_tall_frame = are_stock(first.cells) and len(below) > first.width
    has_names = end_columns(first.cells) or is_tall_frame or mostly_words(column_of(below, 1))
    if are_numbered and is_short and has_names and all(map(is_word, first.cells)):
        return replace(table, rows=[Row(first.line, ["", *first.cells]), *table.rows[1:]])
    return table


def with_choices_listed(table: Table) -> Table:
    """A survey has a row for each person, and a column for each of those whom they name."""
    header, *below = table.sample
    options = table.file.options
    is_told = options.labels or options.source_column or options.target_column
    if is_told or not _is_survey(header, below):
        return table
    rows = [Row(header.line, ["Source", "Target"])]
    for row in table.with_every_row().rows[1:]:
        chosen = [cell for cell in row.cells[1:] if cell not in ("", "NA", "-")]
        rows += [Row(row.line, [row.cell(0), name]) for name in chosen or [""]]
    table = table.noting("each row is a node and those that it names (see --source-column)")
    return replace(table, rows=rows, bulk=(), has_header=True)


def _is_survey(header: Row, body: list[Row]) -> bool:
    """
    >>> header = Row(1, ["Name", "Friend1", "Friend2"])
    >>> [_is_survey(header, lined(row, "Bob,Ann,")) for row in ("Ann,Bob,Cy", "Bob,1,0")]
    [True, False]
    """
    people = column_of(body, 0)
    if not header.cell(0) or not are_choices(header.cells[1:]) or are_choices(header.cells):
        return False
    if len(set(people)) < len(people) or not set(people).isdisjoint(header.cells):
        return False
    chosen = {cell for row in body for cell in row.cells[1:]} - {""}
    are_names = mostly_words(people) or header.cell(1).lower().startswith(_ANSWERS)
    return are_names and 2 * len(chosen.intersection(people)) > min(len(chosen), len(people))
