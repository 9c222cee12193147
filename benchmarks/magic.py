"""Completing partial magic squares, against OR-Tools CP-SAT with one worker and the same time.

Each puzzle shows a random share of the cells of a random magic square, so it has a solution.
"""

import argparse
import random
import time

from measure import print_table
from ortools.sat.python import cp_model

from linkgraph import TimeLimitError, check_magic_square, complete_magic_square

ORDERS = (5, 6, 7, 8)
SHARES = (0.25, 0.35, 0.45, 0.55)


def random_square(order, rng):
    """The completion of a few scattered numbers, which has no pattern to exploit."""
    while True:
        cells = [0] * order**2
        places, numbers = rng.sample(range(order**2), 3), rng.sample(range(1, order**2 + 1), 3)
        for place, number in zip(places, numbers, strict=True):
            cells[place] = number
        if square := complete_magic_square(rows_of(cells, order)):
            return square


def rows_of(cells, order):
    return [cells[start : start + order] for start in range(0, order**2, order)]


def puzzle(order, share, rng):
    cells = [number for row in random_square(order, rng) for number in row]
    shown = set(rng.sample(cells, round(share * order**2)))
    return rows_of([number if number in shown else 0 for number in cells], order)


def with_linkgraph(given, limit):
    try:
        return complete_magic_square(given, timeout=limit)
    except TimeLimitError:
        return None


def with_cp_sat(given, limit):
    order, model = len(given), cp_model.CpModel()
    rows = [[model.new_int_var(n or 1, n or order**2, "") for n in row] for row in given]
    model.add_all_different(cell for row in rows for cell in row)
    diagonals = [[row[i] for i, row in enumerate(side)] for side in (rows, rows[::-1])]
    for line in (*rows, *zip(*rows, strict=True), *diagonals):
        model.add(sum(line) == order * (order**2 + 1) // 2)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, limit
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return [[solver.value(cell) for cell in row] for row in rows]


def score(solver, puzzles, limit):
    """How many puzzles are completed, and the seconds spent on all of them."""
    started, solved = time.perf_counter(), 0
    for given in puzzles:
        if square := solver(given, limit):
            pairs = (
                pair for rows in zip(given, square, strict=True) for pair in zip(*rows, strict=True)
            )
            if check_magic_square(square) or any(old not in (0, new) for old, new in pairs):
                raise SystemExit(f"{solver.__name__} gave a false completion of {given}")
            solved += 1
    return solved, f"{time.perf_counter() - started:.1f}"


def compared(arguments):
    rng = random.Random(arguments.seed)
    for order in ORDERS:
        puzzles = [puzzle(order, share, rng) for share in SHARES for _ in range(arguments.each)]
        ours, theirs = (score(s, puzzles, arguments.limit) for s in (with_linkgraph, with_cp_sat))
        yield order, len(puzzles), *ours, *theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, default=2, help="seconds for each puzzle")
    parser.add_argument("--each", type=int, default=3, help="puzzles for each order and share")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print_table(
        f"Partial squares, 25 to 55% given, completed within {arguments.limit:g} s",
        ["Order", "Puzzles", "linkgraph", "Total s", "CP-SAT", "Total s"],
        compared(arguments),
    )


if __name__ == "__main__":
    main()
