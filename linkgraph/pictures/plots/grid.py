"""Flat maps of a maze and of a fill. The cells are one bitmap, so a large map stays small."""

import logging

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from linkgraph.files import StrPath
from linkgraph.indexed import Ints, Mask
from linkgraph.pictures.canvas import Canvas, text_width
from linkgraph.pictures.canvas.shapes import Pixels
from linkgraph.puzzles.fill import Fill
from linkgraph.puzzles.grid import Cell, Grid, cell_name
from linkgraph.puzzles.grid_image import Raster
from linkgraph.puzzles.maze import Maze

log = logging.getLogger(__name__)

MAX_LABELS = 20_000
MAX_CORNERS = 100_000

_RED, _INK = "#ff0000", "#1c2430"
_WALL_AND_OPEN = np.array([[58, 67, 82], [255, 255, 255]], np.uint8)
_RED_PIXEL = (255, 0, 0)
_WAVE_NEAR, _WAVE_FAR = np.array([255, 240, 170]), np.array([130, 195, 240])

_SIDE, _LARGEST_CELL, _LABELLED_CELL = 1000, 48, 28
_PNG_SIDE, _PNG_MAX_SIDE = 1600, 4200
_FRAMES, _FRAME_SIDE = 60, 1024
_SPREADING_SECONDS, _SLOWEST_FRAME, _FINAL_SECONDS = 6, 0.4, 3


class _Map(Canvas):
    """A canvas that is addressed by cell."""

    def __init__(self, pixels: Pixels, title: str, smallest_cell: int = 2) -> None:
        rows, columns = pixels.shape[:2]
        # An even size puts the cells' centres on whole numbers, which are short to write.
        self.cell = max(smallest_cell, min(_LARGEST_CELL, _SIDE // max(rows, columns) // 2 * 2))
        super().__init__(columns * self.cell, rows * self.cell, title=title)
        self.line_width = max(self.cell / 6, min(self.cell, max(self.width, self.height) / 300))
        self.bitmap(0, 0, self.width, self.height, pixels)

    def centres(self, cells: list[Cell] | Ints) -> NDArray[np.float64]:
        return (np.array(cells, np.float64).reshape(-1, 2)[:, ::-1] - 0.5) * self.cell

    def route(self, corners: Ints) -> None:
        self.polyline(self.centres(corners), stroke=_RED, stroke_width=self.line_width)

    def end(self, cell: Cell, *, solid: bool) -> None:
        radius = max(self.cell / 4, max(self.width, self.height) / 130)
        # On a fine map the mark is wider than its cell, and must not hang over the edge.
        sides = np.array([self.width, self.height])
        inset = np.minimum(1.25 * radius, sides / 2)
        x, y = np.clip(self.centres([cell])[0], inset, sides - inset)
        fill = _RED if solid else "white"
        self.circle(x, y, radius, fill=fill, stroke=_RED, stroke_width=radius / 2)

    def labels(self, labels: Ints, where: Mask, *, on_route: bool = False) -> None:
        size = self.cell * min(0.42, 0.7 / text_width(str(labels.max()), 1, bold=True))
        color = "white" if on_route else _INK
        centres = self.centres(np.argwhere(where) + 1).tolist()
        for (x, y), label in zip(centres, labels[where].tolist(), strict=True):
            if on_route:
                self.circle(x, y, self.cell * 0.4, fill=_RED)
            self.text(x, y, str(label), size=size, anchor="middle", bold=on_route, color=color)

    def write(self, path: StrPath) -> None:
        """Save it; a PNG gets a whole number of pixels to a cell, where that fits."""
        cells = round(max(self.width, self.height)) // self.cell
        wanted = max(self.cell, min(2 * _LARGEST_CELL, _PNG_SIDE // cells))
        side = cells * min(wanted, _PNG_MAX_SIDE // cells) or _PNG_MAX_SIDE
        self.save(path, size=(side, side))


def draw_maze(maze: Maze, path: StrPath, *, labels: bool = False, animate: bool = False) -> None:
    """Draw the walls and the route; with `labels` or `animate`, the wave too."""
    pixels, corners = _plan(maze.free), _corners(maze.route)
    numbered = labels and _labels_fit(maze.labels)
    if labels and not animate:
        reached = maze.labels > 0
        rounds, colors = _rounds(maze.labels)
        pixels[reached] = colors[rounds[reached] - 1]
    if len(corners) > MAX_CORNERS and not animate:
        # So long a line would outweigh the map, and its cells are finer than a screen's pixels.
        pixels[_route_mask(maze)], corners = _RED_PIXEL, corners[:0]

    found = "No route" if maze.route is None else "The route"
    title = f"{found} from {cell_name(maze.start)} to {cell_name(maze.finish)}"
    canvas = _Map(pixels, title, _LABELLED_CELL if numbered else 2)
    if animate:
        _spread(canvas, maze.labels, numbered=numbered)
    elif numbered:
        canvas.labels(maze.labels, (maze.labels > 0) & ~_route_mask(maze))
    canvas.route(corners)
    if numbered and maze.route:
        canvas.labels(maze.labels, _route_mask(maze), on_route=True)
    else:
        canvas.end(maze.finish, solid=False)
        if not numbered:
            canvas.end(maze.start, solid=True)
    if animate:
        canvas.pause(_FINAL_SECONDS)
    canvas.write(path)


def draw_fill(outline: Grid | Raster, fill: Fill, color: str, path: StrPath) -> None:
    """Draw a picture or a grid with the paint and the route of any leak."""
    if isinstance(outline, Grid):
        outline = Raster(outline.name, Image.fromarray(_plan(outline.free)))
    title = "A closed contour" if fill.closed else "A contour that leaks"
    canvas = _Map(outline.painted(fill.mask, color), title)
    if fill.leak:
        canvas.route(_corners(fill.leak))
        canvas.end(fill.leak[0], solid=True)
    canvas.write(path)


def _plan(free: Mask) -> Pixels:
    return _WALL_AND_OPEN[free.view(np.uint8)]


def _corners(route: list[Cell] | None) -> Ints:
    """The ends of a route and the cells where it turns."""
    cells = np.array(route or [], np.int32).reshape(-1, 2)
    turns = np.ones(len(cells), bool)
    turns[1:-1] = np.diff(cells, 2, axis=0).any(axis=1)
    return cells[turns]


def _route_mask(maze: Maze) -> Mask:
    mask = np.zeros_like(maze.free)
    mask[tuple(np.array(maze.route or [], np.int32).reshape(-1, 2).T - 1)] = True
    return mask


def _labels_fit(labels: Ints) -> bool:
    if (count := np.count_nonzero(labels)) > MAX_LABELS:
        log.warning(
            "the picture shows the wave by colour alone: its %s labels would be too small to "
            "read; --format json lists them",
            f"{count:,}",
        )
    return bool(count <= MAX_LABELS)


def _rounds(labels: Ints) -> tuple[Pixels, Pixels]:
    """The labels gathered into at most `_FRAMES` rounds, from 1, and the colour of each round."""
    last = int(labels.max())
    count = min(_FRAMES, last)
    round_of_label = np.ceil(np.arange(last + 1) * count / last).astype(np.uint8)
    return round_of_label[labels], np.linspace(_WAVE_NEAR, _WAVE_FAR, count).astype(np.uint8)


def _spread(canvas: _Map, labels: Ints, *, numbered: bool) -> None:
    """Lay the wave over the map a round at a time."""
    rounds, colors = _rounds(labels)
    block = -(-max(labels.shape) // _FRAME_SIDE)
    for axis, side in enumerate(labels.shape):
        rounds = np.maximum.reduceat(rounds, np.arange(0, side, block), axis)
    # Blocks of several cells cover walls too, which should show through.
    opacity, unit = 255 if block == 1 else 160, block * canvas.cell
    for number, color in enumerate(colors, 1):
        front = rounds == number
        if front.any():
            places = np.argwhere(front)
            (top, left), (bottom, right) = places.min(axis=0), places.max(axis=0) + 1
            pixels = front[top:bottom, left:right, None] * np.array([*color, opacity], np.uint8)
            width, height = (right - left) * unit, (bottom - top) * unit
            canvas.bitmap(left * unit, top * unit, width, height, pixels)
        if numbered and block == 1:
            canvas.labels(labels, front)
        canvas.pause(min(_SLOWEST_FRAME, _SPREADING_SECONDS / len(colors)))
