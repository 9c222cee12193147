"""Cutting away what surrounds a table: titles, notes, empty rows and columns, a size line."""

from collections import Counter
from dataclasses import replace

from linkgraph.formats.tables.cells import is_count, is_word
from linkgraph.formats.tables.table import Row, Table
from linkgraph.text import counted

_SAMPLE_ROWS = 200


def common_width(rows: list[Row]) -> int:
    """The width of most rows; the larger of two that are equally common."""
    widths = Counter(row.width for row in rows[:_SAMPLE_ROWS])
    return max(widths, key=lambda width: (widths[width], width))


def unframed(table: Table) -> Table:
    if _is_square_of_blanks(table.rows):
        return table
    rows = [row for row in table.rows if row.filled]
    if not rows:
        raise table.error("the file is empty; it should hold a matrix or a list of edges")
    start = _title_count(table, rows)
    stop = len(rows) - _note_count(table, rows[start:])
    if skipped := start + len(rows) - stop:
        table = table.noting(f"{counted(skipped, 'line')} of titles or notes skipped")
    rows = rows[start:stop]
    if table.spaced:
        return replace(table, rows=_with_joined_labels(rows))

    margin = min(next(c for c, cell in enumerate([*row.cells, "."]) if cell) for row in rows)
    extent = max(map(_extent, rows))
    # An empty first or last column of a square with no labels is a node with no edges in.
    if extent - margin < len(rows) == common_width(rows) and _is_square_of_blanks(rows):
        return replace(table, rows=rows)
    if margin or any(row.width > extent for row in rows):
        rows = [Row(row.line, row.cells[margin:extent], row.rest) for row in rows]
    return replace(table, rows=rows, margin=margin)


def _extent(row: Row) -> int:
    """The width of a row without its trailing empty cells."""
    width = row.width
    while width and not row.rest and not row.cells[width - 1]:
        width -= 1
    return width


def _is_square_of_blanks(rows: list[Row]) -> bool:
    """Whether blanks stand for no edge in a bare square, so that an empty row is a node."""
    rows = [row for row in rows if row.width > 1]
    return (
        all(row.width == len(rows) and not row.has_words and "0" not in row.cells for row in rows)
        and any(row.filled for row in rows)
        and not any(row.cell(number) for number, row in enumerate(rows))
    )


def _title_count(table: Table, rows: list[Row]) -> int:
    """How many rows stand above the header, or above the body if there is no header."""
    count = 0
    while count < len(rows) - 1 and _is_title(table, rows[count], rows[count + 1 :][:_SAMPLE_ROWS]):
        count += 1
    return count


def _is_title(table: Table, row: Row, below: list[Row]) -> bool:
    first = next((cell for cell in row.cells if cell), "")
    if not is_word(first) or _starts_labelled_triangle(row, below):
        return False
    width = max(map(_extent, below))
    if not table.spaced:
        if row.filled == 1:
            return width > 2 or (
                not _is_empty_first_row(row, below) and not _heads_one_node(row, below)
            )
        # Two cells, as in "Exported:,2024-05-01", make a title only above a fuller header.
        header = next((other for other in below if other.filled > 2), None)
        is_set_apart = first.endswith(":") or below[0].line > row.line + 1
        return row.filled == 2 and header is not None and is_set_apart and header.has_words
    width = common_width(below)
    is_set_apart = len(below) > 1 and below[0].line - row.line > below[1].line - below[0].line
    if row.cells[-1].endswith((":", "=")) or row.width == 1:
        return True
    if not all(map(is_word, row.cells[1:])):
        return row.width < min(width, below[0].width) - 1 or is_set_apart
    body = [other for other in below if not all(map(is_word, other.cells))]
    if not body or (width <= 3 and all(is_word(other.cell(1)) for other in body)):
        return row.width > 3 or is_set_apart  # Above a list of edges.
    labels = " ".join(cell for other in body for cell in other.cells if is_word(cell))
    if labels and " ".join(row.cells).endswith(labels):
        return False
    is_header = row.width in (width, width - 1, len(body), len(body) + 1)
    return not is_header or below[0] not in body[:1] or (is_set_apart and not labels)


def _starts_labelled_triangle(row: Row, below: list[Row]) -> bool:
    """Whether a lone label starts a lower triangle that has no diagonal."""
    return (
        row.filled == 1
        and len(below) > 1
        and all(is_word(other.cell(0)) for other in below)
        and all(_extent(other) == width for width, other in enumerate(below, 2))
        and not any(is_word(cell) for other in below for cell in other.cells[1:])
    )


def _is_empty_first_row(row: Row, below: list[Row]) -> bool:
    return row.width == len(below) + 2 and not any(is_word(other.cell(1)) for other in below)


def _heads_one_node(row: Row, below: list[Row]) -> bool:
    return len(below) == 1 and below[0].cell(0) in row.cells


def _note_count(table: Table, rows: list[Row]) -> int:
    """How many rows at the end are notes, such as a source."""
    header = set(rows[0].cells)
    is_pairs = common_width(rows) <= 3 and any(is_word(row.cell(1)) for row in rows[1:4])
    for count in range(min(len(rows) - 1, 10), 0, -1):
        notes, last = rows[-count:], rows[-count - 1]
        is_set_apart = notes[0].line > last.line + 1 and rows[1].line == rows[0].line + 1
        if all(_is_note(table, row, header, is_set_apart, is_pairs) for row in notes):
            return count
    return 0


def _is_note(table: Table, row: Row, header: set[str], is_set_apart: bool, is_pairs: bool) -> bool:
    first = next((cell for cell in row.cells if cell), "")
    if not is_word(first) or first in header:
        return False
    if table.spaced:
        is_sentence = 2 * sum(map(is_word, row.cells)) > row.width > 3
        return (is_sentence and (is_set_apart or not is_pairs)) or first.endswith(":")
    return row.filled == 1 and (is_set_apart or ": " in first)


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


def without_size_line(table: Table) -> tuple[Table, int | None]:
    """The table below a first line that gives its size, and that size."""
    first, *below = table.rows
    numbers = [cell for cell in first.cells if cell]
    if not below or first.rest or len(numbers) > 2 or not all(map(is_count, numbers)):
        return table, None
    extents = [_extent(row) for row in table.rows[:_SAMPLE_ROWS]]
    if not numbers or first.cells[0] == "" or extents == list(range(1, len(extents) + 1)):
        return table, None
    size = int(numbers[0])
    if len(numbers) == 1:
        is_size = size > 0 and (first.width == 1 or size in (len(below), len(below) - 1))
    else:
        is_size = common_width(below) > 2 and first.width == 2 and size > 1
        is_size |= numbers[0] == numbers[1] and size == len(below) == common_width(below) > 2
    if not is_size:
        return table, None
    table.file.check_node_count(size)
    table = table.noting(f"line {first.line} gives the size")
    return replace(table, rows=below), size
