"""Time and memory of a command or a call, and the table that every benchmark prints."""

import compileall
import contextlib
import multiprocessing
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
LINKGRAPH = BIN / "linkgraph"

# An installed package is compiled, and a checkout may not be.
compileall.compile_dir(Path(__file__).parent.parent / "linkgraph", quiet=1)


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def _start(command):
    return psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


def _check(process, command, codes):
    if process.wait() not in codes:
        raise SystemExit(f"exit {process.returncode}: {' '.join(map(str, command))}")


def seconds(command, runs=3, codes=(0,)):
    """The best wall time of `runs` runs."""
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        _check(_start(command), command, codes)
        times.append(time.perf_counter() - started)
    return min(times)


def race(commands, runs, codes=(0,)):
    """The best time of each command. They take turns, so that a slow spell hits them alike."""
    rounds = [[seconds(command, 1, codes) for command in commands] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def fastest_call(function, *arguments, runs=3):
    """Call `function`, which returns its time first, in `runs` fresh processes; keep the least."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return min(pool.apply(function, arguments) for _ in range(runs))


def usage(command, codes=(0,)):
    """One run's wall time, and the peak of the resident memory of all its processes together."""
    started, process, peak = time.perf_counter(), _start(command), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    _check(process, command, codes)
    return Usage(time.perf_counter() - started, peak / 1e6)


def print_table(title, header, rows):
    """Print a Markdown table, a row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
