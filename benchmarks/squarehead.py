"""The expert against the other players of Square Head, and how long it thinks.

Each seeded field is played twice, once from each side.
"""

import argparse
import statistics
import time

from measure import print_table

from linkgraph import SquareHead

OPPONENTS = "greedy", "difference", "lookahead"


def duel(opponent, games, first_seed):
    leads, waits = [], []
    for number in range(games):
        game, side = SquareHead(seed=first_seed + number // 2), number % 2
        while not game.over:
            if game.turn == side:
                started = time.process_time()
                game.move(game.choose("expert"))
                waits.append(time.process_time() - started)
            else:
                game.move(game.choose(opponent))
        leads.append(game.scores[side] - game.scores[1 - side])
    wins = sum(lead > 0 for lead in leads)
    return (
        opponent,
        f"{wins} ({wins / games:.1%})",
        leads.count(0),
        f"{statistics.mean(leads):.0f}",
        f"{statistics.mean(waits) * 1000:.1f}",
        f"{max(waits) * 1000:.1f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="against each opponent")
    parser.add_argument("--seed", type=int, default=0, help="of the first field")
    arguments = parser.parse_args()
    print_table(
        f"The expert in {arguments.games} games of Square Head",
        ["Against", "Wins", "Draws", "Mean lead, cells", "CPU ms a move", "Longest, ms"],
        (duel(opponent, arguments.games, arguments.seed) for opponent in OPPONENTS),
    )


if __name__ == "__main__":
    main()
