"""Cluster, analyse and draw the graph in a folder of HTML pages, a matrix or a grid.

The names in ``__all__`` are the public API; every module below this one is private.
Each name is imported on first use, which keeps the command's start-up short.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

_HOMES = {
    "LinkgraphError": "errors",
    "InputError": "errors",
    "LimitError": "errors",
    "TimeLimitError": "errors",
    "load": "loader",
    "wave": "algorithms.wave",
    "hamiltonian_cycle": "algorithms.hamilton",
    "hamiltonian_path": "algorithms.hamilton",
    "hamiltonian_routes": "algorithms.hamilton",
    "count_hamiltonian_routes": "algorithms.hamilton",
    "knight_tour": "puzzles.knight",
    "knight_graph": "puzzles.knight",
    "count_knight_tours": "puzzles.knight",
    "magic_square": "puzzles.magic",
    "magic_squares": "puzzles.magic",
    "check_magic_square": "puzzles.magic",
    "complete_magic_square": "puzzles.magic",
    "permutations": "puzzles.permutations",
    "solve_maze": "puzzles.maze",
    "fill_contour": "puzzles.fill",
    "ColorLines": "games.lines",
    "SquareHead": "games.squarehead",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'linkgraph' has no attribute {name!r}")
    return getattr(import_module(f"linkgraph.{_HOMES[name]}"), name)
