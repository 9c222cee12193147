"""Whether a table is a matrix, and if so on which sides its labels stand."""

from typing import NamedTuple

from linkgraph.formats.tables.cells import is_count, is_word, readings
from linkgraph.formats.tables.framing import common_width
from linkgraph.formats.tables.table import Row, Table


class Sides(NamedTuple):
    rows: bool
    columns: bool


SIDES = {
    "none": Sides(False, False),
    "rows": Sides(True, False),
    "columns": Sides(False, True),
    "both": Sides(True, True),
}
_SAMPLE_ROWS = 200


def labelled_sides(table: Table) -> Sides:
    if table.file.options.labels:
        return SIDES[table.file.options.labels]
    first, *below = table.rows
    corner, header = first.cell(0), first.cells[1:]
    stubs = [row.cell(0) for row in below]
    if not below:
        return Sides(is_word(corner) and first.width == 2, False)

    has_header = _mostly_words(header) or (is_word(corner) and not _mostly_words(stubs))
    if not has_header and any(map(is_word, header)):
        has_header = len(set(header)) == len(header) and set(header) <= set(stubs)
    width = common_width(below)
    one_short = first.width == width - 1 == len(below) and all(first.cells)
    if one_short and (has_header or sorted(first.cells) == sorted(stubs)):
        return SIDES["both"]
    if has_header:
        if not corner or _mostly_words(stubs) or set(header) == set(stubs):
            return SIDES["both"]
        if is_word(corner) and not _mostly_words(header) and not _are_ids(header):
            return SIDES["none"]  # A stray word in the first cell; the error will name it.
        return Sides(width == len(below) + 1 and _are_ids(stubs), True)
    if _mostly_words([corner, *stubs]):
        return Sides(True, not corner or set(header) == set(stubs))
    return _numbered_sides(table, header, stubs)


def _numbered_sides(table: Table, header: list[str], stubs: list[str]) -> Sides:
    """Labels that are numbers look like weights, so the shape and the values must tell."""
    first, *below = table.rows
    corner, width = first.cell(0), common_width(table.rows)
    if _are_ids(header) and _are_ids(stubs) and len(header) == width - 1:
        if not corner and _is_numbered_on_both_sides(table, header, stubs):
            return SIDES["both"]
        is_binary = len(stubs) > 2 and _is_binary(below, 1)
        if corner == "0" and header == stubs and _are_consecutive(header) and is_binary:
            raise _unclear(table)
    if len(below) == width and _is_numbering(first.cells, below, 0):
        return SIDES["columns"]
    if len(table.rows) == width - 1 and _is_numbering([corner, *stubs], table.rows, 1):
        return SIDES["rows"]
    return SIDES["none"]


def _is_numbered_on_both_sides(table: Table, header: list[str], stubs: list[str]) -> bool:
    """Whether an empty first cell is the corner of the labels, not part of an empty diagonal."""
    below = table.rows[1:]
    if any(row.rest or row.cell(number) for number, row in enumerate(below, 1)):
        return True
    if set(header) != set(stubs) or len(stubs) < 2:
        return len(header) != len(stubs)
    if _are_consecutive(header) or _is_binary(below, 1):
        return True
    ids = [int(cell) for cell in header]
    weights = [
        value for row in below for cell in row.cells[1:] for value in readings(cell).values()
    ]
    if ids == sorted(ids) and not any(weight >= ids[0] for weight in weights):
        raise _unclear(table)
    return False


def _unclear(table: Table) -> Exception:
    return table.error(
        "the first row and column could be labels or weights; say --labels both or --labels none",
        table.rows[0],
    )


def _is_numbering(ids: list[str], body: list[Row], start: int) -> bool:
    if len(ids) < 2 or not _are_ids(ids):
        return False
    if len(ids) + start > 3:
        return _are_consecutive(ids) or (_is_binary(body, start) and not set(ids) <= {"0", "1"})
    # Two or three columns may as well be a list of edges.
    diagonal = {row.cell(number) for number, row in enumerate(body, start)}
    return _are_consecutive(ids) and (_is_binary(body, start) or diagonal <= {"0", "0.0"})


def _mostly_words(cells: list[str]) -> bool:
    sample = [cell for cell in cells[:_SAMPLE_ROWS] if cell]
    words = sum(map(is_word, sample))
    return 2 * words > len(sample)


def _are_ids(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_count, cells)) and len(set(cells)) == len(cells)


def _are_consecutive(ids: list[str]) -> bool:
    return ids[0] in ("0", "1") and ids == [str(int(ids[0]) + step) for step in range(len(ids))]


def _is_binary(rows: list[Row], start: int) -> bool:
    cells = {cell for row in rows[:_SAMPLE_ROWS] for cell in row.cells[start:]}
    return cells <= {"", "0", "1", "0.0", "1.0"}


def is_matrix(table: Table) -> bool:
    """Whether a table is meant as a matrix, sound or not, rather than as a list of edges."""
    first, *below = rows = table.rows[:_SAMPLE_ROWS]
    widths = [row.width for row in rows]
    if max(widths) > 3:
        return common_width(rows) > 3 or len(rows) <= max(widths) + 1
    if max(widths) == 1:
        return len(rows) == 1 or not any(row.has_words for row in rows)
    if _mostly_words([row.cell(1) for row in below or rows]):
        return False
    sides = labelled_sides(table)
    height, width = len(rows) - sides.columns, max(widths[sides.columns :] or [0]) - sides.rows
    is_triangle = sorted(widths[sides.columns :]) == list(range(min(widths), max(widths) + 1))
    if sides.rows and sides.columns and not first.cell(0):
        return True
    if height == width or (is_triangle and len(rows) > 1 and min(widths) == 1):
        return True
    # Among the nodes 0 and 1 alone, three columns are a matrix that has lost or gained a row.
    return max(widths) == 3 and len(rows) > 1 and _is_binary(rows[sides.columns :], sides.rows)
