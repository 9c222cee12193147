"""The centres that a Graphviz engine gives to marks. It sees their sizes, and no user's text."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from linkgraph.errors import LimitError, LinkgraphError, TimeLimitError
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, along_the_page
from linkgraph.pictures.scene import Lines

_SCRIPT = Path(__file__).with_name("graphviz_process.py")
_TIMEOUT, _LONGEST_WAIT = 30, 1_000_000
_MOST_MARKS_AND_LINES = 200_000
_MOST_FOR_DOT = 12
_EMS_IN_AN_INCH = 5


def usual_engine(lines: Lines, count: int) -> str:
    """dot is the tidiest for a small tree, and springs for all else."""
    is_small_tree = lines.has_arrows and len(lines) < count <= _MOST_FOR_DOT
    return "dot" if is_small_tree else "neato"


def engine_centres(
    engine: str, extents: Points, lines: Lines, plot: Area, seed: int, timeout: float | None
) -> Points:
    """`extents` are in ems. The centres have no unit."""
    if len(extents) + len(lines) > _MOST_MARKS_AND_LINES:
        raise LimitError(
            f"Graphviz takes at most {_MOST_MARKS_AND_LINES:,} nodes and edges together; "
            "leave out --engine"
        )
    source = _source(extents / _EMS_IN_AN_INCH, lines, plot, seed)
    centres = np.zeros(len(extents), np.complex128)
    for row in _run(engine, source, min(timeout or _TIMEOUT, _LONGEST_WAIT)).splitlines():
        place, _, point = row.partition(" ")
        x, y = map(float, point.split(","))
        centres[int(place)] = complex(x, -y)
    return centres if engine == "dot" else along_the_page(centres, plot)


def _source(inches: Points, lines: Lines, plot: Area, seed: int) -> str:
    direction = "LR" if plot.width > plot.height and len(inches) > _MOST_FOR_DOT else "TB"
    rows = [
        f"digraph {{ rankdir={direction} splines=false start={seed % 2**31 + 1} pack=30",
        'node [shape=box fixedsize=true label=""] edge [len=2]',
    ]
    for place, extent in enumerate(inches.tolist()):
        rows.append(f"{place} [width={extent.real:.2f} height={extent.imag:.2f}]")
    ends = zip(lines.sources.tolist(), lines.targets.tolist(), lines.is_faint.tolist(), strict=True)
    for source, target, is_faint in ends:
        rows.append(f"{source} -> {target}" + (" [len=2.6]" if is_faint else ""))
    return "\n".join([*rows, "}"])


def _run(engine: str, source: str, timeout: float) -> str:
    command = [sys.executable, "-P", str(_SCRIPT), engine]
    try:
        done = subprocess.run(
            command, input=source.encode(), capture_output=True, timeout=timeout, check=False
        )
    except subprocess.TimeoutExpired:
        raise TimeLimitError(
            f"the layout by {engine} ran past the limit of {timeout:g} s; "
            "try --view map without --engine, or --view overview, or raise --layout-timeout"
        ) from None
    # Graphviz writes to standard error on success too.
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LinkgraphError(
            f"the layout by {engine} failed ({reason or f'exit {done.returncode}'}); "
            "try another --engine, or --view map"
        )
    return done.stdout.decode()
