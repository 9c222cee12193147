"""The lines of a text table: those that are no rows, and long runs that need no look at each."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import TextIO

from linkgraph.formats.tables.delimiters import SPACES
from linkgraph.formats.tables.table import Bulk

COMMENT_MARKS = ("#", "%", "//")

_PLAIN_COMMENT = re.compile(r"\s*+(?:[#%]++|//)(?: |\Z)")
_RULE = re.compile(r"[\s|+:]*+[-=_]{3}[-=_|+:\s]*+|\|(?:\s*+:?-++:?\s*+\|)++\s*+")
_WRAPPER = re.compile(r"\s*+```\w*+\s*+|sep=.")
_SPECIAL_START = re.compile(r"\n[ \t]*+(?:[\n#%`|+:=_\ufeff\x1a]|//|--|sep=)")
_BLOCK_CHARACTERS = 1 << 17
_TAIL_LINES = 20


def is_plain_comment(line: str) -> bool:
    """
    >>> is_plain_comment("# by hand"), is_plain_comment("#python,#rust")
    (True, False)
    """
    return _PLAIN_COMMENT.match(line) is not None


def is_decoration(line: str) -> bool:
    """A rule, a code fence, or Excel's word on the delimiter.

    >>> is_decoration("|---|---|"), is_decoration("```csv"), is_decoration("```c,d")
    (True, True, False)
    """
    return bool(_RULE.fullmatch(line) or _WRAPPER.fullmatch(line))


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
