"""Clustering real sites, whole command, beside the floor and lychee."""

import logging
import sys
from pathlib import Path

from measure import LINKGRAPH, print_table, ratios, spread, timings, usage, wall_times
from peers import lychee
from sites import USUAL, site

import linkgraph

PLAIN_SCRIPT = Path(__file__).with_name("plain_crawl.py")
FLOOR = Path(__file__).with_name("crawl_floor.py")
RUNS = 5


def counts():
    for name in USUAL:
        graph = linkgraph.load(site(name))
        depths = linkgraph.wave(graph).distances
        figures = len(graph), len(graph.edges), len(linkgraph.clusters(graph)), len(depths)
        yield [name, *(f"{figure:,}" for figure in figures), max(depths.values())]


def races(name, runs):
    folder = site(name)
    commands = {
        "`cluster`": [LINKGRAPH, "cluster", folder, "--by", "components"],
        "The floor": [sys.executable, FLOOR, folder],
    }
    # These runs also bring the pages into the system's cache.
    memory = {what: f"{usage(command).megabytes:.0f} MB" for what, command in commands.items()}
    commands["lychee"] = lychee(folder)
    # lychee's 2 says that it found broken links.
    found = dict(zip(commands, timings(commands.values(), runs, codes=(0, 2)), strict=True))
    for what, own in found.items():
        processor = spread([run.processor for run in own], " s")
        ratio = "" if what == "lychee" else ratios(found["lychee"], own)
        yield [name, what, wall_times(own), processor, memory.get(what, ""), ratio]


def others():
    python = site("Python")
    commands = [
        [LINKGRAPH, "cluster", python, "--by", "components"],
        [sys.executable, PLAIN_SCRIPT, python],
    ]
    ours, script = timings(commands, 1)
    # The script has one core and we have all, so only processor times are alike.
    times = [f"{run.processor:.2f} s of processor time" for run in (*ours, *script)]
    ratio = f"{script[0].processor / ours[0].processor:.0f}x as fast"
    yield ["`cluster`, Python", times[0], "plain script", times[1], ratio]

    ours, click = timings([[LINKGRAPH, "--help"], [sys.executable, "-c", "import click"]], 20)
    ratio = f"{ratios(ours, click)} the time"
    yield ["`--help`", wall_times(ours), "`import click`", wall_times(click), ratio]


def main():
    logging.disable(logging.WARNING)
    print_table("Sites", ["Site", "Pages", "Edges", "Components", "Reached", "Depth"], counts())
    print_table(
        f"Crawl: the median and the range of {RUNS} runs",
        ["Site", "Command", "Time", "Processor time", "Memory", "Speed against lychee"],
        (row for name in ("Python", "JDK", "Rust") for row in races(name, RUNS)),
    )
    print_table("Others", ["Command", "Time", "Peer", "Time", "Ratio"], others())


if __name__ == "__main__":
    main()
