"""A table: rows of cells that remember their lines, whether text or a spreadsheet held them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import (
    SAMPLE_ROWS,
    Unclear,
    Values,
    decimal_mark,
    is_word,
    likely_mark,
    mostly_words,
)
from linkgraph.graph import Floats, Ints, Mask, plain_number
from linkgraph.text import shorten, unguard_formula

_LONG_ROW = 100
_HEAD_ROWS = 3


class Likelihood(Enum):
    """Of a guess."""

    SURE = auto()
    """Taken with no warning."""
    LIKELY = auto()
    """Taken, with a warning if something else is possible."""
    POSSIBLE = auto()
    """Not taken, but named in a warning."""


class Entries(NamedTuple):
    """A run of cells, reduced to those that are edges."""

    width: int
    columns: Ints
    weights: Floats
    written: Mask | None
    """Which cells are not missing; None if all are."""

    @classmethod
    def of(cls, values: Floats, keep_zeros: bool) -> "Entries":
        finite = np.isfinite(values)
        is_edge = finite if keep_zeros else finite & (values != 0)
        columns = np.flatnonzero(is_edge)
        written = None if finite.all() else ~np.isnan(values)
        return cls(len(values), columns.astype(np.int32), values[columns], written)

    def then(self, rest: "Entries") -> "Entries":
        written = None
        if self.written is not None or rest.written is not None:
            written = np.concatenate([self._mask(), rest._mask()])
        return Entries(
            self.width + rest.width,
            np.concatenate([self.columns, rest.columns + self.width]),
            np.concatenate([self.weights, rest.weights]),
            written,
        )

    def is_written(self, column: int) -> bool:
        return column < self.width and bool(self._mask()[column])

    def _mask(self) -> Mask:
        return np.ones(self.width, bool) if self.written is None else self.written


@dataclass(slots=True)
class Row:
    line: int
    cells: list[str]
    rest: Entries | None = None
    """The cells after `cells`. A long row of numbers is held this way, to keep memory small."""

    @property
    def width(self) -> int:
        return len(self.cells) + (self.rest.width if self.rest else 0)

    @property
    def last_line(self) -> int:
        """A cell in quotes may run over several."""
        return self.line + sum(cell.count("\n") for cell in self.cells)

    @property
    def filled(self) -> int:
        return self.width - self.cells.count("")

    @property
    def extent(self) -> int:
        """The width without the empty cells at the end."""
        width = self.width
        while width and not self.rest and not self.cells[width - 1]:
            width -= 1
        return width

    @property
    def indent(self) -> int:
        """How many empty cells it starts with."""
        for column, cell in enumerate(self.cells):
            if cell:
                return column
        return len(self.cells)

    @property
    def has_words(self) -> bool:
        return any(map(is_word, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cell(column) for row in rows]


@dataclass(frozen=True)
class Bulk:
    """Many rows of one width, held as one text, as an object for each takes five times as long."""

    lines: range
    width: int
    text: str
    """A cell to a line."""

    def columns(self) -> list[list[str]]:
        cells = list(map(str.strip, self.text.split("\n")))
        return [cells[column :: self.width] for column in range(self.width)]

    def rows(self) -> list[Row]:
        rows = zip(*self.columns(), strict=True)
        return [Row(line, list(cells)) for line, cells in zip(self.lines, rows, strict=True)]


@dataclass(frozen=True)
class Table:
    file: InputFile
    rows: list[Row]
    """But for those in `bulk`. The first hundreds and the last few are always here."""
    values: Values
    spaced: bool = False
    """Whether white space set the cells apart, so that a sentence looks like a row."""
    bulk: Sequence[Bulk] = ()
    delimiter: str | None = None
    """For `values_in` to judge the decimal mark by. None where `values` already settles that."""
    comment: Row | None = None
    """The comment just above the first row, split as a row is."""
    has_header: bool = False
    """Whether the first row is known to be headings, with no titles or notes round the table."""
    margin: int = 0
    """How many empty columns were cut from the left."""
    size: int | None = None
    """The number of nodes, if a line above the table gave it."""
    evidence: tuple[str, ...] = ()
    """What was assumed to arrive at these rows."""
    doubts: tuple[str, ...] = ()
    """Each names another likely reading, and how to get it."""

    def noting(self, assumption: str) -> "Table":
        return replace(self, evidence=(*self.evidence, assumption))

    def doubting(self, doubt: str) -> "Table":
        return replace(self, doubts=(*self.doubts, doubt))

    def names(self, cells: list[str]) -> list[str]:
        """Without the apostrophes that keep a spreadsheet from running them."""
        if self.spaced or self.has_header or not any("'" in cell for cell in cells):
            return cells
        return list(map(unguard_formula, cells))

    @property
    def height(self) -> int:
        return len(self.rows) + sum(len(bulk.lines) for bulk in self.bulk)

    @property
    def sample(self) -> list[Row]:
        return self.rows[:SAMPLE_ROWS]

    def with_every_row(self) -> "Table":
        if not self.bulk:
            return self
        rows = self.rows + [row for bulk in self.bulk for row in bulk.rows() if row.filled]
        return replace(self, rows=sorted(rows, key=lambda row: row.line), bulk=())

    def values_in(self, columns: slice, body: Sequence[Row], others: Sequence[int] = ()) -> Values:
        """For the numbers in these columns. Their own decimal mark counts before that of the
        `others`, and a name such as ``1.2`` says nothing.
        """
        if self.delimiter is None:
            return self.values

        def cells(wanted: slice) -> Iterator[str]:
            for row in body:
                yield from row.cells[wanted]
            for bulk in self.bulk:
                yield from chain.from_iterable(bulk.columns()[wanted])

        def find_mark() -> str | None:
            beside = chain.from_iterable(cells(slice(other, other + 1)) for other in others)
            shown = decimal_mark(cells(columns))
            return shown or likely_mark(cells(columns), self.delimiter, beside)

        return Values(find_mark)

    def value(self, row: Row, column: int) -> float:
        try:
            return self.values[row.cell(column)]
        except Unclear as problem:
            raise self.error(f"{shorten(row.cell(column), 40)!r} {problem}", row, column) from None

    def entries(self, row: Row, start: int, stop: int) -> Entries:
        """The edges among the cells from `start` to before `stop`."""
        cells = row.cells[start:stop]
        try:
            values = np.fromiter(map(self.values.__getitem__, cells), np.float64, len(cells))
        except Unclear:  # Again, slowly, to name the cell.
            values = np.array([self.value(row, start + offset) for offset in range(len(cells))])
        keep_zeros = self.file.options.keep_zeros
        if row.rest and row.rest.written is None and not keep_zeros and not values.any():
            width, columns, weights, _ = row.rest
            return Entries(width + len(cells), columns + len(cells), weights, None)
        entries = Entries.of(values, keep_zeros)
        return entries.then(row.rest) if row.rest else entries

    def error(self, problem: str, row: Row | None = None, column: int | None = None) -> Exception:
        place = None if column is None else self.margin + column + 1
        return self.file.error(problem, row.line if row else None, place)


def common_width(rows: list[Row]) -> int:
    """The width of most rows; the larger of two that are equally common."""
    widths = Counter(row.width for row in rows[:SAMPLE_ROWS])
    return max(widths, key=lambda width: (widths[width], width))


def is_labelled_square(rows: list[Row]) -> bool:
    """Whether the first row and the first column are the same names, which is no accident.

    >>> rows = [Row(1, ["", "NA", "1.5"]), Row(2, ["NA", "0", "1"]), Row(3, ["1.5", "0", "0"])]
    >>> is_labelled_square(rows), is_labelled_square(rows[:2])
    (True, False)
    """
    first, *below = rows
    size = len(below)
    if first.rest or not size or first.width not in (size, size + 1):
        return False
    names = first.cells[-size:]
    if names != column_of(below, 0) or not all(names) or len(set(names)) < size:
        return False
    if any(row.width != size + 1 for row in below) or mostly_words(column_of(below, 1)):
        return False
    if first.width == size or is_word(first.cells[0]):
        return size > 1
    # Between blanks on the diagonal, the first row and column of a symmetric matrix are alike too.
    return not first.cells[0] and (has_diagonal(below) or any(map(is_word, names)))


def is_headed_square(rows: list[Row]) -> bool:
    """Whether a square of numbers stands below as many labels, which are not written as they are.

    >>> body = [Row(2, ["0.0", "1.0"]), Row(3, ["2.0", "0.0"])]
    >>> [is_headed_square([Row(1, cells), *body]) for cells in (["7", "NA"], ["7.0", "9.0"])]
    [True, False]
    """
    header, *body = rows
    names = set(header.cells) - {""}
    size = len(body)
    if len(names) != size or any(row.width != size for row in rows):
        return False
    if any(row.has_words for row in body[:SAMPLE_ROWS]):
        return False
    are_fractions = all(re.search(r"[.,e]", cell) for row in body[:3] for cell in row.cells)
    return header.has_words or (are_fractions and not all("." in name for name in names))


def has_diagonal(body: list[Row]) -> bool:
    """Whether rows that start with a label have anything written on their diagonal."""
    return any(row.rest or row.cell(number) for number, row in enumerate(body, 1))


def table_of(file: InputFile, rows: Iterable[Sequence[Any]], *, has_header: bool = False) -> Table:
    kept = list(_reduced(rows, keep_zeros=file.options.keep_zeros))
    # A cell typed as text has the user's decimal mark; a true number is spelt here, unmistakably.
    texts = {
        cell.strip() for cells, _ in kept if any(cells) for cell in cells if isinstance(cell, str)
    }
    values = Values.with_mark(file.options.decimal or decimal_mark(texts))
    if values.mark is None:
        numbers = (cell for cells, _ in kept for cell in cells if isinstance(cell, float))
        values.update({spelt(one): one for one in numbers if one % 1 and round(one, 3) == one})
    spelt_rows = [
        Row(line, [spelt(cell, values.mark or ".") for cell in cells], rest)
        for line, (cells, rest) in enumerate(kept, 1)
        if cells
    ]
    return Table(file, spelt_rows, values, has_header=has_header)


def _reduced(
    rows: Iterable[Sequence[Any]], *, keep_zeros: bool
) -> Iterable[tuple[Sequence[Any], Entries | None]]:
    """A long row of numbers is reduced to its edges. The first few stay, as one may be a header."""
    long_rows = 0
    for number, cells in enumerate(rows, 1):
        # Far below the table, an empty row is no node with no edges.
        if number > max(len(cells), _LONG_ROW) and cells.count("") == len(cells):
            yield (), None
            continue
        if len(cells) < _LONG_ROW:
            yield cells, None
            continue
        start = next((place for place, cell in enumerate(cells, 1) if cell != ""), None)
        if start is None:
            yield cells, None
            continue
        long_rows += 1
        if long_rows > _HEAD_ROWS and set(map(type, cells[start:])) == {float}:
            yield cells[:start], Entries.of(np.array(cells[start:]), keep_zeros)
        else:
            yield cells, None


def spelt(cell: object, decimal: str = ".") -> str:
    is_nan = cell != cell
    if cell is None or is_nan:
        return ""
    if isinstance(cell, float):
        return str(plain_number(cell)).replace(".", decimal)
    return str(cell).strip()
