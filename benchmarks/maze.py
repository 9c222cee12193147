"""Building and solving a maze, against networkx, and how the time grows with the maze.

Each measurement runs in a fresh process, from an array of open cells to the list of the route's
cells. Its memory is the growth of the process's peak, so neither side pays for its imports.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

import networkx as nx
import numpy as np
import psutil
from measure import LINKGRAPH, fastest_call, print_table, seconds

from linkgraph import solve_maze
from linkgraph.puzzles.grid_files import load_grid


def corridors(side):
    """A maze with one route between any two cells, carved by a depth-first walk."""
    choose, free = random.Random(0).choice, bytearray(side * side)
    rooms = np.zeros((side + 2, side), np.uint8)
    rooms[1 : side - 1 : 2, 1::2] = 1
    unvisited, trail = bytearray(rooms), [side + 1]
    free[side + 1], unvisited[side + 1] = 1, 0
    while trail:
        here = trail[-1]
        if ways := [way for way in (-side, -1, 1, side) if unvisited[here + 2 * way]]:
            way = choose(ways)
            free[here + way] = free[here + 2 * way] = 1
            unvisited[here + 2 * way] = 0
            trail.append(here + 2 * way)
        else:
            trail.pop()
    return np.frombuffer(free, bool).reshape(side, side)


def rubble(side):
    """Open ground with a quarter of the cells blocked, and clear corners."""
    free = np.random.default_rng(0).random((side, side)) > 0.25
    free[:9, :9] = free[-9:, -9:] = True
    return free


def with_networkx(free):
    """Only the open cells' edges are added: far leaner than pruning `nx.grid_2d_graph`."""
    graph = nx.Graph()
    for down, right, joined in (
        (0, 1, free[:, :-1] & free[:, 1:]),
        (1, 0, free[:-1] & free[1:]),
    ):
        ends = zip(*(axis.tolist() for axis in joined.nonzero()), strict=True)
        graph.add_edges_from(((r, c), (r + down, c + right)) for r, c in ends)
    first, last = np.flatnonzero(free)[[0, -1]].tolist()
    return nx.shortest_path(graph, divmod(first, free.shape[1]), divmod(last, free.shape[1]))


def peak_memory():
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def run_once(solver, path):
    free = np.load(path)
    resident, started = psutil.Process().memory_info().rss, time.process_time()
    route = solver(free)
    return time.process_time() - started, (peak_memory() - resident) / 1e6, len(route) - 1


def best(solver, free, folder, runs=2):
    """CPU seconds, megabytes and steps of the fastest run."""
    np.save(folder / "maze.npy", free)
    return fastest_call(run_once, solver, folder / "maze.npy", runs=runs)


def compared(mazes, folder):
    for name, free in mazes:
        ours, our_memory, steps = best(solve_maze, free, folder)
        theirs, their_memory, their_steps = best(with_networkx, free, folder)
        if steps != their_steps:
            raise SystemExit(f"{name}: {steps} steps, but networkx finds {their_steps}")
        times = f"{ours:.3f}", f"{theirs:.2f}", f"{theirs / ours:.0f}x"
        memory = f"{our_memory:.0f}", f"{their_memory:.0f}", f"{their_memory / our_memory:.0f}x"
        yield name, f"{steps:,}", *times, *memory


def growth(sides, folder):
    for make in (corridors, rubble):
        for side in sides:
            free, text, picture = make(side), folder / "maze.txt", folder / "maze.svg"
            spent, memory, _ = best(solve_maze, free, folder)
            text.write_bytes(b"\n".join(map(bytes, free + np.uint8(ord("0")))))
            whole = seconds([LINKGRAPH, "maze", text, "-o", picture], runs=1)
            yield (
                f"{make.__name__} {side}x{side}",
                f"{spent:.3f}",
                f"{spent / free.size * 1e9:.0f}",
                f"{memory:.0f}",
                f"{whole:.1f}",
                f"{picture.stat().st_size / 1e6:.2f}",
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder of Moving AI .map files to add")
    parser.add_argument("--sides", type=int, nargs="+", default=[1001, 2001, 4001], help="odd")
    arguments = parser.parse_args()
    side = arguments.sides[0]
    mazes = [(f"{make.__name__} {side}x{side}", make(side)) for make in (corridors, rubble)]
    if arguments.data:
        mazes += [
            (path.stem, load_grid(path).free) for path in sorted(arguments.data.glob("*.map"))
        ]
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            "Building and solving a maze",
            ["Maze", "Steps", "CPU s", "networkx s", "Faster", "MB", "networkx MB", "Smaller"],
            compared(mazes, Path(folder)),
        )
        print_table(
            "Growth with the maze",
            ["Maze", "CPU s", "ns a cell", "MB", "Command, with SVG, s", "SVG MB"],
            growth(arguments.sides, Path(folder)),
        )


if __name__ == "__main__":
    main()
