"""What makes a square magic: its *lines*, each a set of cells with the total that it must have."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral
from statistics import mode
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from linkgraph.algorithms.search import Impossible, check_choice
from linkgraph.errors import InputError, LimitError
from linkgraph.graph import Floats, IndexedGraph, Ints

KINDS = ("normal", "associative", "pandiagonal")
MAX_GRAPH_ORDER = 1_000


@dataclass(frozen=True)
class SumLine:
    name: str
    cells: Ints
    """Their numbers in reading order, from 0."""
    total: int


@dataclass(frozen=True)
class WrongSum:
    line: SumLine
    found: int

    def __str__(self) -> str:
        return f"{self.line.name} adds up to {self.found}, not {self.line.total}"


@dataclass(frozen=True)
class _Family:
    """Lines that are alike, so that numpy can add up all of them at once."""

    name: Callable[[int], str]
    pick: Callable[[Ints], Ints]
    """Rearranges a square so that each row is one line."""
    total: int


@dataclass(frozen=True)
class Rules:
    order: int
    kind: str = "normal"
    own_sum: int | None = None
    """What the lines must add up to, in a square whose numbers are not 1 to n²."""

    @classmethod
    def for_checking(cls, square: Ints, kind: str) -> Rules:
        """Where the numbers do not fix the sum, it is the one that most lines have."""
        is_normal = square.min() == 1 and square.max() == square.size
        return cls(len(square), kind, None if is_normal else mode(line_sums(square)))

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, KINDS)
        if not isinstance(self.order, Integral) or self.order < 1:
            raise InputError(f"a square needs a whole order of at least 1, not {self.order!r}")

    def __str__(self) -> str:
        return f"{self.kind} magic square of order {self.order}".removeprefix("normal ")

    @property
    def size(self) -> int:
        return self.order**2

    @property
    def magic_sum(self) -> int:
        return self.order * (self.size + 1) // 2 if self.own_sum is None else self.own_sum

    def check_possible(self) -> None:
        """Rule out exactly the orders that have no square of this kind."""
        if self.order == 2:
            raise Impossible("in a square of order 2, equal sums would need equal numbers")
        if self.kind != "normal" and self.order % 4 == 2:
            raise Impossible(
                f"no square of order {self.order} is {self.kind}: "
                "that needs an order that is odd or a multiple of 4"
            )
        if self.kind == "pandiagonal" and self.order == 3:
            raise Impossible("the only magic square of order 3 is not pandiagonal")

    def lines(self) -> Iterator[SumLine]:
        for family in self._families():
            for number, cells in enumerate(family.pick(self._cells())):
                yield SumLine(family.name(number), cells, family.total)

    def faults(self, square: Ints) -> Iterator[WrongSum]:
        for family in self._families():
            sums = family.pick(square).sum(axis=1, dtype=np.int64)
            failing = np.flatnonzero(sums != family.total).tolist()
            if failing:
                cells = family.pick(self._cells())
                for number in failing:
                    line = SumLine(family.name(number), cells[number], family.total)
                    yield WrongSum(line, int(sums[number]))

    def verify(self, square: Ints) -> None:
        present = np.zeros(self.size + 1, bool)
        present[square] = True
        if square.min() < 1 or not present[1:].all() or any(self.faults(square)):
            raise AssertionError(f"a false {self} was returned")

    def cell_name(self, cell: int) -> str:
        return f"{cell // self.order + 1},{cell % self.order + 1}"

    def graph(self, square: Ints | None = None) -> IndexedGraph:
        """Each cell joined to the lines through it. Cells carry their numbers in `square`."""
        if self.order > MAX_GRAPH_ORDER:
            raise LimitError(f"the graph of a square is built up to order {MAX_GRAPH_ORDER:,}")
        lines = list(self.lines())
        cells = list(map(self.cell_name, range(self.size)))
        graph = IndexedGraph.from_edges(
            [*cells, *(line.name for line in lines)],
            np.concatenate([line.cells for line in lines]),
            np.repeat(self.size + np.arange(len(lines)), [len(line.cells) for line in lines]),
            directed=False,
        )
        graph.node_data["total"] = {line.name: line.total for line in lines}
        if square is not None:
            numbered = zip(cells, square.ravel().tolist(), strict=True)
            graph.node_data["number"] = dict(numbered)
        return graph

    def _cells(self) -> Ints:
        return np.arange(self.size).reshape(self.order, self.order)

    def _families(self) -> Iterator[_Family]:
        last = self.order - 1
        total, name = self.magic_sum, self.cell_name
        wrapped = self.order if self.kind == "pandiagonal" else 1
        yield _Family(lambda row: f"row {row + 1}", np.asarray, total)
        yield _Family(lambda column: f"column {column + 1}", np.transpose, total)
        yield _Family(
            lambda shift: f"diagonal from {name(shift)}",
            lambda square: _diagonals(square, wrapped),
            total,
        )
        yield _Family(
            lambda shift: f"antidiagonal from {name(last - shift)}",
            lambda square: _diagonals(square[:, ::-1], wrapped),
            total,
        )
        if self.kind == "associative":
            # The centre of an odd square is right whenever the pairs and its row are.
            yield _Family(
                lambda cell: f"pair {name(cell)} and {name(self.size - 1 - cell)}",
                lambda square: np.c_[square.ravel(), square.ravel()[::-1]][: self.size // 2],
                2 * total // self.order,
            )


def line_sums(square: Ints) -> list[int]:
    """Of the rows, the columns and the two diagonals."""
    diagonals = [square.trace(), square[::-1].trace()]
    sums: list[int] = np.r_[square.sum(axis=1), square.sum(axis=0), diagonals].tolist()
    return sums


def abnormality(square: Ints) -> str:
    """How the numbers of a square, which are all different, depart from 1 to n²."""
    least, most = int(square.min()), int(square.max())
    if most - least + 1 == square.size:
        return f"its numbers are {least} to {most}, not 1 to {square.size}"
    return f"its numbers lie between {least} and {most}, and are not 1 to {square.size}"


def _diagonals(square: Ints, count: int) -> Ints:
    """The diagonals that start in the first `count` cells of the top row."""
    wide = np.c_[square, square[:, : count - 1]] if count > 1 else square
    return sliding_window_view(wide, len(square), axis=1).diagonal(axis1=0, axis2=2)


# What is left to do in a partial square: the graph of its blanks and the lines through them.


Filling: TypeAlias = list[int]
"""A number for each blank. Blanks are counted in reading order, from 0."""


@dataclass(frozen=True)
class Puzzle:
    numbers: list[int]
    """Those not yet placed, in ascending order."""
    lines: list[list[int]]
    """The blanks on each line that has any."""
    totals: list[int]
    """What those blanks must add up to."""

    @classmethod
    def of(cls, rules: Rules, given: Ints) -> Puzzle:
        """The puzzle, or `Impossible` if one line alone shows that it has no solution."""
        cells = given.ravel()
        numbers = np.setdiff1d(np.arange(1, rules.size + 1), cells).tolist()
        blank_at = np.cumsum(cells == 0) - 1
        lines, totals = [], []
        for line in rules.lines():
            blanks = blank_at[line.cells[cells[line.cells] == 0]].tolist()
            placed = int(cells[line.cells].sum())
            lacking = line.total - placed
            if blanks:
                least, most = sum(numbers[: len(blanks)]), sum(numbers[-len(blanks) :])
                if not least <= lacking <= most:
                    raise Impossible(f"no unused numbers bring {line.name} to {line.total}")
                lines.append(blanks)
                totals.append(lacking)
            elif lacking:
                raise Impossible(str(WrongSum(line, placed)))
        return cls(numbers, lines, totals)

    def incidence(self) -> Floats:
        """A row for each blank, with a 1 for each line through it."""
        incidence = np.zeros((len(self.numbers), len(self.lines)))
        for line, blanks in enumerate(self.lines):
            incidence[blanks, line] = 1
        return incidence
