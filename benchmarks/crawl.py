"""Clustering real sites, whole command, beside lychee, the first release and a plain script."""

import logging
import sys
from pathlib import Path

from measure import LINKGRAPH, print_table, race, seconds, usage
from peers import first_release, lychee
from sites import USUAL, site

import linkgraph

PLAIN_SCRIPT = Path(__file__).with_name("plain_crawl.py")


def counts():
    for name in USUAL:
        graph = linkgraph.load(site(name))
        depths = linkgraph.wave(graph).distances
        figures = len(graph), len(graph.edges), len(linkgraph.clusters(graph)), len(depths)
        yield [name, *(f"{figure:,}" for figure in figures), max(depths.values())]


def races():
    for name in ("Python", "JDK", "Rust"):
        commands = [[LINKGRAPH, "cluster", site(name)], [*first_release(), "cluster", site(name)]]
        ours, released = race(commands, 7)
        peer = seconds(lychee(site(name)), 2, codes=(0, 2))
        ours_mb, released_mb = (f"{usage(command).megabytes:.0f} MB" for command in commands)
        times = f"{ours:.2f} s, {ours_mb}", f"{released:.2f} s, {released_mb}"
        yield [name, *times, f"{peer:.1f} s", f"{peer / ours:.1f}x"]


def others():
    def row(what, command, peer, peer_command, runs=(3, 3)):
        ours, theirs = seconds(command, runs[0]), seconds(peer_command, runs[1])
        ratio = (
            f"{theirs / ours:.0f}x as fast"
            if ours < theirs / 2
            else f"{ours / theirs:.1f}x the time"
        )
        return [what, f"{ours:.2f} s", peer, f"{theirs:.2f} s", ratio]

    python = site("Python")
    script = [sys.executable, PLAIN_SCRIPT, python]
    yield row("`cluster`, Python", [LINKGRAPH, "cluster", python], "plain script", script, (5, 1))
    click = [sys.executable, "-c", "import click"]
    yield row("`--help`", [LINKGRAPH, "--help"], "`import click`", click, (20, 20))


def main():
    logging.disable(logging.WARNING)
    print_table("Sites", ["Site", "Pages", "Edges", "Components", "Reached", "Depth"], counts())
    print_table("Crawl", ["Site", "`cluster`", "First release", "lychee", "Ratio"], races())
    print_table("Others", ["Command", "Time", "Peer", "Time", "Ratio"], others())


if __name__ == "__main__":
    main()
