"""Whether a table of edges starts with a header."""

import re

from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import are_numbers, is_count, is_word
from linkgraph.formats.tables.size_line import size_or_edge
from linkgraph.formats.tables.table import Row, Table, column_of

FEW_ROWS = 3
LIKELY_COLUMNS = 8
_WIDEST_FRAME = 4


def named_ends(table: Table) -> tuple[int, int] | None:
    """The columns that a header such as ``Source,Target,Weight`` names, if there is one."""
    first, below = _first_and_others(table)
    ends = headings.end_columns(first.cells)
    if table.file.options.labels in ("none", "both"):
        return None
    if ends is None:
        return (1, 2) if _is_frame_of_pairs(first, below) else None
    if table.has_header:
        return ends
    if table.spaced and not all(is_word(cell) for cell in first.cells if cell):
        return None
    # "start" and "end" may as well be nodes, of a matrix or of the first edge.
    is_usual = headings.keys_of([first.cells[end] for end in ends]) == ["source", "target"]
    is_sure = is_usual and not table.spaced and (ends[0] == 0 or has_index(first, below))
    if is_sure:
        return ends
    names = {row.cell(column) for row in below for column in (0, *ends)}
    are_nodes = any(first.cells[end] in names for end in ends)
    return None if are_nodes else ends


def _first_and_others(table: Table) -> tuple[Row, list[Row]]:
    """A header that comes again, where two files were joined, does not make its words nodes."""
    first, *below = table.sample
    if not all(map(is_word, first.cells[:2])):
        return first, below
    words = list(map(str.casefold, first.cells))
    return first, [row for row in below if list(map(str.casefold, row.cells)) != words] or below


def has_index(header: Row, body: list[Row]) -> bool:
    """Whether the first column only numbers the rows, as pandas and R write it.

    >>> body = [Row(2, ["0", "a", "b"]), Row(3, ["1", "b", "c"])]
    >>> has_index(Row(1, ["", "x", "y"]), body), has_index(Row(1, ["x", "y", "z"]), body)
    (True, False)
    """
    is_unnamed = headings.keys_of(header.cells[:1]) in ([""], ["index"], ["unnamed0"])
    numbers = column_of(body, 0)
    are_distinct = len(set(numbers)) == len(numbers)
    return is_unnamed and header.width > 2 and all(map(is_count, numbers)) and are_distinct


def has_indexed_pairs(header: Row, body: list[Row]) -> bool:
    """Whether numbered rows go on with two columns of nodes, and are too many for a matrix.

    >>> header = Row(1, ["", "x", "y"])
    >>> [has_indexed_pairs(header, lined("0,1,0", "1,0,1", row)) for row in ("2,1,2", "2,1,1")]
    [True, False]
    """
    if header.width > _WIDEST_FRAME or not body or not has_index(header, body):
        return False
    sources, targets = set(column_of(body, 1)), set(column_of(body, 2))
    names = sources | targets
    if all(map(is_word, names)):
        return True
    is_square = not header.cell(0) and len(body) < header.width
    are_nodes = all(map(is_count, names)) and not names <= {"0", "1"}
    return are_nodes and not is_square and not sources.isdisjoint(targets)


def _is_frame_of_pairs(header: Row, body: list[Row]) -> bool:
    """
    >>> body = lined("1,a,b", "2,b,c")
    >>> [_is_frame_of_pairs(*lined(top), body) for top in (",V1,V2", "V0,V1,V2")]
    [True, False]
    """
    are_ends = headings.are_stock(header.cells[1:]) or headings.are_roles(header.cells[1:3])
    return are_ends and has_indexed_pairs(header, body)


def starts_with_header(table: Table) -> bool:
    """Whether the first row heads the columns, though not as their two ends.

    >>> [starts_with_header(tabled(top, "Ann,Bob")) for top in ("Employee,Manager", "Cy,Ann")]
    [True, False]
    """
    options = table.file.options
    if options.labels:
        return options.labels != "none"
    first, below = _first_and_others(table)
    wanted = [options.source_column, options.target_column, options.weight_column]
    words = [name for name in wanted if name and is_word(name)]
    if table.has_header or any(column_called(word, first) is not None for word in words):
        return True
    if not below:
        return False
    names = {cell for row in below for cell in row.cells[:2]}
    if _could_be_counts(table, names):
        raise size_or_edge(table)
    if heads_numbers(first, below, 2):
        return True
    if not names.isdisjoint(first.cells[:2]):
        return False
    stem = headings.paired_stem(first.cells)
    if stem is not None:
        return not stem or not any(name.lower().startswith(stem) for name in names)
    is_numbering = first.cells == list(map(str, range(first.width))) and all(map(is_word, names))
    if is_numbering or heads_numbers(first, below, 0) or _stands_out(first.cells[:2], names):
        return True
    return headings.are_roles(first.cells[:2]) and not any(map(headings.is_role, names))


def _could_be_counts(table: Table, names: set[str]) -> bool:
    """Whether the first line could give the numbers of nodes and edges, as in a contest's input.

    >>> [_could_be_counts(tabled(top, "1,2", "2,3"), {"1", "2", "3"}) for top in ("3,2", "3,1")]
    [True, False]
    """
    first = table.rows[0]
    if first.width != 2 or not all(map(is_count, [*first.cells, *names])):
        return False
    size, count = map(int, first.cells)
    last_node = max(map(int, names))
    return count == table.height - 1 and last_node in (size - 1, size)


def heads_numbers(first: Row, below: list[Row], start: int) -> bool:
    """Whether a row of words stands over a column of numbers, from the column `start` on.

    >>> below = [Row(2, ["a", "b", "2"])]
    >>> heads_numbers(Row(1, ["x", "y", "km"]), below, 2), heads_numbers(below[0], below, 0)
    (True, False)
    """
    if not all(is_word(cell) for cell in first.cells[:2] if cell):
        return False
    for column in range(start, min(first.width, LIKELY_COLUMNS)):
        if is_word(first.cells[column]) and are_numbers(column_of(below, column)):
            return True
    return False


def _stands_out(words: list[str], names: set[str]) -> bool:
    """Whether all the names have a digit or a sign that these words lack.

    >>> names = {"p1", "p2", "q/3", "r@4"}
    >>> _stands_out(["Pupil", "Pal"], names), _stands_out(["Pupil", "Pal"], names | {"Bob"})
    (True, False)
    """
    mark = re.compile(r"[\d@/.]")
    return (
        len(names) > FEW_ROWS and all(map(mark.search, names)) and not any(map(mark.search, words))
    )


def column_called(name: str, header: Row | None) -> int | None:
    cells = header.cells if header else []
    if name in cells:
        return cells.index(name)
    folded = [cell.casefold() for cell in cells]
    if name.casefold() in folded:
        return folded.index(name.casefold())
    return None
