"""A table: rows of cells that remember their lines, whether text or a spreadsheet held them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Unclear, Values, is_word
from linkgraph.indexed import Floats, Ints, Mask
from linkgraph.text import shorten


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
        columns = np.flatnonzero(finite if keep_zeros else finite & (values != 0))
        written = None if finite.all() else ~np.isnan(values)
        return cls(len(values), columns.astype(np.int32), values[columns], written)

    def then(self, rest: "Entries") -> "Entries":
        masks = [np.ones(p.width, bool) if p.written is None else p.written for p in (self, rest)]
        return Entries(
            self.width + rest.width,
            np.concatenate([self.columns, rest.columns + self.width]),
            np.concatenate([self.weights, rest.weights]),
            None if self.written is None and rest.written is None else np.concatenate(masks),
        )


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
    def filled(self) -> int:
        return self.width - self.cells.count("")

    @property
    def has_words(self) -> bool:
        return any(map(is_word, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Table:
    file: InputFile
    rows: list[Row]
    values: Values
    spaced: bool = False
    """Whether white space set the cells apart, so that a sentence looks like a row."""
    margin: int = 0
    """How many empty columns were cut from the left."""
    evidence: tuple[str, ...] = ()
    """What was assumed to arrive at these rows."""

    def noting(self, assumption: str) -> "Table":
        return replace(self, evidence=(*self.evidence, assumption))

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
        entries = Entries.of(values, self.file.options.keep_zeros)
        return entries.then(row.rest) if row.rest else entries

    def error(self, problem: str, row: Row | None = None, column: int | None = None) -> Exception:
        place = None if column is None else self.margin + column + 1
        return self.file.error(problem, row.line if row else None, place)
