"""A matrix and its eigenvalues as text, and what a test says of its blocks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from linkgraph.algorithms.chance import FEWEST_TO_CONCLUDE, LEVEL, Chance
from linkgraph.algorithms.matrices import Matrix
from linkgraph.cli.output import columns
from linkgraph.text import printable, shorten

_SHORT_LABEL = 12
_BLOCKS_SHOWN = 8


def matrix_lines(found: Matrix, digits: int | None) -> Iterator[str]:
    """Long labels stand on the rows alone, with numbers for the columns."""
    labels = heads = [printable(shorten(label, 60)) for label in found.labels]
    if max(map(len, labels)) > _SHORT_LABEL:
        heads = [str(number) for number in range(1, len(labels) + 1)]
        labels = list(columns(list(zip(heads, labels, strict=True)), "><"))

    def cells() -> Iterator[list[str]]:
        return ([_cell_text(cell, digits) for cell in row] for row in found.rows())

    # Two passes, as the cells of a large matrix would not fit in memory as text.
    widths, margin = list(map(len, heads)), max(map(len, labels))
    for row in cells():
        widths = list(map(max, widths, map(len, row)))
    for label, row in zip(["", *labels], chain([heads], cells()), strict=True):
        yield "  ".join([label.ljust(margin), *map(str.rjust, row, widths)])


def _cell_text(cell: float | None, digits: int | None) -> str:
    if cell is None:
        return "-"
    if digits is not None and abs(cell) < 2**53:
        return f"{cell:z.{digits}f}"
    return str(cell) if isinstance(cell, int) else f"{cell:.6g}"


def matrix_rows(found: Matrix) -> Iterator[Sequence[object]]:
    yield ["", *found.labels]
    yield from ([label, *row] for label, row in zip(found.labels, found.rows(), strict=True))


def complex_text(value: complex) -> str:
    real = f"{value.real: .6g}"
    if not value.imag:
        return real
    sign = "-" if value.imag < 0 else "+"
    return f"{real} {sign} {abs(value.imag):.6g}i"


def complex_json(values: list[complex]) -> list[object]:
    if any(value.imag for value in values):
        return [[value.real, value.imag] for value in values]
    return [value.real for value in values]


def p_values(found: Matrix, chance: Chance) -> list[list[float | None]]:
    rows: list[list[float | None]] = np.where(
        np.isinf(np.asarray(found.cells)), np.array(None), chance.p_value
    ).tolist()
    return rows


def denser_blocks(
    found: Matrix, chance: Chance, attribute: str, *, directed: bool, weighted: bool
) -> str:
    start = f"Against {chance.permutations:,} shuffles of {attribute}"
    if chance.permutations < FEWEST_TO_CONCLUDE:
        return f"{start}, which are too few, nothing can be concluded."
    is_denser = chance.is_significant & np.isfinite(np.asarray(found.cells))
    blocks = np.argwhere(is_denser if directed else np.triu(is_denser)).tolist()
    blocks.sort(key=lambda block: chance.p_value[*block])
    named = [
        f"{_block(found, row, column, directed=directed)} (p = {chance.p_value[row, column]:.2g})"
        for row, column in blocks
    ]
    more = "stronger" if weighted else "denser"
    level = f"{more} than chance at the {LEVEL:.0%} level, each tested on its own"
    if not named:
        return f"{start}, no block is {level}."
    rest = f", and {len(named) - _BLOCKS_SHOWN:,} more" if len(named) > _BLOCKS_SHOWN else ""
    return f"{start}, these are {level}: {', '.join(named[:_BLOCKS_SHOWN])}{rest}."


def _block(found: Matrix, row: int, column: int, *, directed: bool) -> str:
    one, other = (shorten(found.labels[at], 40) for at in (row, column))
    if row == column:
        return f"within {one}"
    return f"{one} to {other}" if directed else f"{one} with {other}"
