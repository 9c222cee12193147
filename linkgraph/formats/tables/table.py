"""A table: rows of cells that remember their lines, whether text or a spreadsheet held them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import (
    SAMPLE_ROWS,
    Unclear,
    Values,
    decimal_mark,
    is_word,
    likely_mark,
)
from linkgraph.indexed import Floats, Ints, Mask
from linkgraph.text import shorten, unguard_formula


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
            written = np.concatenate([self._is_written(), rest._is_written()])
        return Entries(
            self.width + rest.width,
            np.concatenate([self.columns, rest.columns + self.width]),
            np.concatenate([self.weights, rest.weights]),
            written,
        )

    def _is_written(self) -> Mask:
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
        if self.spaced or self.has_header or not any(cell.startswith("'") for cell in cells):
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
