"""Grids as people type, paste and export them: rows of symbols, with or without separators."""

from statistics import mode

from linkgraph.errors import InputError
from linkgraph.files import check_cells
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.notes import log
from linkgraph.puzzles.grid import Alphabet, Grid
from linkgraph.puzzles.notations.cells import EMPTY, separator_of, split_cells, symbol_of
from linkgraph.puzzles.notations.drawing import is_drawing, parse_drawing
from linkgraph.puzzles.notations.numbered_lines import (
    Line,
    check_widths,
    foreign_cell,
    foreign_column,
)
from linkgraph.puzzles.notations.signs import alphabet_of
from linkgraph.puzzles.notations.titles import INK, is_bare_row, is_prose, passes_for_row, skip
from linkgraph.text import counted


def parse_rows(lines: list[Line], name: str, max_cells: int) -> Grid:
    """The grid among `lines`, without the titles, headers and footers around it."""
    written = [line for line in lines if INK.search(line.text)]
    if not written:
        raise InputError(f"{name} is empty; write rows of 0 and 1, or of # and .")
    alphabet = alphabet_of(written)
    first, end = _rows_span(written, alphabet)
    opening = [line.head for line in lines if line.number <= written[first].number]
    if is_literal("\n".join(opening)):
        return _parse_literal(lines, name, max_cells)
    bare = (line for line in written[first:end] if is_bare_row(line, alphabet))
    model = next(bare, written[first]).text
    separator = _separator(model, written[first:end], alphabet)
    width = len(split_cells(model, separator))

    # A line that could be a mistyped row stays, so that it is reported and not lost.
    while first > 0 and passes_for_row(written[first - 1], alphabet, separator, width):
        first -= 1
    while end < len(written) and passes_for_row(written[end], alphabet, separator, width):
        end += 1
    body = written[first:end]
    if separator != "\t" and is_drawing(body, alphabet):
        grid = parse_drawing(lines, body, name, alphabet, max_cells)
    else:
        has_labels = first > 0 and _has_empty_corner(written[first - 1], separator, width)
        spanned = lines[lines.index(body[0]) : len(lines) - lines[::-1].index(body[-1])]
        if separator and alphabet.passages == EMPTY:
            body = [line for line in spanned if not line.is_blank or separator in line.text]
        grid = _parse_table(body, name, alphabet, separator, int(has_labels), max_cells)
        if len(spanned) > len(body):
            log.warning("%s: skipped blank lines between the rows, and read one grid", name)
    skip(written[:first] + written[end:], grid)
    return grid


def _rows_span(lines: list[Line], alphabet: Alphabet) -> tuple[int, int]:
    """From the first line that looks like a row to just past the last one."""
    places = range(len(lines))
    first = next((at for at in places if not is_prose(lines[at], alphabet)), None)
    if first is None:
        return 0, len(lines)
    last = next(at for at in reversed(places) if not is_prose(lines[at], alphabet))
    return first, last + 1


def _separator(model: str, rows: list[Line], alphabet: Alphabet) -> str:
    """Where passages are empty cells, the model row may have separators only at its ends."""
    if alphabet.passages == EMPTY:
        shown = {separator_of(row.head) for row in rows}
        for separator in ";,\t":
            if separator in shown and separator in model:
                return separator
    return separator_of(model)


def _has_empty_corner(heading: Line, separator: str, width: int) -> bool:
    """Whether column names start with an empty cell, which stands above the names of the rows."""
    if not separator:
        return False
    names = split_cells(heading.text, separator)
    return len(names) == width and symbol_of(names[0]) == EMPTY and all(names[1:])


def _parse_table(
    body: list[Line], name: str, alphabet: Alphabet, separator: str, labels: int, max_cells: int
) -> Grid:
    """Rows of cells, the first `labels` of which name the row."""
    rows, total = [], 0
    for line in body:
        cells = split_cells(line.text, separator)[labels:]
        row = cells if isinstance(cells, str) else "".join(map(symbol_of, cells))
        rows.append(row if alphabet.passages == EMPTY else row.rstrip(EMPTY))
        total += len(rows[-1])
        if total > max_cells:
            check_cells(max(total, len(rows[-1]) * len(body)), max_cells, name)

    if separator == "\t" and alphabet.passages == EMPTY:
        # Editors trim the tabs at the end of a line.
        width = max(map(len, rows))
        check_cells(width * len(rows), max_cells, name)
        rows = [row.ljust(width) for row in rows]

    # A sheet's grid need not start in its first column. Bars show where a table's cells are.
    margin = 0
    if separator != "|" or alphabet.passages != EMPTY:
        margin = min(len(row) - len(row.lstrip(EMPTY)) for row in rows)
        end = max(len(row.rstrip(EMPTY)) for row in rows)
        rows = [row[margin:end] for row in rows]
    for row, line in zip(rows, body, strict=True):
        column = foreign_column(row, alphabet)
        if column is not None:
            column += labels + margin
            cell = split_cells(line.text, separator)[column]
            raise foreign_cell(name, line, column, cell, alphabet)
    check_widths(rows, body, name, max(1, mode(map(len, rows))))
    if len(split_cells(body[0].text, separator)) > labels + len(rows[0]):
        log.info("%s: skipped empty columns, and read %s", name, counted(len(rows[0]), "column"))
    return Grid.from_rows(name, rows, alphabet, separator)


def _parse_literal(lines: list[Line], name: str, max_cells: int) -> Grid:
    """Rows in brackets, as in ``maze = [[1, 0], [1, 1]]``."""
    rows = literal_rows("\n".join(line.text for line in lines))
    body = [Line(lines[place - 1].number, ",".join(cells)) for place, cells in rows]
    if not body:
        raise InputError(f"{name} has brackets but no rows; write rows of 0 and 1, or of # and .")
    return _parse_table(body, name, alphabet_of(body), ",", 0, max_cells)
