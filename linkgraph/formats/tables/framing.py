"""Cutting away what surrounds a table: titles, notes, empty rows and columns, a size line."""

import re
from collections import Counter
from dataclasses import replace

from linkgraph.formats.tables.cells import SAMPLE_ROWS, is_count, is_word, mostly_words
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.text import counted, listed

_MOST_TITLES, _MOST_NOTES = 50, 10


def common_width(rows: list[Row]) -> int:
    """The width of most rows; the larger of two that are equally common."""
    widths = Counter(row.width for row in rows[:SAMPLE_ROWS])
    return max(widths, key=lambda width: (widths[width], width))


def unframed(table: Table) -> Table:
    if _is_square_of_blanks(table.rows):
        return table
    rows = [row for row in table.rows if row.filled]
    if not rows:
        raise table.error("the file is empty; it should hold a matrix or a list of edges")
    if is_labelled_square(rows):
        return replace(table, rows=rows)
    start = _title_count(table, rows)
    stop = len(rows) - _note_count(table, rows[start:])
    skipped, rows = rows[:start] + rows[stop:], rows[start:stop]
    if skipped:
        table = table.noting(f"{counted(len(skipped), 'line')} of titles or notes skipped")
    if lines := [row.line for row in skipped if _could_be_edge(table, row, rows)]:
        table = table.doubting(f"took line {listed(lines)} for no edge; --labels none makes it one")
    elif lines := [row.line for row in skipped if table.file.is_named_as_list]:
        table = table.doubting(f"took line {listed(lines)} for no edge; quote a name with spaces")
    if table.spaced:
        return replace(table, rows=_with_joined_labels(rows))
    return _without_margins(replace(table, rows=rows))


def is_labelled_square(rows: list[Row]) -> bool:
    """Whether the first row and the first column are the same names, which is no accident.

    >>> rows = [Row(1, ["", "NA", "1.5"]), Row(2, ["NA", "0", "1"]), Row(3, ["1.5", "0", "0"])]
    >>> is_labelled_square(rows), is_labelled_square(rows[:2])
    (True, False)
    """
    first, size = rows[0], len(rows) - 1
    if first.rest or not size or first.width not in (size, size + 1):
        return False
    below, names = rows[1:], first.cells[-size:]
    if names != column_of(below, 0) or not all(names) or len(set(names)) < size:
        return False
    if any(row.width != size + 1 for row in below) or mostly_words(column_of(below, 1)):
        return False
    if first.width == size or is_word(first.cells[0]):
        return size > 1
    # Between blanks on the diagonal, the first row and column of a symmetric matrix are alike too.
    has_diagonal = any(row.rest or row.cell(place) for place, row in enumerate(below, 1))
    return not first.cells[0] and (has_diagonal or any(map(is_word, names)))


def is_headed_square(rows: list[Row]) -> bool:
    """Whether a square of numbers stands below as many labels, which are not written as they are.

    >>> body = [Row(2, ["0.0", "1.0"]), Row(3, ["2.0", "0.0"])]
    >>> [is_headed_square([Row(1, cells), *body]) for cells in (["7", "NA"], ["7.0", "9.0"])]
    [True, False]
    """
    header, *body = rows
    names = set(header.cells) - {""}
    if not len(names) == header.width == len(body) or any(row.width != len(body) for row in body):
        return False
    if any(row.has_words for row in body[:SAMPLE_ROWS]):
        return False
    are_fractions = all(re.search(r"[.,e]", cell) for row in body[:3] for cell in row.cells)
    return header.has_words or (are_fractions and not all("." in name for name in names))


def _could_be_edge(table: Table, row: Row, body: list[Row]) -> bool:
    """Whether a line among spaced edges has their form, as ``Edge list:`` has."""
    if not table.spaced or row.width != common_width(body) or not 1 < row.width < 4:
        return False
    return row.width == 2 or not is_word(row.cells[2])


def _without_margins(table: Table) -> Table:
    margin = _margin(table.rows)
    if margin:
        table = table.with_every_row()
        margin = _margin(table.rows)
    rows = table.rows
    extent = max(map(_extent, rows))
    # An empty first or last column of a square with no labels is a node with no edges in.
    if extent - margin < len(rows) == common_width(rows) and _is_square_of_blanks(rows):
        return table
    if margin or (not table.bulk and any(row.width > extent for row in rows)):
        rows = [Row(row.line, row.cells[margin:extent], row.rest) for row in rows]
    return replace(table, rows=rows, margin=margin)


def _margin(rows: list[Row]) -> int:
    return min(
        next((at for at, cell in enumerate(row.cells) if cell), len(row.cells)) for row in rows
    )


def _extent(row: Row) -> int:
    """The width of a row without its trailing empty cells."""
    width = row.width
    while width and not row.rest and not row.cells[width - 1]:
        width -= 1
    return width


def _is_square_of_blanks(rows: list[Row]) -> bool:
    """Whether blanks stand for no edge in a bare square, so that an empty row is a node.

    >>> empty = Row(2, ["", ""])
    >>> [_is_square_of_blanks([Row(1, ["", cell]), empty]) for cell in ("3", "a")]
    [True, False]
    """
    rows = [row for row in rows if row.width > 1]
    return (
        all(row.width == len(rows) and not row.has_words and "0" not in row.cells for row in rows)
        and any(row.filled for row in rows)
        and not any(row.cell(number) for number, row in enumerate(rows))
    )


def _title_count(table: Table, rows: list[Row]) -> int:
    """How many rows stand above the header, or above the body if there is no header."""
    most = min(len(rows) - 1, _MOST_TITLES)
    for count in range(most):
        if not _is_title(table, rows[count], rows[count + 1 : count + 1 + SAMPLE_ROWS]):
            return count
    return most


def _is_title(table: Table, row: Row, below: list[Row]) -> bool:
    first = next((cell for cell in row.cells if cell), "")
    if not is_word(first) or _starts_labelled_triangle(row, below):
        return False
    heads_one_cell = len(below) == 1 and is_headed_square([row, *below])
    if heads_one_cell or is_labelled_square([row, *below]) or _is_an_edge(table, row, below):
        return False
    return _is_spaced_title(row, below) if table.spaced else _is_delimited_title(row, below)


def _is_an_edge(table: Table, row: Row, others: list[Row]) -> bool:
    """Whether a line has the form of the edges, and a node of theirs or the user's word for it."""
    if not _could_be_edge(table, row, others):
        return False
    names = {cell for other in others for cell in other.cells[:2]}
    return table.file.options.labels == "none" or not names.isdisjoint(row.cells[:2])


def _is_delimited_title(row: Row, below: list[Row]) -> bool:
    """
    >>> below = [Row(2, ["", "a", "b"]), Row(3, ["a", "0", "1"])]
    >>> _is_delimited_title(Row(1, ["Trade", "", ""]), below), _is_delimited_title(below[0], below)
    (True, False)
    """
    if row.filled == 1:
        is_wide = max(map(_extent, below)) > 2
        return is_wide or not (_is_empty_first_row(row, below) or _heads_one_node(row, below))
    # Two cells, as in "Exported:,2024-05-01", make a title only above a fuller header.
    header = next((other for other in below if other.filled > 2), None)
    if row.filled != 2 or header is None or not header.has_words:
        return False
    is_set_apart = below[0].line > row.line + 1 and not _is_double_spaced(row, below)
    return next(filter(None, row.cells)).endswith(":") or is_set_apart


def _is_double_spaced(row: Row, below: list[Row]) -> bool:
    return len(below) > 1 and below[0].line - row.line <= below[1].line - below[0].line


def _is_spaced_title(row: Row, below: list[Row]) -> bool:
    """
    >>> below = [Row(2, ["0", "1"]), Row(3, ["1", "0"])]
    >>> _is_spaced_title(Row(1, ["A", "="]), below), _is_spaced_title(Row(1, ["a", "b"]), below)
    (True, False)
    """
    width = common_width(below)
    is_set_apart = len(below) > 1 and not _is_double_spaced(row, below)
    if row.cells[-1].endswith((":", "=")) or row.width == 1:
        return True
    body = [other for other in below if not all(map(is_word, other.cells))]
    is_above_edges = not body or (width <= 3 and all(is_word(other.cell(1)) for other in body))
    if not all(map(is_word, row.cells[1:])):
        is_long = is_above_edges and row.width > max(width, 3) and mostly_words(row.cells)
        return row.width < min(width, below[0].width) - 1 or is_set_apart or is_long
    if is_above_edges:
        return (
            row.width > max(width, 3)
            or is_set_apart
            or bool(end_columns(below[0].cells) and row.width != width)
        )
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
    for count in range(min(len(rows) - 1, _MOST_NOTES), 0, -1):
        notes, last = rows[-count:], rows[-count - 1]
        is_set_apart = notes[0].line > last.line + 1 and rows[1].line == rows[0].line + 1
        are_notes = all(_is_note(table, row, header, is_set_apart, is_pairs) for row in notes)
        if are_notes and not any(
            _is_an_edge(table, row, rows[:-count][:SAMPLE_ROWS]) for row in notes
        ):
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
    if not below or first.rest or not 0 < len(numbers) < 4 or not all(map(is_count, numbers)):
        return table, None
    extents = [_extent(row) for row in table.sample]
    if first.cells[0] == "" or extents == list(range(1, len(extents) + 1)):
        return table, None
    size, height, width = int(numbers[0]), table.height - 1, common_width(below)
    if len(numbers) == 1:
        is_size = size > 0 and (first.width == 1 or size in (height, height - 1))
    elif len(numbers) == 3:
        is_size = _is_sparse_size(table, numbers)
    elif width == 3 and first.width == 2 and numbers != ["3", "3"]:
        is_size = not table.file.options.labels and not _lacks_corner_of_numbers(first, below)
        if is_size and int(numbers[1]) != height:
            raise size_or_edge(table)
    else:
        is_short = width > 2 and first.width == 2 and size > 1
        is_size = is_short or (numbers[0] == numbers[1] and size == height == width > 2)
    if not is_size:
        return table, None
    table.file.check_node_count(size)
    table = table.noting(f"line {first.line} gives the size")
    return replace(table, rows=below), size


def _lacks_corner_of_numbers(first: Row, below: list[Row]) -> bool:
    return first.cells == column_of(below, 0)


def _is_sparse_size(table: Table, numbers: list[str]) -> bool:
    """Whether a line gives rows, columns and entries, as it does in MatrixMarket."""
    rows, columns, entries = map(int, numbers)
    ends = [cell for row in table.sample[1:] for cell in row.cells[:2]]
    fit = all(is_count(cell) and int(cell) <= rows for cell in ends)
    is_list = table.rows[0].width == 3 and entries == table.height - 1 > 3
    return is_list and fit and rows == columns and not table.file.options.labels


def size_or_edge(table: Table) -> Exception:
    return table.error(
        "this line could be an edge, or the numbers of nodes and edges; "
        "--labels none reads it as an edge and --labels columns skips it",
        table.rows[0],
    )


def with_row_numbers(table: Table) -> Table:
    """R and pandas print edges with their rows numbered, and no heading over the numbers."""
    first, *below = table.sample
    numbers = column_of(below, 0)
    start = 0 if numbers[:1] == ["0"] else 1
    are_numbered = numbers == [str(start + place) for place in range(len(below))]
    is_short = bool(below) and all(row.width == first.width + 1 for row in below)
    has_names = end_columns(first.cells) or mostly_words(column_of(below, 1))
    if are_numbered and is_short and has_names and all(map(is_word, first.cells)):
        return replace(table, rows=[Row(first.line, ["", *first.cells]), *table.rows[1:]])
    return table
