"""A square from a file or from rows, with 0 for each blank."""

from __future__ import annotations

import io
import os
from dataclasses import replace
from typing import Any

import numpy as np

from linkgraph.errors import InputError
from linkgraph.files import WORKBOOK_STARTS, StrPath, open_bytes, shown_path
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_word
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import Floats, Ints
from linkgraph.notes import log
from linkgraph.options import ReadOptions
from linkgraph.puzzles.magic.numbers import checked_numbers
from linkgraph.puzzles.magic.typed import BLANK_MARKS, is_typed_square, respelt
from linkgraph.text import counted, shorten

_IN_MEMORY = "the square"


def load_square(source: Any, *, partial: bool) -> Ints:
    """The square in a file, a text or rows of numbers. Only a `partial` one may have blanks."""
    if isinstance(source, str | os.PathLike):
        return read_square(source, ReadOptions(), partial=partial)
    try:
        values = np.array(source, np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("a square is a path, or rows of numbers all of one length") from error
    if values.ndim != 2 or not 0 < values.shape[0] == values.shape[1]:
        raise InputError(f"a square has as many rows as columns, not the shape {values.shape}")
    return checked_numbers(
        values, partial, lambda problem, row, col: InputError(f"at {row + 1},{col + 1}: {problem}")
    )


def read_square(source: StrPath, options: ReadOptions, *, partial: bool) -> Ints:
    """`source` is a path or, if there is no such file, the square itself."""
    table = _table(source, options)
    rows = _body(table)
    values = _values(table, rows)
    top, left, order = _frame(table, values, partial)
    square = checked_numbers(
        values[top : top + order, left : left + order],
        partial,
        lambda problem, row, column: table.error(problem, rows[top + row], left + column),
    )
    blanks = int(np.count_nonzero(square == 0)) if partial else 0
    found = [f"order {order}, {counted(blanks, 'blank')}", *table.file.assumed, *table.evidence]
    log.info("%s: %s", table.file.name, "; ".join(found))
    return square


def _table(source: StrPath, options: ReadOptions) -> Table:
    if isinstance(source, str) and not os.path.exists(source) and is_typed_square(source):
        return _table_of_text(source, InputFile(_IN_MEMORY, io.BytesIO(), options))
    with open_bytes(source) as stream:
        file = InputFile(shown_path(source), stream, options)
        if stream.read(4) in WORKBOOK_STARTS:
            from linkgraph.formats.tables.spreadsheet import read_sheet

            return read_sheet(file)
        return _table_of_text(file.text(), file)


def _table_of_text(text: str, origin: InputFile) -> Table:
    data = respelt(text, origin.name).encode("utf-8", "replace")
    options = replace(origin.options, encoding="utf-8")
    return read_table(replace(origin, stream=io.BytesIO(data), options=options)).with_every_row()


def _is_text(cell: str) -> bool:
    return bool(cell.strip(BLANK_MARKS)) and is_word(cell)


def _is_caption(row: Row) -> bool:
    """Whether a row is a title, a header or a note, rather than numbers with a slip among them."""
    written = [cell for cell in row.cells if cell]
    texts = sum(map(_is_text, written))
    if not texts or row.rest:
        return False
    return texts > 1 or len(written) == 1 or row.width < 3


def _body(table: Table) -> list[Row]:
    """The rows between the titles and the notes, but for empty lines."""
    rows = [row for row in table.rows if row.filled or row.width > 1]
    numbered = [place for place, row in enumerate(rows) if row.filled and not _is_caption(row)]
    if not numbered:
        raise table.error("there are no rows of numbers; write the square a row to a line")
    start, stop = numbered[0], numbered[-1] + 1
    while start > 0 and not rows[start - 1].filled:
        start -= 1
    while stop < len(rows) and not rows[stop].filled:
        stop += 1
    skipped = sum(row.filled > 0 for row in rows[:start] + rows[stop:])
    if skipped:
        table.file.assumed.append(f"{counted(skipped, 'line')} of titles or notes skipped")
    return rows[start:stop]


def _values(table: Table, rows: list[Row]) -> Floats:
    """The cells as numbers: 0 for a blank that is marked, and NaN for an empty cell."""
    listed = [_row_values(table, row) for row in rows]
    extents = [int(np.flatnonzero(~np.isnan(row)).max(initial=-1)) + 1 for row in listed]
    longest = rows[int(np.argmax(extents))]
    for row in rows:
        if row.filled and row.width < max(extents):
            raise table.error(
                f"this row has {counted(row.width, 'cell')}, but line {longest.line} has "
                f"{max(extents)}; give every row all its cells, with 0 or . for a blank",
                row,
            )
    width = min(row.width for row in rows if row.filled)
    padded = np.full((len(rows), width), np.nan)
    for place, row in enumerate(rows):
        if row.filled:
            padded[place] = listed[place][:width]
    return padded


def _row_values(table: Table, row: Row) -> Floats:
    values = np.zeros(row.width)
    for column, cell in enumerate(row.cells):
        if _is_text(cell):
            problem = f"{shorten(cell, 40)!r} is not a number; write one, or 0 or . for a blank"
            raise table.error(problem, row, column)
        if not cell:
            values[column] = np.nan
        elif cell.strip(BLANK_MARKS):
            values[column] = np.nan_to_num(table.value(row, column), posinf=np.inf, neginf=-np.inf)
    if row.rest:
        values[len(row.cells) + row.rest.columns] = row.rest.weights
    return values


def _frame(table: Table, values: Floats, partial: bool) -> tuple[int, int, int]:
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
        assumed = f" ({'; '.join(table.file.assumed)})" if table.file.assumed else ""
        raise table.error(
            f"{counted(height, 'row')} of {counted(width, 'cell')} are not a square{assumed}; "
            "remove any labels and sums, and write 0 or . for each blank"
        )
    else:
        tops = range(max(0, top + height - order), min(top, len(values) - order) + 1)
        lefts = range(max(0, left + width - order), min(left, values.shape[1] - order) + 1)
        if len(tops) == len(lefts) == 1:
            return tops[0], lefts[0], order
    raise table.error(
        "the empty rows or columns at the edge could be blanks or a margin; "
        "write 0 or . in each blank of the square"
    )


def _span(places: Ints) -> tuple[int, int]:
    return int(places.min()), int(np.ptp(places)) + 1
