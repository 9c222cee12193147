"""Which rows above and below a table are titles and notes."""

import re

from linkgraph.formats.tables.cells import SAMPLE_ROWS, are_most, is_word, mostly_words
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.squares import (
    common_width,
    extent_of,
    is_headed_square,
    is_labelled_square,
)
from linkgraph.formats.tables.table import Row, Table

_MOST_TITLES = 50
_MOST_NOTES = 10
_NOTE_LABEL = re.compile(r"(?i)(?:sources?|notes?|data|quellen?|fuente|fonte) ?: ")


def labelled_square_in(rows: list[Row]) -> range | None:
    """Where it stands, if all the rows round it are remarks."""
    for start, header in enumerate(rows[:_MOST_TITLES]):
        for size in (header.width - 1, header.width):
            stop = start + size + 1
            note_rows = len(rows) - stop
            if note_rows not in range(_MOST_NOTES):
                continue
            if all(map(_is_remark, rows[stop:])) and is_labelled_square(rows[start:stop]):
                return range(start, stop)
        if not _is_remark(header):
            break
    return None


def _is_remark(row: Row) -> bool:
    """
    >>> _is_remark(Row(1, ["Table", "1:", "links"])), _is_remark(Row(1, ["a", "0", "1"]))
    (True, False)
    """
    return mostly_words(row.cells) and not row.rest


def could_be_edge(table: Table, row: Row, body: list[Row]) -> bool:
    """Whether a line among spaced edges has their form, as ``Edge list:`` has.

    >>> edges = tabled("a b", "b c", spaced=True)
    >>> [could_be_edge(edges, *lined(line), edges.rows) for line in ("Edge,list:", "Edges:")]
    [True, False]
    """
    if not table.spaced or row.width != common_width(body) or row.width not in (2, 3):
        return False
    return row.width == 2 or not is_word(row.cells[2])


def title_count(table: Table, rows: list[Row]) -> int:
    """How many rows stand above the header, or above the body if there is no header."""
    most = min(len(rows) - 1, _MOST_TITLES)
    for count in range(most):
        if not _is_title(table, rows[count], rows[count + 1 : count + 1 + SAMPLE_ROWS]):
            return count
    return most


def _is_title(table: Table, row: Row, below: list[Row]) -> bool:
    """
    >>> matrix = tabled(",a,b", "a,0,1", "b,1,0")
    >>> [_is_title(matrix, *lined(line), matrix.rows) for line in ("Trade,,", "c,0,0")]
    [True, False]
    """
    first = next((cell for cell in row.cells if cell), "")
    if not is_word(first) or _starts_labelled_triangle(row, below):
        return False
    heads_one_cell = len(below) == 1 and is_headed_square([row, *below])
    if heads_one_cell or _is_an_edge(table, row, below):
        return False
    if _is_above_header(row, below):
        return True
    return _is_spaced_title(row, below) if table.spaced else _is_delimited_title(row, below)


def _is_above_header(row: Row, below: list[Row]) -> bool:
    """Whether the next row heads a table of edges, and this one has another form.

    >>> below = [Row(2, ["Source", "Target", "Weight"]), Row(3, ["a", "b", "2"])]
    >>> [_is_above_header(Row(1, ["Who", cell, "How"]), below) for cell in ("", "Whom")]
    [True, False]
    """
    header, *body = below
    if not body or not end_columns(header.cells) or end_columns(row.cells):
        return False
    others = {cell for each in [row, *body] for cell in each.cells if cell}
    are_names = not others.isdisjoint(header.cells)
    return row.filled != header.filled and not are_names


def _is_an_edge(table: Table, row: Row, others: list[Row]) -> bool:
    """Whether a line has the form of the edges, and a node of theirs or the user's word for it.

    >>> edges = tabled("a b", "b c", spaced=True)
    >>> [_is_an_edge(edges, *lined(line), edges.rows) for line in ("x:,a", "Edge,list:")]
    [True, False]
    """
    if not could_be_edge(table, row, others):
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
        is_wide = max(map(extent_of, below)) > 2
        return is_wide or not (_is_empty_first_row(row, below) or _heads_one_node(row, below))
    # Two cells, as in "Exported:,2024-05-01", make a title only above a fuller header.
    header = next((other for other in below if other.filled > 2), None)
    if row.filled != 2 or header is None or not header.has_words:
        return False
    return next(filter(None, row.cells)).endswith(":") or _is_set_apart(row, below)


def _is_set_apart(row: Row, below: list[Row]) -> bool:
    """
    >>> [_is_set_apart(Row(1, []), [Row(line, [])]) for line in (3, 2)]
    [True, False]
    """
    return below[0].line > row.line + 1 and not _is_double_spaced(row, below)


def _is_double_spaced(row: Row, below: list[Row]) -> bool:
    """Whether the gap below a row is no wider than that between the next two.

    >>> [_is_double_spaced(Row(1, []), [Row(3, []), Row(line, [])]) for line in (5, 4)]
    [True, False]
    """
    return len(below) > 1 and below[0].line - row.line <= below[1].line - below[0].line


def _is_spaced_title(row: Row, below: list[Row]) -> bool:
    """
    >>> below = [Row(2, ["0", "1"]), Row(3, ["1", "0"])]
    >>> _is_spaced_title(Row(1, ["A", "="]), below), _is_spaced_title(Row(1, ["a", "b"]), below)
    (True, False)
    """
    width = common_width(below)
    is_set_apart = _is_set_apart(row, below)
    if len(below) == 1 and below[0].cells[0].endswith(":"):
        return False  # The other row is a note.
    if row.cells[-1].endswith((":", "=")) or row.width == 1:
        return True
    body = [other for other in below if not all(map(is_word, other.cells))]
    is_above_edges = not body or (width <= 3 and all(is_word(other.cell(1)) for other in body))
    if not all(map(is_word, row.cells[1:])):
        is_long = is_above_edges and row.width > max(width, 3) and mostly_words(row.cells)
        is_short = row.width < min(width, below[0].width) - 1
        return is_short or is_long or is_set_apart
    if is_above_edges:
        is_long = row.width > max(width, 3)
        has_header_below = bool(body) and below[0].width == width and below[0] not in body
        return is_long or is_set_apart or (has_header_below and row.width < width)
    body = [other for other in body if not other.cells[0].endswith(":") or not _is_remark(other)]
    labels = " ".join(cell for other in body for cell in other.cells if is_word(cell))
    if labels and " ".join(row.cells).endswith(labels):
        return False
    lacks_corner = row.width == width - 1 and width != len(body)
    is_header = lacks_corner or row.width in (width, len(body), len(body) + 1)
    is_right_above_body = bool(body) and below[0] == body[0]
    if not is_header or not is_right_above_body:
        return True
    return is_set_apart and not labels


def _starts_labelled_triangle(row: Row, below: list[Row]) -> bool:
    """Whether a lone label starts a lower triangle that has no diagonal.

    >>> [_starts_labelled_triangle(*lined("a"), lined(b, "c,2,3")) for b in ("b,1", "b,1,0")]
    [True, False]
    """
    return (
        row.filled == 1
        and len(below) > 1
        and all(is_word(other.cell(0)) for other in below)
        and all(extent_of(other) == width for width, other in enumerate(below, 2))
        and not any(is_word(cell) for other in below for cell in other.cells[1:])
    )


def _is_empty_first_row(row: Row, below: list[Row]) -> bool:
    """Whether a lone label starts a matrix, as a node with no edges out.

    >>> [_is_empty_first_row(*lined(line), lined("b,1,")) for line in ("a,,", "Trade")]
    [True, False]
    """
    return row.width == len(below) + 2 and not any(is_word(other.cell(1)) for other in below)


def _heads_one_node(row: Row, below: list[Row]) -> bool:
    """
    >>> [_heads_one_node(*lined(line), lined("a,1")) for line in (",a", "Trade")]
    [True, False]
    """
    return len(below) == 1 and below[0].cell(0) in row.cells


def note_count(table: Table, rows: list[Row]) -> int:
    """How many rows at the end are notes, such as a source."""
    header = set(rows[0].cells)
    is_pairs = common_width(rows) <= 3 and any(is_word(row.cell(1)) for row in rows[1:4])
    for count in range(min(len(rows) - 1, _MOST_NOTES), 0, -1):
        notes = rows[-count:]
        last = rows[-count - 1]
        is_single_spaced = rows[1].line == rows[0].line + 1
        is_set_apart = is_single_spaced and notes[0].line > last.last_line + 1
        leaves_only_a_header = count == len(rows) - 1 and count > 1
        if table.spaced and not is_set_apart and leaves_only_a_header:
            continue  # These are the rows, whose names have spaces.
        sample = rows[: min(len(rows) - count, SAMPLE_ROWS)]
        others = (row for row in notes if not _is_note(table, row, header, is_set_apart, is_pairs))
        if not all(_is_note_of_several_cells(row, sample) for row in others):
            continue
        if not any(_is_an_edge(table, row, sample) for row in notes):
            return count
    return 0


def _is_note(table: Table, row: Row, header: set[str], is_set_apart: bool, is_pairs: bool) -> bool:
    """
    >>> [_is_note(tabled(), row, set(), False, True) for row in lined("Source: ours,", "Ann,")]
    [True, False]
    """
    first = next((cell for cell in row.cells if cell), "")
    if not is_word(first) or first in header:
        return False
    if table.spaced:
        is_sentence = row.width > 3 and are_most(map(is_word, row.cells))
        return (is_sentence and (is_set_apart or not is_pairs)) or first.endswith(":")
    return row.filled == 1 and (is_set_apart or ": " in first)


def _is_note_of_several_cells(row: Row, above: list[Row]) -> bool:
    """Whether a line such as ``Source: the yearbook, 2020`` was split at its own comma.

    >>> above = lined("a,b,2", "b,c,3")
    >>> rows = lined("Source: ours,2020,", "Source: Code,c,", "Alien: Covenant,d,")
    >>> [_is_note_of_several_cells(row, above) for row in rows]
    [True, False, False]
    """
    names = {cell for other in above for cell in other.cells[:2] if cell}
    is_labelled = _NOTE_LABEL.match(row.cell(0)) and not any(map(_NOTE_LABEL.match, names))
    return bool(is_labelled) and names.isdisjoint(row.cells[:2])
