"""Flat maps of a maze and of a fill. The cells are one bitmap, so a large map stays small."""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from linkgraph.files import StrPath
from linkgraph.graph import Ints, Mask
from linkgraph.messages import either, log
from linkgraph.pictures.canvas import Pixels
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.page import Page
from linkgraph.pictures.palette import INK
from linkgraph.pictures.plots.sheet import Sheet
from linkgraph.puzzles.fill import Fill
from linkgraph.puzzles.grid import Cell, Grid, cell_name
from linkgraph.puzzles.maze import Maze
from linkgraph.puzzles.raster import Raster

MAX_LABELS = 20_000
MAX_CORNERS = 100_000

_RED, _WALL = "#ff0000", "#3a4352"
_WALL_AND_OPEN = np.array([[58, 67, 82], [255, 255, 255]], np.uint8)
_RED_PIXEL = (255, 0, 0)
_WAVE_NEAR, _WAVE_FAR = np.array([255, 240, 170]), np.array([130, 195, 240])

_SIDE, _LARGEST_CELL, _LABELLED_CELL = 1000, 48, 28
_PNG_SIDE, _PNG_MAX_SIDE = 1600, 4200
_FRAMES, _FRAME_SIDE = 60, 1024
_SPREADING_SECONDS, _SLOWEST_FRAME, _FINAL_SECONDS = 6, 0.4, 3


class _Map(Sheet):
    """A sheet that is addressed by cell."""

    def __init__(self, page: Page, pixels: Pixels, title: str, last_label: int = 0) -> None:
        rows, columns = pixels.shape[:2]
        smallest_cell = _LABELLED_CELL if last_label else 2
        # An even size puts the cells' centres on whole numbers, which are short to write.
        self.cell = max(smallest_cell, min(_LARGEST_CELL, _SIDE // max(rows, columns) // 2 * 2))
        self._room = 0.76 * self.cell / max(text_width(str(last_label), 1, bold=True), 1.25)
        room = self._room if last_label else None
        png_width = columns * _pixels_to_a_cell(max(rows, columns), self.cell)
        super().__init__(page, columns * self.cell, rows * self.cell, title, room, png_width)
        self.line_width = max(self.cell / 6, min(self.cell, max(self.width, self.height) / 300))
        self.end_radius = max(self.cell / 4, max(self.width, self.height) / 130)
        self.bitmap(0, 0, self.width, self.height, pixels)

    def fit_corridors(self, clearance: int) -> None:
        """Size the route by corridors whose middle is this many cells from their walls."""
        corridor = (2 * clearance - 1) * self.cell
        seen_from_afar = min(corridor / 2, max(self.width, self.height) / 300)
        self.line_width = max(self.line_width, corridor / 4, seen_from_afar)
        self.end_radius = max(self.end_radius / 2, corridor / 4)

    def centres(self, cells: list[Cell] | Ints) -> NDArray[np.float64]:
        return (np.array(cells, np.float64).reshape(-1, 2)[:, ::-1] - 0.5) * self.cell

    def route(self, corners: Ints) -> None:
        self.polyline(self.centres(corners), stroke=_RED, stroke_width=self.line_width)

    def end(self, cell: Cell, *, solid: bool) -> None:
        radius = self.end_radius
        # On a fine map the mark is wider than its cell, and must not hang over the edge.
        sides = np.array([self.width, self.height])
        inset = np.minimum(1.25 * radius, sides / 2)
        x, y = np.clip(self.centres([cell])[0], inset, sides - inset)
        fill = _RED if solid else "white"
        self.circle(x, y, radius, fill=fill, stroke=_RED, stroke_width=radius / 2)

    def labels(self, labels: Ints, where: Mask, *, on_route: bool = False) -> None:
        size = min(0.42 * self.cell, 0.92 * self._room)
        color = "white" if on_route else INK
        centres = self.centres(np.argwhere(where) + 1).tolist()
        for (x, y), label in zip(centres, labels[where].tolist(), strict=True):
            if on_route:
                self.circle(x, y, self.cell * 0.4, fill=_RED)
            self.mark(x, y, str(label), size=size, room=self._room, bold=on_route, color=color)


def _pixels_to_a_cell(cells: int, cell: int) -> float:
    """In a PNG: a whole number, where that fits."""
    wanted = max(cell, min(2 * _LARGEST_CELL, _PNG_SIDE // cells))
    if cells > _PNG_MAX_SIDE:
        return _PNG_MAX_SIDE / cells
    return min(wanted, _PNG_MAX_SIDE // cells)


def draw_maze(
    maze: Maze, path: StrPath, page: Page, *, labels: bool = False, animate: bool = False
) -> None:
    """Draw the walls and the route; with `labels` or `animate`, the wave too."""
    pixels, corners = _ground(maze), _corners(_drawn_route(maze))
    numbered = labels and not maze.plan.has_fine_cells and _labels_fit(maze.labels)
    if labels and not animate:
        reached = maze.labels > 0
        rounds, colors = _rounds(maze.labels)
        pixels[reached] = colors[rounds[reached] - 1]
    if len(corners) > MAX_CORNERS and not animate:
        # So long a line would outweigh the map, and its cells are finer than a screen's pixels.
        pixels[_route_mask(maze)] = _RED_PIXEL
        corners = corners[:0]

    found = "No route" if maze.route is None else "The route"
    title = f"{found} from {cell_name(maze.start)} to {cell_name(maze.finish)}"
    canvas = _Map(page, pixels, title, int(maze.labels.max()) if numbered else 0)
    if maze.plan.scan is not None:
        canvas.fit_corridors(maze.plan.scan.clearance)
    if animate:
        seconds = _spread(canvas, maze.labels, numbered=numbered)
        _partitions(canvas, maze)
        with canvas.appearing(seconds, seconds + _FINAL_SECONDS):
            _route(canvas, maze, corners, numbered=numbered)
    else:
        _partitions(canvas, maze)
        if numbered:
            canvas.labels(maze.labels, (maze.labels > 0) & ~_route_mask(maze))
        _route(canvas, maze, corners, numbered=numbered)
    canvas.save(path)


def _ground(maze: Maze) -> Pixels:
    scan = maze.plan.scan
    return _walls(maze.plan.grid.free) if scan is None else scan.raster.on_paper()


def _drawn_route(maze: Maze) -> list[Cell] | None:
    if maze.plan.scan is None or maze.route is None:
        return maze.route
    from linkgraph.puzzles.maze.enclosure import centred

    return centred(maze.route, maze.free, ~maze.plan.grid.free, maze.plan.scan.clearance)


def _partitions(canvas: _Map, maze: Maze) -> None:
    """Each straight run of walls between rooms as one line."""
    partitions = maze.plan.partitions
    if partitions is None:
        return
    cell, (rows, columns) = canvas.cell, maze.free.shape
    inner, outer = list[str](), list[str]()
    for row, first, length in _runs(partitions[::2, 1::2]):
        lines = outer if row in (0, rows) else inner
        lines.append(f"M{first * cell} {row * cell}h{length * cell}")
    for column, first, length in _runs(partitions[1::2, ::2].T):
        lines = outer if column in (0, columns) else inner
        lines.append(f"M{column * cell} {first * cell}v{length * cell}")
    canvas.path("".join(inner), stroke=_WALL, stroke_width=cell / 8, stroke_linecap="square")
    # Half of the outer wall's width is off the sheet.
    canvas.path("".join(outer), stroke=_WALL, stroke_width=cell / 4)


def _runs(walls: Mask) -> list[list[int]]:
    """The row, the first column and the length of each run of walls."""
    changes = np.diff(walls, axis=1, prepend=False, append=False)
    rows, columns = changes.nonzero()
    runs: list[list[int]] = np.c_[rows[::2], columns[::2], columns[1::2] - columns[::2]].tolist()
    return runs


def _route(canvas: _Map, maze: Maze, corners: Ints, *, numbered: bool) -> None:
    canvas.route(corners)
    if numbered and maze.route:
        canvas.labels(maze.labels, _route_mask(maze), on_route=True)
    else:
        canvas.end(maze.finish, solid=False)
        if not numbered:
            canvas.end(maze.start, solid=True)


def draw_fill(outline: Grid | Raster, fill: Fill, color: str, path: StrPath, page: Page) -> None:
    """Draw a picture or a grid with the paint and the route of any leak."""
    if isinstance(outline, Grid):
        outline = Raster(outline.name, Image.fromarray(_walls(outline.free)))
    title = "A closed contour" if fill.closed else "A contour that leaks"
    canvas = _Map(page, outline.painted(fill.mask, color), title)
    if fill.leak:
        canvas.route(_corners(fill.leak))
        canvas.end(fill.leak[0], solid=True)
    canvas.save(path)


def _walls(free: Mask) -> Pixels:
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
    count = np.count_nonzero(labels)
    if count > MAX_LABELS:
        log.warning(
            "the picture shows the wave by colour alone: its %s labels would be too small to "
            "read; %s lists them",
            f"{count:,}",
            either("--format json"),
        )
    return bool(count <= MAX_LABELS)


def _rounds(labels: Ints) -> tuple[Pixels, Pixels]:
    """The labels gathered into at most `_FRAMES` rounds, from 1, and the colour of each round."""
    last = int(labels.max())
    count = min(_FRAMES, last)
    round_of_label = np.ceil(np.arange(last + 1) * count / last).astype(np.uint8)
    return round_of_label[labels], np.linspace(_WAVE_NEAR, _WAVE_FAR, count).astype(np.uint8)


def _spread(canvas: _Map, labels: Ints, *, numbered: bool) -> float:
    """Lay the wave over the map a round at a time, and return the seconds that this takes."""
    rounds, colors = _rounds(labels)
    block = ceil(max(labels.shape) / _FRAME_SIDE)
    for axis, side in enumerate(labels.shape):
        rounds = np.maximum.reduceat(rounds, np.arange(0, side, block), axis)
    pause = min(_SLOWEST_FRAME, _SPREADING_SECONDS / len(colors))
    seconds = pause * len(colors)
    for number, color in enumerate(colors):
        front = rounds == number + 1
        with canvas.appearing(number * pause, seconds + _FINAL_SECONDS):
            _shade(canvas, front, color, block)
            if numbered and block == 1:
                canvas.labels(labels, front)
    return seconds


def _shade(canvas: _Map, front: Mask, color: Pixels, block: int) -> None:
    if not front.any():
        return
    # Blocks of several cells cover walls too, which should show through.
    opacity = 255 if block == 1 else 160
    unit = block * canvas.cell
    paint = np.array([*color, opacity], np.uint8)
    places = np.argwhere(front)
    (top, left), (bottom, right) = places.min(axis=0), places.max(axis=0) + 1
    pixels = front[top:bottom, left:right, None].view(np.uint8) * paint
    canvas.bitmap(left * unit, top * unit, (right - left) * unit, (bottom - top) * unit, pixels)
