"""A square from a file, a text or rows of numbers, with 0 for each blank."""

import io
import os
import re
from collections.abc import Callable
from itertools import dropwhile, islice
from math import isqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from linkgraph.errors import InputError
from linkgraph.files import WORKBOOK_STARTS, StrPath, decode, read_bytes, shown_path
from linkgraph.graph import Floats, Ints, Mask, plain_number
from linkgraph.messages import either, log
from linkgraph.puzzles.magic.rules import line_sums
from linkgraph.puzzles.notations.pasted import (
    SAMPLE_ROWS,
    Line,
    error_at,
    is_caption,
    is_numbering,
    note_skipped,
    numbered_lines,
    separator_of,
    split_cells,
    unquoted,
    unwrapped,
    without_borders,
)
from linkgraph.text import counted, shorten

_ErrorAt: TypeAlias = Callable[[str, int, int], Exception]
"""Makes the error for a problem with the cell at a row and a column, both from 0."""

_IN_MEMORY = "the square"
# Such numbers are exact as floats, and their sums fit in 64 bits.
_LARGEST = 10**14

_NUMBER = r"[-−+]?\d++(?:\.\d*+)?(?:e[-+]?\d++)?"
_BLANK = r"none|null|nan|#?n/?a|[-._?*x–—·…]++"
_CELL = re.compile(f"{_NUMBER}|{_BLANK}", re.IGNORECASE)
_BRACKETS = r"\[\](){}⎛-⎦"
_BETWEEN = rf"""[\s,;/|"'{_BRACKETS}]"""
_ONLY_CELLS = re.compile(
    rf"{_BETWEEN}*+(?:(?:{_CELL.pattern})(?:{_BETWEEN}++|\Z))++", re.IGNORECASE
)
_ROW_ENDS = " /⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
_QUOTED_DECIMAL_COMMA = re.compile(r'"(\d++),(\d++)"')
_THOUSANDS_OR_DECIMALS = re.compile(r"[-−+]?[1-9]\d{0,2}[.,]\d{3}")
_SPACE_BEFORE_THOUSANDS = re.compile(r" (?=\d{3}\b)")
_ASSIGNMENT = re.compile(r"^[\w ]{1,60}[=:]\s*+")


class _Row(NamedTuple):
    line: int
    cells: list[str]


def load_square(
    source: Any, *, partial: bool, encoding: str | None = None, sheet: str | None = None
) -> Ints:
    """The square in a file, a text or rows of numbers. Only a `partial` one may have blanks."""
    if isinstance(source, str | os.PathLike):
        name, rows = _read(source, encoding, sheet)
        return _square_in(rows, name, partial)
    try:
        values = np.array(source, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("a square is a path, or rows of numbers all of one length") from error
    if values.ndim != 2 or not 0 < values.shape[0] == values.shape[1]:
        raise InputError(f"a square has as many rows as columns, not the shape {values.shape}")
    return _checked(
        values, partial, lambda problem, row, col: InputError(f"at {row + 1},{col + 1}: {problem}")
    )


def _read(source: StrPath, encoding: str | None, sheet: str | None) -> tuple[str, list[_Row]]:
    """The name of a source, and its rows. If there is no such file, it may be the square itself."""
    if isinstance(source, str) and not os.path.exists(source) and _is_typed_square(source):
        return _IN_MEMORY, _rows_of_text(source, _IN_MEMORY)
    data, name = read_bytes(source), shown_path(source)
    if data.startswith(WORKBOOK_STARTS):
        return name, _rows_of_sheet(data, name, sheet)
    return name, _rows_of_text(decode(data, name, encoding), name)


def _is_typed_square(text: str) -> bool:
    """
    >>> _is_typed_square("8 1 6 / 3 . 7 / 4 9 2"), _is_typed_square("2024/1/3")
    (True, False)
    """
    cells = _ASSIGNMENT.sub("", text)
    return "\n" in text or (bool(_ONLY_CELLS.fullmatch(cells)) and len(_CELL.findall(cells)) >= 4)


def _rows_of_sheet(data: bytes, name: str, sheet: str | None) -> list[_Row]:
    from linkgraph.formats.input_file import InputFile
    from linkgraph.formats.tables.spreadsheet import read_sheet
    from linkgraph.options import ReadOptions

    file = InputFile(name, io.BytesIO(data), ReadOptions(sheet=sheet, keep_zeros=True))
    return _without_captions(
        [
            # A long row of numbers is not held as text.
            _Row(row.line, [*row.cells, *map(str, row.rest.weights if row.rest else ())])
            for row in read_sheet(file).rows
        ],
        name,
    )


def _rows_of_text(text: str, name: str) -> list[_Row]:
    lines = without_borders(unwrapped(numbered_lines(text), name))
    clean = (line for line in lines if _ONLY_CELLS.fullmatch(_ASSIGNMENT.sub("", line.text)))
    sample = list(islice(clean, SAMPLE_ROWS))
    if len(sample) == 1 and (unfolded := _unfolded(_ASSIGNMENT.sub("", sample[0].text))):
        lines = sample = numbered_lines("\n".join(unfolded))
    separator = _separator(sample) if sample else " "
    rows = _without_captions([_row_of(line, separator) for line in lines], name)
    return _between_bars(rows) if separator == "|" else rows


def _row_of(line: Line, separator: str) -> _Row:
    text = _QUOTED_DECIMAL_COMMA.sub(r"\1.\2", line.text) if separator == "," else line.text
    cells = split_cells(text.strip(_ROW_ENDS), separator)
    # Looking for quotes in each cell would double the time for a large square.
    has_quotes = any(quote in line.text for quote in "\"'`*")
    return _Row(line.number, list(map(unquoted if has_quotes else str.strip, cells)))


def _unfolded(text: str) -> list[str]:
    """The rows of a square on one line: between slashes or brackets, or else n cells to each."""
    rows = [row.strip() for row in re.split(rf"[/{_BRACKETS}]", text) if _CELL.search(row)]
    if len(rows) > 1:
        return rows
    for separator in ";|,":
        groups = [_CELL.findall(group) for group in text.split(separator)]
        if len(groups) > 1 and all(len(group) > 1 for group in groups):
            return list(map(" ".join, groups))
    cells = _CELL.findall(text)
    order = isqrt(len(cells))
    if order < 3 or order**2 != len(cells):
        return []
    return [" ".join(cells[first : first + order]) for first in range(0, len(cells), order)]


def _separator(rows: list[Line]) -> str:
    """If no row has two numbers, only the empty cells at their ends can show it."""
    at_the_ends = (sign for sign in ";|\t," if any(sign in row.text for row in rows))
    return separator_of(rows) or next(at_the_ends, " ")


def _without_captions(rows: list[_Row], name: str) -> list[_Row]:
    """The rows between the titles and the notes, but for empty lines."""
    rows = [row for row in rows if any(row.cells) or len(row.cells) > 1]
    written = [at for at, row in enumerate(rows) if any(row.cells)]
    clean = (rows[at] for at in written if all(map(_is_value, filter(None, rows[at].cells))))
    width = max((len(row.cells) for row in islice(clean, SAMPLE_ROWS)), default=1)

    def is_no_row(at: int) -> bool:
        return is_caption(rows[at].cells, width, _is_value)

    first = next(dropwhile(is_no_row, written), None)
    if first is None:
        raise InputError(f"{name}: there are no rows of numbers; write the square a row to a line")
    last = next(dropwhile(is_no_row, reversed(written)))
    above = [at for at in written if at < first]
    below = [at for at in written if at > last]
    note_skipped([rows[at].line for at in above + below], name)
    return rows[max(above, default=-1) + 1 : min(below, default=len(rows))]


def _between_bars(rows: list[_Row]) -> list[_Row]:
    """There an empty cell is a blank, even at the edge of the square."""
    heading, order = rows[0].cells, len(rows[0].cells)
    if len(rows) == order + 1 and (not any(heading) or is_numbering(heading)):
        rows = rows[1:]  # Markdown asks for a heading.
    elif len(rows) > order:
        rows = [row for row in rows if any(row.cells)]  # Tall cells are padded.
    return [_Row(line, [cell or "." for cell in cells]) for line, cells in rows]


def _square_in(rows: list[_Row], name: str, partial: bool) -> Ints:
    values = _values(rows, name)
    top, left, order = _frame(values, name, partial)
    square = _checked(
        values[top : top + order, left : left + order],
        partial,
        lambda problem, row, column: error_at(name, rows[top + row].line, problem, left + column),
    )
    blanks = int(np.count_nonzero(square == 0)) if partial else 0
    log.info("%s: order %d, %s", name, order, counted(blanks, "blank"))
    return square


def _values(rows: list[_Row], name: str) -> Floats:
    """The cells as numbers: 0 for a blank that is marked, and NaN for an empty cell."""
    written = {at: _row_values(row, name) for at, row in enumerate(rows) if any(row.cells)}
    extents = {at: int(np.flatnonzero(~np.isnan(row))[-1]) + 1 for at, row in written.items()}
    longest = max(extents, key=extents.__getitem__)
    values = np.full((len(rows), min(map(len, written.values()))), np.nan)
    for at, row in written.items():
        if len(row) < extents[longest]:
            problem = (
                f"this row has {counted(len(row), 'cell')}, but line {rows[longest].line} has "
                f"{extents[longest]}; give every row all its cells, with 0 or . for a blank"
            )
            raise error_at(name, rows[at].line, problem)
        values[at] = row[: values.shape[1]]
    return values


def _row_values(row: _Row, name: str) -> Floats:
    if "".join(row.cells).isdecimal() and all(row.cells):
        return np.array(row.cells, np.float64)
    values = list(map(_value_of, row.cells))
    for column, (cell, value) in enumerate(zip(row.cells, values, strict=True)):
        if value is None:
            problem = f"{shorten(cell, 40)!r} is not a number; write one, or 0 or . for a blank"
            raise error_at(name, row.line, problem, column)
        if _THOUSANDS_OR_DECIMALS.fullmatch(cell):
            problem = f"{cell!r} could have thousands or decimals; write the whole number alone"
            raise error_at(name, row.line, problem, column)
    return np.array(values, np.float64)


def _value_of(cell: str) -> float | None:
    """
    >>> [_value_of(cell) for cell in ("−3", "16,0", "?", "", "l6")]
    [-3.0, 16.0, 0, nan, None]
    """
    if not cell:
        return np.nan
    text = _SPACE_BEFORE_THOUSANDS.sub("", cell).replace("−", "-").replace(",", ".")
    if not _CELL.fullmatch(text):
        return None
    return float(text) if text.lstrip("+-")[:1].isdigit() else 0


def _is_value(cell: str) -> bool:
    return bool(cell) and _value_of(cell) is not None


def _frame(values: Floats, name: str, partial: bool) -> tuple[int, int, int]:
    """The top, the left and the order of the square. An empty cell may be a blank or a margin."""
    (top, height), (left, width) = map(_span, np.nonzero(~np.isnan(values)))
    core = values[top : top + height, left : left + width]
    is_full_square = height == width > 2 and not np.isnan(core).any()
    # A number past n² shows that a partial square is larger than its filled part.
    needs_more_cells = partial and np.nanmax(core) > core.size
    if is_full_square and not needs_more_cells:
        return top, left, height
    order = max(height, width)
    if len(values) == values.shape[1]:
        if order == len(values) or order < 3 or np.nanmax(core) > order**2:
            return 0, 0, len(values)
    elif order > min(values.shape):
        raise InputError(
            f"{name}: {counted(height, 'row')} of {counted(width, 'cell')} are not a square; "
            "remove any labels and sums, and write 0 or . for each blank"
        )
    else:
        tops = range(max(0, top + height - order), min(top, len(values) - order) + 1)
        lefts = range(max(0, left + width - order), min(left, values.shape[1] - order) + 1)
        if len(tops) == len(lefts) == 1:
            return tops[0], lefts[0], order
    raise InputError(
        f"{name}: the empty rows or columns at the edge could be blanks or a margin; "
        "write 0 or . in each blank of the square"
    )


def _span(places: Ints) -> tuple[int, int]:
    return int(places.min()), int(np.ptp(places)) + 1


def _checked(values: Floats, partial: bool, error: _ErrorAt) -> Ints:
    """Whole numbers, none of them twice. In a `partial` square 0 is a blank, as NaN is in any."""
    order = len(values)
    cells = np.where(np.isnan(values), 0, values)

    def refuse(wrong: Mask, problem: str) -> None:
        if wrong.any():
            row, column = divmod(int(wrong.argmax()), order)
            raise error(problem.format(plain_number(cells[row, column])), row, column)

    foreign = f"{{}} does not belong in a square of order {order}"
    refuse(cells != cells.round(), f"{foreign}; use whole numbers")
    if partial:
        is_outside = (cells < 0) | (cells > cells.size)
        refuse(is_outside, f"{foreign}; a square is completed with the numbers 1 to {cells.size}")
    refuse(abs(cells) > _LARGEST, f"{foreign}; use numbers of up to 14 digits")
    square = cells.astype(np.int64)
    sums = set(line_sums(square))
    # Where all lines agree, a lone 0 is a number, as in a square of 0 to 8.
    is_zero_a_number = len(sums) == 1 and np.count_nonzero(square == 0) == 1 and order > 1
    if not partial and not is_zero_a_number:
        completing = either("--complete", "complete_magic_square()")
        remedy = f"write its number, or fill it with {completing}"
        refuse(square == 0, f"this cell is blank or 0; {remedy}")
    agreement = f"every line adds up to {min(sums)}, but " if len(sums) == 1 and not partial else ""
    _refuse_repeats(square, agreement, error)
    return square


def _refuse_repeats(square: Ints, agreement: str, error: _ErrorAt) -> None:
    ordered = np.sort(square[square != 0])
    repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    if len(repeats):
        (row, column), second = np.argwhere(square == repeats[0])[:2].tolist()
        problem = f"{repeats[0]} is already in cell {row + 1},{column + 1}; use each number once"
        raise error(agreement + problem, *second)
