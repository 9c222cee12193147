"""Knight's tours of large boards, against a bare Warnsdorff loop, and the growth with the board.

Both sides return the list of cells. linkgraph's time includes verifying the tour, and each of its
runs is the first in a fresh process, so that it has no small blocks ready.
"""

import argparse
import random
import time

from measure import fastest_call, print_table

from linkgraph import knight_tour

MOVES = ((-1, -2), (-2, -1), (-2, 1), (1, -2), (-1, 2), (2, -1), (2, 1), (1, 2))


def bare_warnsdorff(side):
    """No backtracking and no checks, on a padded flat board that keeps each cell's free moves.

    Ties go to the cell farthest from the centre; without that it strands early on large boards.
    """
    width, middle = side + 4, (side + 3) / 2
    jumps = [down * width + right for down, right in MOVES]
    free = [1 < r < side + 2 and 1 < c < side + 2 for r in range(width) for c in range(width)]
    ways = [is_free and sum([free[at + j] for j in jumps]) for at, is_free in enumerate(free)]
    remote = [(r - middle) ** 2 + (c - middle) ** 2 for r in range(width) for c in range(width)]
    tour, here = [], 2 * width + 2
    while here:
        free[here] = False
        tour.append((here // width - 1, here % width - 1))
        best, fewest = 0, 9
        for jump in jumps:
            if free[step := here + jump]:
                onward = ways[step] = ways[step] - 1
                if onward < fewest or (onward == fewest and remote[step] > remote[best]):
                    best, fewest = step, onward
        here = best
    return tour


def cpu_seconds(solver, arguments, options):
    started = time.process_time()
    tour = solver(*arguments, **options)
    return time.process_time() - started, len(tour)


def fresh(solver, *arguments, **options):
    return fastest_call(cpu_seconds, solver, arguments, options)


def compared(side):
    theirs, reached = fresh(bare_warnsdorff, side)
    yield f"Warnsdorff, {side}x{side}", "1,1", f"{reached:,}", f"{theirs:.2f}", "1x"
    rng = random.Random(0)
    for length in (side, side + 1):
        anywhere = rng.randrange(1, length, 2), rng.randrange(1, length, 2)
        for start in (1, 1), (length // 2, length // 2), anywhere:
            ours, cells = fresh(knight_tour, length, start=start)
            times = f"{ours:.3f}", f"{theirs / ours:.0f}x"
            yield f"linkgraph, {length}x{length}", f"{start[0]},{start[1]}", f"{cells:,}", *times


def growth(side):
    squares = [(length, length) for length in (side // 2, side, 2 * side, 3 * side)]
    for rows, columns in (*squares, (3, side**2 // 3), (4, side**2 // 4)):
        seconds, cells = fresh(knight_tour, rows, columns)
        yield f"{rows}x{columns}", f"{seconds:.3f}", f"{seconds / cells * 1e9:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=1000)
    side = parser.parse_args().side
    print_table("A large tour", ["Method", "Start", "Cells", "CPU s", "Faster"], compared(side))
    print_table("Growth with the board", ["Board", "CPU s", "ns a cell"], growth(side))


if __name__ == "__main__":
    main()
