"""Whether a table of edges has a header, and which of its columns is what."""

import re
from dataclasses import dataclass
from itertools import combinations

from linkgraph.formats.building import SPARE_WEIGHT
from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import (
    are_most,
    are_numbers,
    is_count,
    is_word,
    mostly_words,
    values_by_mark,
)
from linkgraph.formats.tables.table import Likelihood, Row, Table, column_of, common_width
from linkgraph.formats.tables.trimming import size_or_edge
from linkgraph.messages import option
from linkgraph.text import listed, shorten

FEW_ROWS = 3
_LIKELY_COLUMNS = 8
_WIDEST_FRAME = 4


@dataclass(frozen=True)
class EdgeLayout:
    header: Row | None
    source: int
    target: int
    weight: int | None
    attributes: dict[int, str]
    """The key of each other column."""
    width: int
    is_header_in_doubt: bool


def edge_layout(table: Table) -> EdgeLayout:
    likelihood = _header_likelihood(table)
    header = table.rows[0] if likelihood in (Likelihood.SURE, Likelihood.LIKELY) else None
    body = table.sample[1:] if header else table.sample
    if not body:
        raise table.error(
            f"there is a header and no edge; add edges, or say {option('labels', 'none')}", header
        )
    width = _width(table, header)
    source, target = _ends(table, header, body, width)
    others = [column for column in range(width) if column not in (source, target)]
    candidates = others
    if header is None and table.file.options.weight_column is None:
        # With no heading to say otherwise, what comes before the ends is a row's number or time.
        candidates = [column for column in others if column > min(source, target)]
    weight = _weight(table, header, body, candidates, width)
    attributes = _attribute_keys(header, body, [column for column in others if column != weight])
    is_in_doubt = likelihood in (Likelihood.LIKELY, Likelihood.POSSIBLE)
    layout = EdgeLayout(header, source, target, weight, attributes, width, is_in_doubt)
    _refuse_other_tables(table, layout, body)
    return layout


def _width(table: Table, header: Row | None) -> int:
    """Unless a header names just the two ends, a weight may follow them."""
    if header is None:
        return max(common_width(table.rows), 3)
    return max(header.width, 2 if named_ends(table) else 3)


def _header_likelihood(table: Table) -> Likelihood | None:
    """That the first row heads the columns. None if it is plainly an edge.

    >>> tops = "Employee,Manager", "pupil,pal", "Cy,Ann"
    >>> [getattr(_header_likelihood(tabled(top, "Ann,Bob")), "name", None) for top in tops]
    ['SURE', 'POSSIBLE', None]
    """
    options = table.file.options
    if options.labels:
        return None if options.labels == "none" else Likelihood.SURE
    first, below = _first_and_others(table)
    wanted = [options.source_column, options.target_column, options.weight_column]
    is_named = any(
        _column_called(name, first) is not None for name in wanted if name and is_word(name)
    )
    if table.has_header or is_named or named_ends(table):
        return Likelihood.SURE
    if not below:
        return None
    names = {cell for row in below for cell in row.cells[:2]}
    if _could_be_counts(table, names):
        raise size_or_edge(table)
    if _heads_numbers(first, below, 2):
        return Likelihood.SURE
    if not names.isdisjoint(first.cells[:2]):
        return None
    stem = headings.paired_stem(first.cells)
    if stem is not None:
        if not stem or not any(name.lower().startswith(stem) for name in names):
            return Likelihood.SURE
    elif headings.are_roles(first.cells[:2]) and not any(map(headings.is_role, names)):
        return Likelihood.SURE
    elif _stands_out(first, below, names):
        is_small = len(below) < 3 * FEW_ROWS and first.width < 4
        return Likelihood.LIKELY if is_small else Likelihood.SURE
    return Likelihood.POSSIBLE if _has_words_of_its_own(table) else None


def _stands_out(first: Row, below: list[Row], names: set[str]) -> bool:
    """Whether a row counts the columns, or is words where the names are numbers or have a sign.

    >>> names = {"p1", "p2", "q/3", "r@4"}
    >>> [_stands_out(*lined("Pupil,Pal"), [], each) for each in (names, names | {"Bob"})]
    [True, False]
    """
    if first.cells == list(map(str, range(first.width))) and all(map(is_word, names)):
        return True
    sign = re.compile(r"[\d@/.]")
    have_signs = len(names) > FEW_ROWS and all(map(sign.search, names))
    if have_signs and not any(map(sign.search, first.cells[:2])):
        return True
    return _heads_numbers(first, below, 0)


def _has_words_of_its_own(table: Table) -> bool:
    """Whether the first row is two words that no other row has.

    >>> [_has_words_of_its_own(tabled(top, "ann,bob")) for top in ("pupil,pal", "cy,ann")]
    [True, False]
    """
    first, *below = table.rows
    words = first.cells[:2]
    if table.file.shape and table.spaced:
        return False
    if len(words) < 2 or not all(map(is_word, words)) or are_numbers(first.cells[2:]):
        return False
    is_used = any(word in row.cells for row in below for word in words)
    return not is_used and not any(word in bulk.text for bulk in table.bulk for word in words)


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
    is_sure = is_usual and not table.spaced and (ends[0] == 0 or _has_index(first, below))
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


def _has_index(header: Row, body: list[Row]) -> bool:
    """Whether the first column only numbers the rows, as pandas and R write it.

    >>> body = [Row(2, ["0", "a", "b"]), Row(3, ["1", "b", "c"])]
    >>> _has_index(Row(1, ["", "x", "y"]), body), _has_index(Row(1, ["x", "y", "z"]), body)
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
    if header.width > _WIDEST_FRAME or not body or not _has_index(header, body):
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


def _heads_numbers(first: Row, below: list[Row], start: int) -> bool:
    """Whether a row of words stands over a column of numbers, from the column `start` on.

    >>> below = [Row(2, ["a", "b", "2"])]
    >>> _heads_numbers(Row(1, ["x", "y", "km"]), below, 2), _heads_numbers(below[0], below, 0)
    (True, False)
    """
    if not all(is_word(cell) for cell in first.cells[:2] if cell):
        return False
    for column in range(start, min(first.width, _LIKELY_COLUMNS)):
        if is_word(first.cells[column]) and are_numbers(column_of(below, column)):
            return True
    return False


def _column_called(name: str, header: Row | None) -> int | None:
    cells = header.cells if header else []
    if name in cells:
        return cells.index(name)
    folded = [cell.casefold() for cell in cells]
    if name.casefold() in folded:
        return folded.index(name.casefold())
    return None


def chosen_column(table: Table, header: Row | None, width: int, keyword: str, name: str) -> int:
    column = _column_called(name, header)
    if column is not None:
        return column
    if is_count(name):
        column = int(name) - table.margin - 1
        if column in range(width):
            return column
    choices = f"a number from {table.margin + 1} to {table.margin + width}"
    if header:
        choices = f"one of {listed([cell for cell in header.cells if cell], 20)}"
    raise table.error(f"there is no column {shorten(name, 40)!r}; give {option(keyword)} {choices}")


def share_names(body: list[Row], one: int, other: int) -> bool:
    return not (set(column_of(body, one)) - {""}).isdisjoint(column_of(body, other))


def _likely_ends(header: Row | None, body: list[Row]) -> tuple[int, int]:
    """The first two columns; or if they share no name, the first two of words that do.

    >>> body = [Row(2, ["2020", "a", "b"]), Row(3, ["2021", "b", "c"])]
    >>> _likely_ends(Row(1, ["year", "seller", "buyer"]), body)
    (1, 2)
    """
    start = 1 if header and _has_index(header, body) else 0
    if share_names(body, start, start + 1):
        return start, start + 1
    columns = range(start, min((header or body[0]).width, _LIKELY_COLUMNS))
    wordy = [column for column in columns if mostly_words(column_of(body, column))]
    sharing = (pair for pair in combinations(wordy, 2) if share_names(body, *pair))
    return next(sharing, (start, start + 1))


def _ends(table: Table, header: Row | None, body: list[Row], width: int) -> tuple[int, int]:
    starts_with_numbers = all(map(is_count, column_of(body, 0)))
    ends = _likely_ends(header, body) if header or starts_with_numbers else (0, 1)
    named = None if header is None else named_ends(table)
    if header is not None and named:
        # "start" and "end" are often the times of an edge between the columns before them.
        are_times = headings.is_no_weight(header.cells[named[0]]) and max(ends) < min(named)
        if not (are_times and share_names(body, *ends)):
            ends = named

    def chosen(keyword: str, name: str | None) -> int | None:
        return None if name is None else chosen_column(table, header, width, keyword, str(name))

    source = chosen("source_column", table.file.options.source_column)
    target = chosen("target_column", table.file.options.target_column)
    if source is None:
        source = ends[0] if ends[0] != target else ends[1]
    if target is None:
        target = ends[1] if ends[1] != source else ends[0]
    if source == target:
        raise table.error(
            f"{option('source_column')} and {option('target_column')} are one column; name two"
        )
    return source, target


def _weight(
    table: Table, header: Row | None, body: list[Row], others: list[int], width: int
) -> int | None:
    """A column whose heading says so, or else the first of numbers."""
    wanted = table.file.options.weight_column
    if wanted == "none" and _column_called(wanted, header) is None:
        return None
    if wanted is not None:
        column = chosen_column(table, header, width, "weight_column", str(wanted))
        if column not in others:
            raise table.error(
                f"{wanted!r} is an end of the edges; give {option('weight_column')} another"
            )
        return column

    # A column that chooses the relation may well hold numbers, such as years.
    choosing = [one.partition("=")[0].strip() for one in table.file.options.relation]
    others = [at for at in others if at not in (_column_called(name, header) for name in choosing)]

    def has_numbers(column: int) -> bool:
        cells = column_of(body, column)
        return any(cells) and not mostly_words(cells)

    if header is None:
        for column in others:
            is_blank_so_far = not any(column_of(body, column))
            if is_blank_so_far or has_numbers(column):
                return column
        return None
    for column in headings.weight_columns(header.cells):
        is_called_so = headings.is_called_weight(header.cells[column])
        if column in others and (is_called_so or not mostly_words(column_of(body, column))):
            return column
    if headings.are_of_links(header.cells):
        return None
    is_third = [column for column in others if column == 2 and not header.cell(column)]
    named = [column for column in others if not headings.is_no_weight(header.cell(column))]
    return next(filter(has_numbers, is_third + named), None)


def _attribute_keys(header: Row | None, body: list[Row], columns: list[int]) -> dict[int, str]:
    keys: dict[str, int] = {}
    for column in columns:
        if column == 0 and header and _has_index(header, body):
            continue
        key = header.cell(column) if header else ""
        if not key and "label" not in keys:
            key = "label"
        if key == "weight":
            key = SPARE_WEIGHT
        if not key or key in keys:
            key = f"{key or 'column'} {column + 1}"
        keys[key] = column
    return {column: key for key, column in keys.items()}


def is_guessed(table: Table) -> bool:
    """Whether nothing but the cells says that these are edges, and between which columns."""
    options = table.file.options
    is_told = options.names_an_end or options.input_format == "edges"
    return not is_told and not named_ends(table)


def _refuse_other_tables(table: Table, layout: EdgeLayout, body: list[Row]) -> None:
    options = table.file.options
    is_told = options.delimiter or options.names_an_end
    if table.spaced and not layout.header and not is_told:
        wordy = [row for row in body if any(map(is_word, row.cells[2:]))]
        if wordy and (len(wordy) < len(body) or layout.width > 3):
            raise table.error(
                "this line has more than two names; put a name that has spaces in quotes, or say "
                f"{option('input_format', 'adjlist')} for a node and its neighbours, "
                f"{option('delimiter', 'space')} for an edge and its label, or which two are the "
                f"ends with {option('source_column')} and {option('target_column')}",
                wordy[0],
            )
    if not is_guessed(table) or table.file.shape or share_names(body, layout.source, layout.target):
        return
    if all(row.filled < 2 for row in table.sample):
        raise table.error(
            "this seems to be a list of names, with no edges; write two names to a line, "
            f"or name the file's format with {option('input_format')}"
        )
    if layout.header and headings.are_of_nodes(layout.header.cells):
        raise table.error(
            f"this seems to be a table of nodes; give it as {option('nodes')}, beside its table "
            f"of edges, or name two of its columns with {option('source_column')} and "
            f"{option('target_column')}"
        )
    if any(_are_fractions(column_of(body, end)) for end in (layout.source, layout.target)):
        raise table.error(
            "this seems to be a table of measurements, and no matrix or list of edges; "
            "if two of its columns are nodes, "
            f"name them with {option('source_column')} and {option('target_column')}"
        )


def _are_fractions(cells: list[str]) -> bool:
    """
    >>> _are_fractions(["5.1", "4.9", "5"]), _are_fractions(["1.0", "2.0", "a"])
    (True, False)
    """
    values = [next(iter(values_by_mark(cell).values()), 0) for cell in cells]
    return are_most(0 < value % 1 < 1 for value in values)
