"""Fast paths for large text tables: many narrow rows at once, and a long row of numbers."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import TextIO

import numpy as np

from linkgraph.formats.tables.delimiters import SPACES
from linkgraph.formats.tables.table import Bulk, Entries
from linkgraph.graph import Floats

COMMENT_MARKS = ("#", "%", "//")

_SPECIAL_START = re.compile(r"\n[ \t]*+(?:[\n#%`|+:=_\ufeff\x1a]|//|--|sep=)")
_BLOCK_CHARACTERS = 1 << 17
_TAIL_LINES = 20

_MOSTLY = 0.9
_STRIDE = 16


class LineReader(Iterator[tuple[int, str]]):
    """Numbered lines without their ends, of which a block can be taken at once."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._ahead: deque[str] = deque()
        self._number = 0
        self._tried_to = 0

    def __next__(self) -> tuple[int, str]:
        line = self._ahead.popleft() if self._ahead else self._text.readline()
        if not line:
            raise StopIteration
        self._number += 1
        return self._number, line.lstrip("\ufeff").rstrip("\n\x1a")

    def bulk(self, delimiter: str, width: int) -> Bulk | None:
        """The next lines, if they are all plain rows of this width, and not the last."""
        if self._number < self._tried_to:
            return None
        self._ahead.extend(self._text.readlines(_BLOCK_CHARACTERS))
        block = list(islice(self._ahead, max(len(self._ahead) - _TAIL_LINES, 0)))
        self._tried_to = self._number + (len(block) or _TAIL_LINES)
        if not block:
            return None
        cells = _cells(block, delimiter, width)
        if cells is None:
            return None
        self._ahead = deque(islice(self._ahead, len(block), None))
        lines = range(self._number + 1, self._tried_to + 1)
        self._number = self._tried_to
        return Bulk(lines, width, cells)


def _cells(lines: list[str], delimiter: str, width: int) -> str | None:
    """A cell to a line; None if some line needs more than a split."""
    text = "".join(lines)
    may_have_comments = any(mark[0] in text for mark in COMMENT_MARKS)
    if _SPECIAL_START.search(f"\n{text}") or (may_have_comments and re.search(r"[#%/]\s", text)):
        return None
    if delimiter == SPACES:
        is_plain = not any(mark in text for mark in '",;|[')
        is_even = set(map(len, map(str.split, lines))) == {width}
        return "\n".join(text.split()) if is_plain and is_even else None
    if '"' not in text:
        is_even = set(map(str.count, lines, repeat(delimiter))) == {width - 1}
        return text[:-1].replace(delimiter, "\n") if is_even else None
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    is_even = len(rows) == len(lines) and set(map(len, rows)) == {width}
    return "\n".join(chain.from_iterable(rows)) if is_even else None


class LongRows:
    """Reads the rows of one table. A `delimiter` of None stands for white space.

    >>> entries = LongRows(",", keep_zeros=False).entries("0.0," * 10 + "2.5")
    >>> entries.columns.tolist(), entries.weights.tolist()
    ([10], [2.5])
    """

    def __init__(self, delimiter: str | None, *, keep_zeros: bool) -> None:
        self._keep_zeros = keep_zeros
        self._delimiter = delimiter
        self._end = delimiter or " "
        mark = re.escape(self._end)
        self._cell = rf"[^{mark}]*+{mark}" if delimiter else r"\s*+\S++\s"
        self._number_type: type = np.int32
        self._zero = ""
        self._zeros_then_cell: re.Pattern[str] | None = None
        self._is_first = True

    def entries(self, text: str) -> Entries | None:
        """None if some cell is not a plain number."""
        if not self._delimiter:
            text = text.rstrip()
        if self._zeros_then_cell and text:
            return self._between_zeros(text, self._zeros_then_cell)
        values = self._parse(text)
        if values is None:
            return None
        if self._is_first:
            self._is_first = False
            self._learn_zero(text, values)
        return Entries.of(values, self._keep_zeros)

    def _learn_zero(self, text: str, values: Floats) -> None:
        """Most matrices are nearly all zeros, spelt alike, which need only be counted."""
        cells = re.findall(self._cell, text + self._end)
        zero, count = Counter(cells).most_common(1)[0]
        if count > _MOSTLY * len(cells) and values[cells.index(zero)] == 0:
            self._zero = zero
            one = re.escape(zero)
            self._zeros_then_cell = re.compile(
                rf"((?:{one * _STRIDE})*+(?:{one})*+)({self._cell}|\Z)"
            )

    def _between_zeros(self, text: str, zeros_then_cell: re.Pattern[str]) -> Entries | None:
        found = zeros_then_cell.findall(text + self._end)
        others = [cell for _, cell in found if cell]
        # The leading zero keeps a lone blank cell from passing for an empty line.
        values = self._parse("".join([self._zero, *others])[:-1])
        if values is None:
            return None
        weights = values[1:]
        runs = [len(zeros) // len(self._zero) for zeros, _ in found]
        # Each run of zeros but the trailing ones has one other cell after it.
        ends = np.cumsum([run + 1 for run in runs[: len(others)]], dtype=np.int32)
        width = sum(runs) + len(others)
        if not self._keep_zeros and weights.all() and np.isfinite(weights).all():
            return Entries(width, ends - 1, weights, None)
        row = np.zeros(width)
        row[ends - 1] = weights
        return Entries.of(row, self._keep_zeros)

    def _parse(self, text: str) -> Floats | None:
        # Whole numbers are read several times as fast, so they are tried until a row has others.
        for number_type in dict.fromkeys([self._number_type, np.float64]):
            try:
                values: Floats = np.loadtxt(
                    [text or "?"], number_type, delimiter=self._delimiter, comments=None, ndmin=1
                )
            except ValueError:
                continue
            self._number_type = number_type
            return values.astype(np.float64)
        return None
