"""Permutations as rows of tiles, a colour to each item, which shows the order's pattern."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from math import ceil, sqrt

from linkgraph.errors import InputError, LimitError
from linkgraph.files import StrPath
from linkgraph.messages import either
from linkgraph.pictures.canvas.fonts import text_width
from linkgraph.pictures.page import Page
from linkgraph.pictures.palette import INK
from linkgraph.pictures.plots.sheet import Sheet
from linkgraph.text import shorten

MAX_TILES = 10_000

_TILE, _ROW, _GAP = 26, 30, 22
_ROOM = 22
_LONGEST_LABEL = 20
_COLORS = ("#ffe08a", "#9fd8b4", "#94bdf0", "#f5a9a0", "#cdb4ec", "#f8c291", "#a5e3ea", "#d5d8dc")


def draw_permutations(
    permutations: Iterable[Sequence[str]], separator: str, path: StrPath, page: Page
) -> None:
    """They run down each column, and then on to the next."""
    remaining = iter(permutations)
    first = next(remaining)
    if not first:
        raise InputError("an empty text has nothing to draw; give at least one character")
    rows = [first, *islice(remaining, MAX_TILES // len(first))]
    if len(rows) * len(first) > MAX_TILES:
        raise LimitError(
            f"a picture holds at most {MAX_TILES:,} tiles; draw fewer with {either('--limit')}"
        )
    labels = {item: shorten(item, _LONGEST_LABEL) for item in first}
    tile = max(_TILE, *(text_width(label, _ROOM) + 4 for label in labels.values()))
    pitch = len(first) * tile + _GAP
    # Full columns show the pattern best, so their number divides the rows where it can.
    most = ceil(sqrt(2 * len(rows) * _ROW / pitch))
    columns = next((n for n in range(most, most // 2, -1) if len(rows) % n == 0), most)
    depth = ceil(len(rows) / columns)
    height = depth * _ROW + _TILE - _ROW + 2 * _GAP
    canvas = Sheet(
        page, columns * pitch + _GAP, height, f"Permutations of {separator.join(first)}", _ROOM
    )
    colors = dict(zip(sorted(set(first)), cycle(_COLORS)))
    for number, permutation in enumerate(rows):
        y = _GAP + number % depth * _ROW
        for place, item in enumerate(permutation):
            x = _GAP + number // depth * pitch + place * tile
            canvas.rectangle(x, y, tile, _TILE, fill=colors[item], stroke="white")
            canvas.mark(x + tile / 2, y + _TILE / 2, labels[item], size=15, room=_ROOM, color=INK)
    canvas.save(path)
