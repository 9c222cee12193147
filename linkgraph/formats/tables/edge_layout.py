"""In a table of edges: whether there is a header, and which column is what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from linkgraph.formats.building import SPARE_WEIGHT
from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import are_numbers, is_count, is_word, mostly_words, readings
from linkgraph.formats.tables.framing import common_width, size_or_edge
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.text import listed, shorten

_FEW_ROWS = 3
_LIKELY_COLUMNS = 8


@dataclass(frozen=True)
class EdgeLayout:
    header: Row | None
    source: int
    target: int
    weight: int | None
    attributes: dict[int, str]
    """The key of each other column."""
    width: int


def named_ends(table: Table) -> tuple[int, int] | None:
    """The columns that a header such as ``Source,Target,Weight`` names, if there is one."""
    first, *below = table.sample
    ends = headings.end_columns(first.cells)
    if ends is None or table.file.options.labels in ("none", "both"):
        return None
    if table.has_header:
        return ends
    if table.spaced and not all(map(is_word, first.cells)):
        return None
    # "start" and "end" may as well be nodes, of a matrix or of the first edge.
    is_usual = headings.keys_of([first.cells[end] for end in ends]) == ["source", "target"]
    is_sure = is_usual and not table.spaced and (ends[0] == 0 or _has_index(first, below))
    names = {row.cell(column) for row in below for column in (0, *ends)}
    return ends if is_sure or names.isdisjoint(first.cells[end] for end in ends) else None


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


def _has_header(table: Table) -> bool:
    options = table.file.options
    if options.labels:
        return options.labels != "none"
    first, *below = table.sample
    wanted = [options.source_column, options.target_column, options.weight_column]
    if table.has_header or any(
        name and is_word(name) and _column_called(name, first) is not None for name in wanted
    ):
        return True
    if not below:
        return False
    names = {cell for row in below for cell in row.cells[:2]}
    if _could_be_counts(table, names):
        raise size_or_edge(table)
    if _heads_numbers(first, below, 2):
        return True
    if not names.isdisjoint(first.cells[:2]):
        return False
    if (stem := headings.paired_stem(first.cells)) is not None:
        return not stem or not any(name.lower().startswith(stem) for name in names)
    is_numbering = first.cells == list(map(str, range(first.width))) and all(map(is_word, names))
    return (
        is_numbering
        or _heads_numbers(first, below, 0)
        or _stands_out(first.cells[:2], names)
        or (
            headings.are_roles(first.cells[:2])
            and not any(headings.are_roles([n, n]) for n in names)
        )
    )


def _could_be_counts(table: Table, names: set[str]) -> bool:
    """Whether the first line could give the numbers of nodes and edges, as in a contest's input."""
    first = table.rows[0]
    if first.width != 2 or not all(map(is_count, [*first.cells, *names])):
        return False
    size, count = map(int, first.cells)
    return count == table.height - 1 and size - 1 <= max(map(int, names)) <= size


def _heads_numbers(first: Row, below: list[Row], start: int) -> bool:
    """Whether a row of words stands over a column of numbers, from the column `start` on.

    >>> below = [Row(2, ["a", "b", "2"])]
    >>> _heads_numbers(Row(1, ["x", "y", "km"]), below, 2), _heads_numbers(below[0], below, 0)
    (True, False)
    """
    is_wordy = all(is_word(cell) for cell in first.cells[:2] if cell)
    columns = range(start, min(first.width, _LIKELY_COLUMNS))
    return is_wordy and any(
        is_word(first.cells[column]) and are_numbers(column_of(below, column)) for column in columns
    )


def _stands_out(words: list[str], names: set[str]) -> bool:
    """Whether all the names have a digit or a sign that these words lack.

    >>> names = {"p1", "p2", "q/3", "r@4"}
    >>> _stands_out(["Pupil", "Pal"], names), _stands_out(["Pupil", "Pal"], names | {"Bob"})
    (True, False)
    """
    mark = re.compile(r"[\d@/.]")
    return (
        len(names) > _FEW_ROWS and all(map(mark.search, names)) and not any(map(mark.search, words))
    )


def _column_called(name: str, header: Row | None) -> int | None:
    cells = header.cells if header else []
    for spelt in (str, str.casefold):
        if spelt(name) in (known := list(map(spelt, cells))):
            return known.index(spelt(name))
    return None


def _chosen(table: Table, header: Row | None, width: int, flag: str, name: str) -> int:
    if (column := _column_called(name, header)) is not None:
        return column
    if is_count(name) and 0 < int(name) - table.margin <= width:
        return int(name) - table.margin - 1
    choices = f"a number from {table.margin + 1} to {table.margin + width}"
    if header:
        choices = f"one of {listed([cell for cell in header.cells if cell], 20)}"
    raise table.error(f"there is no column {shorten(name, 40)!r}; give {flag} {choices}")


def _share_names(body: list[Row], one: int, other: int) -> bool:
    return not (set(column_of(body, one)) - {""}).isdisjoint(column_of(body, other))


def _likely_ends(header: Row, body: list[Row]) -> tuple[int, int]:
    """The first two columns; or if they share no name, the first two of words that do.

    >>> body = [Row(2, ["2020", "a", "b"]), Row(3, ["2021", "b", "c"])]
    >>> _likely_ends(Row(1, ["year", "seller", "buyer"]), body)
    (1, 2)
    """
    start = 1 if _has_index(header, body) else 0
    if _share_names(body, start, start + 1):
        return start, start + 1
    columns = range(start, min(header.width, _LIKELY_COLUMNS))
    wordy = [column for column in columns if mostly_words(column_of(body, column))]
    sharing = (pair for pair in combinations(wordy, 2) if _share_names(body, *pair))
    return next(sharing, (start, start + 1))


def _ends(table: Table, header: Row | None, body: list[Row], width: int) -> tuple[int, int]:
    ends = (0, 1)
    if header is not None:
        ends, named = _likely_ends(header, body), named_ends(table)
        # "start" and "end" are often the times of an edge between the columns before them.
        is_time = named and headings.is_no_weight(header.cells[named[0]]) and max(ends) < min(named)
        if named and not (is_time and _share_names(body, *ends)):
            ends = named
    options = table.file.options
    source, target = (
        None if name is None else _chosen(table, header, width, flag, str(name))
        for flag, name in (
            ("--source-column", options.source_column),
            ("--target-column", options.target_column),
        )
    )
    if source is None:
        source = ends[0] if ends[0] != target else ends[1]
    if target is None:
        target = ends[1] if ends[1] != source else ends[0]
    if source == target:
        raise table.error("--source-column and --target-column are one column; name two")
    return source, target


def _weight(
    table: Table, header: Row | None, body: list[Row], others: list[int], width: int
) -> int | None:
    """A column whose heading says so, or else the first of numbers."""
    wanted = table.file.options.weight_column
    if wanted == "none" and _column_called(wanted, header) is None:
        return None
    if wanted is not None:
        column = _chosen(table, header, width, "--weight-column", str(wanted))
        if column not in others:
            raise table.error(f"{wanted!r} is an end of the edges; give --weight-column another")
        return column

    def has_numbers(column: int) -> bool:
        cells = column_of(body, column)
        return any(cells) and not mostly_words(cells)

    if header is None:
        # Its first cell may be far down.
        return next((c for c in others if has_numbers(c) or not any(column_of(body, c))), None)
    for column in headings.weight_columns(header.cells):
        is_called_so = headings.is_called_weight(header.cells[column])
        if column in others and (is_called_so or not mostly_words(column_of(body, column))):
            return column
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
        key = SPARE_WEIGHT if key == "weight" else key
        keys[key if key and key not in keys else f"{key or 'column'} {column + 1}"] = column
    return {column: key for key, column in keys.items()}


def edge_layout(table: Table) -> EdgeLayout:
    header = table.rows[0] if named_ends(table) or _has_header(table) else None
    body = table.sample[1:] if header else table.sample
    if not body:
        raise table.error("there is a header and no edge; add edges, or say --labels none", header)
    width = max(common_width(table.rows), 3) if header is None else max(header.width, 2)
    if header and header.width < 3 and not named_ends(table):
        width = 3
    source, target = _ends(table, header, body, width)
    others = [column for column in range(width) if column not in (source, target)]
    weight = _weight(table, header, body, others, width)
    attributes = _attribute_keys(header, body, [column for column in others if column != weight])
    layout = EdgeLayout(header, source, target, weight, attributes, width)
    _refuse_other_tables(table, layout, body)
    return layout


def _is_guessed(table: Table) -> bool:
    """Whether nothing but the cells says that these are edges, and between which columns."""
    options = table.file.options
    is_told = options.source_column or options.target_column or options.input_format == "edges"
    return not is_told and not named_ends(table)


def _refuse_other_tables(table: Table, layout: EdgeLayout, body: list[Row]) -> None:
    if table.spaced and not layout.header and table.file.options.delimiter is None:
        wordy = [row for row in body if any(map(is_word, row.cells[2:]))]
        if wordy and (len(wordy) < len(body) or layout.width > 3):
            raise table.error(
                "this line has more than two names; put a name that has spaces in quotes, or say "
                "--input-format adjlist for a node and its neighbours, "
                "or --delimiter space for an edge and its label",
                wordy[0],
            )
    if (
        not _is_guessed(table)
        or table.file.shape
        or _share_names(body, layout.source, layout.target)
    ):
        return
    if all(row.filled < 2 for row in table.sample):
        raise table.error(
            "this seems to be a list of names, with no edges; write two names to a line, "
            "or name the file's format with --input-format"
        )
    if any(_are_fractions(column_of(body, end)) for end in (layout.source, layout.target)):
        raise table.error(
            "this seems to be a table of measurements, and no matrix or list of edges; "
            "if two of its columns are nodes, name them with --source-column and --target-column"
        )


def _are_fractions(cells: list[str]) -> bool:
    """
    >>> _are_fractions(["5.1", "4.9", "5"]), _are_fractions(["1.0", "2.0", "a"])
    (True, False)
    """
    values = [next(iter(readings(cell).values()), 0) for cell in cells]
    return 2 * sum(0 < value % 1 < 1 for value in values) > len(cells)


def edge_evidence(table: Table, layout: EdgeLayout) -> Iterator[str]:
    header = layout.header
    if header is None:
        yield "an edge list with no header"
    elif table.has_header and not header.line:
        yield "edges as a textbook writes them"
        return
    elif named_ends(table) == (layout.source, layout.target):
        yield "an edge list with a header"
    else:
        source, target = (_title(table, header, end) for end in (layout.source, layout.target))
        yield f"an edge list from {source} to {target}"
        if not table.file.options.labels and not table.has_header:
            yield f"line {header.line} is its header (--labels none makes it an edge)"
    weight = layout.weight
    if weight is None or table.file.options.weight_column or not any(column_of(table.rows, weight)):
        return
    if not (header and headings.is_called_weight(header.cell(weight))):
        yield f"weights from {_title(table, header, weight)} (see --weight-column)"


def _title(table: Table, header: Row | None, column: int) -> str:
    heading = header.cell(column) if header else ""
    return repr(shorten(heading, 40)) if heading else f"column {table.margin + column + 1}"


def edge_doubts(table: Table, layout: EdgeLayout) -> Iterator[str]:
    options, (first, *below) = table.file.options, table.sample
    if not options.labels and not table.has_header and below:
        if layout.header is None and _may_be_header(table):
            yield f"took line {first.line} for an edge; --labels columns skips line {first.line}"
        elif layout.header is not None and _may_be_an_edge(table):
            yield f"took line {first.line} for a header; --labels none makes it an edge"
    is_apart = len(below) >= _FEW_ROWS and not _share_names(below, layout.source, layout.target)
    if layout.header and is_apart and _is_guessed(table):
        source, target = (
            _title(table, layout.header, end) for end in (layout.source, layout.target)
        )
        yield (
            f"{source} and {target} share no name, so they may not be the ends of edges; "
            "--source-column and --target-column say which columns are"
        )
    has_labels = table.spaced and not layout.header and is_word(first.cell(2))
    if has_labels and options.delimiter is None:
        yield (
            "took each line's third word for the label of an edge; put a name that has spaces in "
            "quotes, or say --input-format adjlist for a node and its neighbours"
        )


def _may_be_header(table: Table) -> bool:
    """Whether the first row is two words that no other row has, among rows that share theirs."""
    first, *below = table.rows
    words = first.cells[:2]
    if table.file.shape and table.spaced:
        return False
    if len(words) < 2 or not all(map(is_word, words)) or are_numbers(first.cells[2:]):
        return False
    is_used = any(word in row.cells for row in below for word in words)
    return not is_used and not any(word in bulk.text for bulk in table.bulk for word in words)


def _may_be_an_edge(table: Table) -> bool:
    """Whether all that speaks for a header is a few rows that have numbers as names."""
    first, *below = table.sample
    is_known = named_ends(table) or headings.are_roles(first.cells[:2])
    is_shown = _heads_numbers(first, below, 2) or headings.paired_stem(first.cells)
    return not is_known and not is_shown and len(below) < 3 * _FEW_ROWS and first.width < 4
