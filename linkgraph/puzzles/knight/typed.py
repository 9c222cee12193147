"""Boards and cells as people type them: ``3x4``, ``2,3`` and, as in chess, ``b1``."""

import re

from linkgraph.errors import InputError
from linkgraph.files import MAX_CELLS
from linkgraph.notes import log
from linkgraph.puzzles.grid import Cell, cell_name
from linkgraph.puzzles.knight.board import Board
from linkgraph.text import shorten

_NUMBER = r"\s*+([-+]?\d{1,30}+)\s*+"
_SIDES = re.compile(rf"{_NUMBER}(?:(?:[xх×*,]|by|(?<=\s)){_NUMBER})?", re.IGNORECASE)
_ROW_AND_COLUMN = re.compile(rf"[(\[]?{_NUMBER}(?:[,;]|(?<=\s)){_NUMBER}[)\]]?")
_FILE_AND_RANK = re.compile(r"([a-z])(\d{1,30})")


def typed_board(rows: int | str, columns: int | None, max_cells: int = MAX_CELLS) -> Board:
    """
    >>> str(typed_board("8", None)), str(typed_board("3 × 4", None)), str(typed_board(3, 4))
    ('8x8', '3x4', '3x4')
    """
    if not isinstance(rows, str):
        return Board.sized(rows, columns, max_cells)
    sides = _SIDES.fullmatch(rows.strip())
    if sides is None or (sides[2] and columns is not None):
        raise InputError(
            f"{shorten(rows, 40)!r} is not a board; write its side, or ROWSxCOLS as in 3x4"
        )
    return Board.sized(int(sides[1]), int(sides[2]) if sides[2] else columns, max_cells)


def typed_cell(cell: Cell | str, board: Board) -> Cell:
    """In chess, the letter is the column and the number counts the rows from the bottom.

    >>> typed_cell("b1", Board(8, 8)), typed_cell("(2, 3)", Board(8, 8))
    ((8, 2), (2, 3))
    """
    if not isinstance(cell, str):
        return cell
    text = cell.strip().lower()
    pair = _ROW_AND_COLUMN.fullmatch(text)
    if pair:
        return int(pair[1]), int(pair[2])
    chess = _FILE_AND_RANK.fullmatch(text)
    if chess is None:
        raise InputError(
            f"{shorten(cell, 40)!r} is not a cell; write ROW,COL, such as 2,3, or b1 as in chess"
        )
    row = board.rows + 1 - int(chess[2])
    column = ord(chess[1]) - ord("a") + 1
    if not 1 <= row <= board.rows or column > board.columns:
        last = chr(ord("a") + min(board.columns, 26) - 1)
        raise InputError(f"{text} is off the {board} board; give a1 to {last}{board.rows}")
    log.info("%s is the cell %s: a1 is at the bottom left", text, cell_name((row, column)))
    return row, column
