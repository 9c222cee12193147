"""The centres that a Graphviz engine gives to marks. It sees their sizes, and no user's text."""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG
from linkgraph.errors import LimitError, LinkgraphError, TimeLimitError
from linkgraph.messages import option
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, along_the_page
from linkgraph.pictures.scene import Lines
from linkgraph.processes.clock import Clock

_SCRIPT = Path(__file__).with_name("graphviz_process.py")
_USUAL_TIMEOUT = 30
_MOST_MARKS_AND_LINES = 200_000
_MOST_FROM_THE_TOP = 12
_EMS_IN_AN_INCH = 5


def engine_centres(
    engine: str, extents: Points, lines: Lines, plot: Area, seed: int, timeout: float | None
) -> Points:
    """`extents` are in ems. The centres have no unit."""
    if len(extents) + len(lines) > _MOST_MARKS_AND_LINES:
        raise LimitError(
            f"Graphviz takes at most {_MOST_MARKS_AND_LINES:,} nodes and edges together; "
            f"leave out {option('engine')}"
        )
    source = _source(extents / _EMS_IN_AN_INCH, lines, plot, seed)
    centres = np.zeros(len(extents), np.complex128)
    clock = Clock(timeout or _USUAL_TIMEOUT, flag=LAYOUT_FLAG)
    for row in _run(engine, source, clock).splitlines():
        if row.startswith("node "):
            place, x, y = row.split()[1:4]
            centres[int(place)] = complex(float(x), -float(y))
    return centres if engine == "dot" else along_the_page(centres, plot)


def _source(inches: Points, lines: Lines, plot: Area, seed: int) -> str:
    direction = "LR" if plot.width > plot.height and len(inches) > _MOST_FROM_THE_TOP else "TB"
    rows = [
        f"digraph {{ rankdir={direction} splines=false start={seed % 2**31 + 1} pack=30",
        'node [shape=box fixedsize=true label=""] edge [len=2]',
    ]
    for place, extent in enumerate(inches.tolist()):
        rows.append(f"{place} [width={extent.real:.2f} height={extent.imag:.2f}]")
    ends = zip(lines.sources.tolist(), lines.targets.tolist(), lines.is_faint.tolist(), strict=True)
    for source, target, is_faint in ends:
        rows.append(f"{source} -> {target}" + (" [len=2.6]" if is_faint else ""))
    return " ".join([*rows, "}\n"])


def _run(engine: str, source: str, clock: Clock) -> str:
    command = [sys.executable, "-P", str(_SCRIPT), engine]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as process:
        try:
            output = clock.wait_for(partial(_answer, process, source), stop=process.kill)
        except TimeLimitError as error:
            raise TimeLimitError(
                f"in the layout by {engine}, {error}, "
                f"or try {option('view', 'map')} without {option('engine')}, or "
                f"{option('view', 'overview')}"
            ) from None
    if process.returncode:
        reason = output.strip().rpartition("\n")[2] or f"exit {process.returncode}"
        raise LinkgraphError(
            f"the layout by {engine} failed ({reason}); "
            f"try another {option('engine')}, or leave it out"
        )
    return output


def _answer(process: subprocess.Popen[bytes], source: str) -> str:
    """Unlike `communicate`, this leaves the child's input open, which tells it that we live."""
    assert process.stdin is not None and process.stdout is not None
    with suppress(BrokenPipeError):  # Its output says why it has gone.
        process.stdin.write(source.encode())
        process.stdin.flush()
    output: bytes = process.stdout.read()
    process.wait()
    return output.decode(errors="replace")
