"""The maps of the Moving AI benchmarks."""

import re
from dataclasses import replace

from linkgraph.errors import InputError
from linkgraph.files import (
    check_cells,
)
from linkgraph.puzzles.grid import TERRAIN, Grid
from linkgraph.puzzles.notations.numbered_lines import (
    Line,
    check_symbols,
    check_widths,
)
from linkgraph.text import counted

_MAP_SIDE = re.compile(r"\s*(height|width)\s+0*([1-9][0-9]{0,17})\s*")


def parse_map(lines: list[Line], name: str, max_cells: int) -> Grid:
    """A Moving AI map: the lines ``type``, ``height``, ``width`` and ``map``, then the rows."""
    written = [Line(number, text.strip()) for number, text in lines if text.strip()]
    header, body = tuple(line.text for line in written[:4]), written[4:]
    sides = {
        side[1]: int(side[2]) for text in header if (side := _MAP_SIDE.fullmatch(text.lower()))
    }
    if len(sides) < 2 or header[-1].lower() != "map":
        raise InputError(
            f"{name}, line {written[0].number}: the map's header is damaged; write the four lines "
            "'type octile', 'height ROWS', 'width COLUMNS' and 'map'"
        )
    check_cells(sides["height"] * sides["width"], max_cells, name)
    rows = [line.text for line in body]
    check_symbols(rows, body, name, TERRAIN)
    check_widths(rows, body, name, sides["width"])
    if len(rows) != sides["height"]:
        raise InputError(
            f"{name}, line {written[-1].number}: the map has {counted(len(rows), 'row')}, "
            f"but its header says {sides['height']:,}; copy the file again or correct the height"
        )
    return replace(Grid.from_rows(name, rows, TERRAIN), header=header)
