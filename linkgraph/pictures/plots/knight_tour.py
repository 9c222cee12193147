"""A knight's tour on its board. The larger the board, the less is drawn of each cell."""

import numpy as np

from linkgraph.files import StrPath
from linkgraph.graph import Floats, Ints
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.page import Page
from linkgraph.pictures.palette import INK, MUTED, RED
from linkgraph.pictures.plots.sheet import Sheet, shaded
from linkgraph.puzzles.knight.board import Board

MAX_NUMBERED_CELLS = 1_024
MAX_LINED_CELLS = 40_000

_CHEQUERS = np.array([[244, 236, 220], [214, 194, 164]], np.uint8)
_CELL, _SMALL_CELL, _MARGIN, _SIDE = 48, 12, 26, 1000
_MAX_PROPORTION = 20
_LARGEST_NUMBER, _WIDEST_NUMBER = 20, 36


def draw_tour(board: Board, tour: Ints, path: StrPath, page: Page, *, closed: bool) -> None:
    title = f"A closed knight's tour of {board}" if closed else f"A knight's tour of {board}"
    if board.size <= MAX_NUMBERED_CELLS:
        canvas = _numbered(board, tour, closed, title, page)
    elif board.size <= MAX_LINED_CELLS:
        canvas = _lined(board, tour, closed, title, page)
    else:
        canvas = _shaded(board, tour, title, page)
    canvas.save(path)


def _centres(board: Board, tour: Ints, cell: int) -> Floats:
    rows, columns = np.divmod(tour, board.columns)
    centres: Floats = (np.c_[columns, rows] + 0.5) * cell
    return centres


def _numbered(board: Board, tour: Ints, closed: bool, title: str, page: Page) -> Sheet:
    width, height = board.columns * _CELL, board.rows * _CELL
    widest = text_width(str(board.size), 1, bold=True)
    room = min(_LARGEST_NUMBER, _WIDEST_NUMBER / widest)
    canvas = Sheet(page, width + 2 * _MARGIN, height + 2 * _MARGIN, title, room)
    shades = np.indices((board.rows, board.columns)).sum(axis=0) % 2
    canvas.bitmap(_MARGIN, _MARGIN, width, height, _CHEQUERS[shades])
    canvas.rectangle(_MARGIN, _MARGIN, width, height, stroke=INK)
    for row in range(board.rows):
        y = _MARGIN + (row + 0.5) * _CELL
        canvas.mark(_MARGIN / 2, y, str(row + 1), size=11, room=room, color=MUTED)
    for column in range(board.columns):
        x = _MARGIN + (column + 0.5) * _CELL
        canvas.mark(x, _MARGIN / 2, str(column + 1), size=11, room=room, color=MUTED)

    centres = _centres(board, tour, _CELL) + _MARGIN
    canvas.polyline(centres, stroke=RED, stroke_width=2, closed=closed)
    size = canvas.legible(min(12, 18 / widest), room)
    radius = 5 if size is None else max(11, 0.75 * size, size * widest / 2 + 2)
    for move, (x, y) in enumerate(centres.tolist(), 1):
        is_end = move in (1, board.size)
        fill = {board.size: INK, 1: RED}.get(move, "white")
        canvas.circle(x, y, radius, fill=fill, stroke=fill if is_end else RED, stroke_width=1.5)
        color = "white" if is_end else INK
        canvas.mark(x, y, str(move), size=size or room, room=room, bold=is_end, color=color)
    return canvas


def _lined(board: Board, tour: Ints, closed: bool, title: str, page: Page) -> Sheet:
    canvas = Sheet(page, board.columns * _SMALL_CELL, board.rows * _SMALL_CELL, title)
    canvas.bitmap(0, 0, canvas.width, canvas.height, shaded(board.numbered(tour)))
    centres = _centres(board, tour, _SMALL_CELL)
    canvas.polyline(centres, stroke=INK, stroke_width=1, closed=closed)
    x, y = centres[0]
    canvas.circle(x, y, _SMALL_CELL / 2, fill=RED, stroke="white")
    return canvas


def _shaded(board: Board, tour: Ints, title: str, page: Page) -> Sheet:
    """Only when each cell is reached: its moves would be finer than a screen's pixels."""
    scale = _SIDE / max(board.rows, board.columns)
    width, height = (max(n * scale, _SIDE / _MAX_PROPORTION) for n in (board.columns, board.rows))
    canvas = Sheet(page, width, height, title)
    canvas.bitmap(0, 0, width, height, shaded(board.numbered(tour)))
    x, y = _centres(board, tour[:1], 1)[0] * (width / board.columns, height / board.rows)
    canvas.circle(x, y, 8, fill=RED, stroke="white", stroke_width=2)
    return canvas
