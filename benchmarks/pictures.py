"""How well the map keeps a site's sections together, and what it costs."""

import logging
import random
import tempfile
import time
from pathlib import Path

import igraph
import numpy as np
from communities import sections
from measure import LINKGRAPH, print_table, race, seconds, usage
from scipy.spatial import KDTree
from sites import USUAL, site

import linkgraph

NEAREST = 10
SIZES = [3_000, 30_000, 300_000]


def share_in_own_section(points, labels):
    nearest = KDTree(points).query(points, NEAREST + 1)[1][:, 1:]
    return (labels[nearest] == labels[:, None]).mean()


def neighbourhoods():
    """Both layouts are judged on the same pages: all but the redirects."""
    for name in USUAL:
        graph = linkgraph.load(site(name))
        started = time.perf_counter()
        dots = linkgraph.draw(graph, view="map", by="communities").positions["nodes"]
        our_time = time.perf_counter() - started
        pages, section_of = [dot["id"] for dot in dots], sections(name, graph)
        labels = np.array([section_of[page] for page in pages])
        ours = share_in_own_section(np.array([(dot["x"], dot["y"]) for dot in dots]), labels)

        numbers = {page: number for number, page in enumerate(graph)}
        peer = igraph.Graph(len(graph), [(numbers[a], numbers[b]) for a, b in graph.edges])
        random.seed(0)
        started = time.perf_counter()
        points = np.array(peer.layout_fruchterman_reingold().coords)
        their_time = time.perf_counter() - started
        theirs = share_in_own_section(points[[numbers[page] for page in pages]], labels)
        yield [name, f"{ours:.1%}", f"{theirs:.1%}", f"{our_time:.1f} s", f"{their_time:.1f} s"]


def whole_command(folder):
    picture, rust = folder / "map.svg", site("Rust")
    draw = [LINKGRAPH, "draw", rust, "-o", picture]
    ours, cluster = race([draw, [LINKGRAPH, "cluster", rust, "--by", "components"]], 3)
    memory, size = usage(draw).megabytes, picture.stat().st_size / 1e6
    times = [f"{ours:.1f} s", f"{cluster:.1f} s", f"{ours / cluster:.1f}x"]
    return [[*times, f"{memory:.0f} MB", f"{size:.1f} MB"]]


def planted(path, count):
    """Groups of 500 nodes. Each node has five edges, of which a tenth lead anywhere."""
    rng = np.random.default_rng(0)
    sources = np.repeat(np.arange(count), 5)
    near = sources // 500 * 500 + rng.integers(0, 500, len(sources))
    anywhere = rng.integers(0, count, len(sources))
    targets = np.where(rng.random(len(sources)) < 0.9, near, anywhere)
    rows = np.column_stack([sources, targets])
    np.savetxt(path, rows, "n%d,n%d", header="source,target", comments="")


def growth(folder):
    before = None
    for count in SIZES:
        planted(folder / "edges.csv", count)
        command = [LINKGRAPH, "draw", folder / "edges.csv", "-o", folder / "map.svg"]
        used = usage(command)
        time_taken = min(used.seconds, seconds(command, runs=1))
        ratio = "" if before is None else f"{time_taken / before:.1f}x"
        yield [f"{count:,}", f"{time_taken:.1f} s", ratio, f"{used.megabytes:.0f} MB"]
        before = time_taken


def main():
    logging.disable(logging.WARNING)
    print_table(
        f"A dot's {NEAREST} nearest dots that are in its section",
        ["Site", "linkgraph", "igraph", "Time", "igraph's"],
        neighbourhoods(),
    )
    with tempfile.TemporaryDirectory() as name:
        header = ["`draw`", "`cluster`", "Ratio", "Memory", "SVG"]
        print_table("The Rust docs", header, whole_command(Path(name)))
        print_table("Growth", ["Nodes", "`draw`", "Ratio", "Memory"], growth(Path(name)))


if __name__ == "__main__":
    main()
