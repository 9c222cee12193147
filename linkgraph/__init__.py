"""Cluster, analyse and draw the graph in a folder of pages, a matrix or a grid.

The names in ``__all__`` are the public API; every module below this one is private.
Each name is imported on first use, which keeps the command's start-up short.
"""

from importlib import import_module

from linkgraph.version import __version__ as __version__

TYPE_CHECKING = False  # The command passes here before it can guard against Ctrl-C.

_HOMES = {
    "LinkgraphError": "errors",
    "InputError": "errors",
    "LimitError": "errors",
    "TimeLimitError": "errors",
    "load": "library.graphs",
    "crawl": "library.graphs",
    "Site": "library.graphs",
    "Link": "site.links",
    "save": "library.graphs",
    "clusters": "library.analysis",
    "Clustering": "library.analysis",
    "Cluster": "algorithms.partition",
    "wave": "library.analysis",
    "Wave": "algorithms.wave",
    "rank": "library.analysis",
    "nodes": "library.analysis",
    "info": "library.analysis",
    "audit": "library.sites",
    "Finding": "site.findings",
    "Place": "site.findings",
    "new_findings": "auditing.baseline",
    "suggest": "library.sites",
    "Suggestion": "suggesting",
    "diff": "library.sites",
    "Difference": "auditing.difference",
    "Move": "auditing.moves",
    "draw": "library.drawing",
    "Picture": "pictures.picture",
    "report": "library.sites",
    "hamiltonian_cycle": "library.routes",
    "hamiltonian_path": "library.routes",
    "hamiltonian_routes": "library.routes",
    "count_hamiltonian_routes": "library.routes",
    "knight_tour": "puzzles.knight",
    "knight_graph": "library.routes",
    "count_knight_tours": "puzzles.knight",
    "magic_square": "puzzles.magic",
    "magic_squares": "puzzles.magic",
    "check_magic_square": "puzzles.magic",
    "complete_magic_square": "puzzles.magic",
    "permutations": "puzzles.permutations",
    "solve_maze": "puzzles.maze",
    "fill_contour": "puzzles.fill",
    "Fill": "puzzles.fill",
    "ColorLines": "games.color_lines",
    "Turn": "games.color_lines",
    "SquareHead": "games.squarehead",
}

if TYPE_CHECKING:
    from linkgraph.algorithms.partition import Cluster as Cluster
    from linkgraph.algorithms.wave import Wave as Wave
    from linkgraph.auditing.baseline import new_findings as new_findings
    from linkgraph.auditing.difference import Difference as Difference
    from linkgraph.auditing.moves import Move as Move
    from linkgraph.errors import (
        InputError as InputError,
        LimitError as LimitError,
        LinkgraphError as LinkgraphError,
        TimeLimitError as TimeLimitError,
    )
    from linkgraph.games.color_lines import ColorLines as ColorLines, Turn as Turn
    from linkgraph.games.squarehead import SquareHead as SquareHead
    from linkgraph.library.analysis import (
        Clustering as Clustering,
        clusters as clusters,
        info as info,
        nodes as nodes,
        rank as rank,
        wave as wave,
    )
    from linkgraph.library.drawing import draw as draw
    from linkgraph.library.graphs import Site as Site, crawl as crawl, load as load, save as save
    from linkgraph.library.routes import (
        count_hamiltonian_routes as count_hamiltonian_routes,
        hamiltonian_cycle as hamiltonian_cycle,
        hamiltonian_path as hamiltonian_path,
        hamiltonian_routes as hamiltonian_routes,
        knight_graph as knight_graph,
    )
    from linkgraph.library.sites import (
        audit as audit,
        diff as diff,
        report as report,
        suggest as suggest,
    )
    from linkgraph.pictures.picture import Picture as Picture
    from linkgraph.puzzles.fill import Fill as Fill, fill_contour as fill_contour
    from linkgraph.puzzles.knight import (
        count_knight_tours as count_knight_tours,
        knight_tour as knight_tour,
    )
    from linkgraph.puzzles.magic import (
        check_magic_square as check_magic_square,
        complete_magic_square as complete_magic_square,
        magic_square as magic_square,
        magic_squares as magic_squares,
    )
    from linkgraph.puzzles.maze import solve_maze as solve_maze
    from linkgraph.puzzles.permutations import permutations as permutations
    from linkgraph.site.findings import Finding as Finding, Place as Place
    from linkgraph.site.links import Link as Link
    from linkgraph.suggesting import Suggestion as Suggestion
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'linkgraph' has no attribute {name!r}")
        from linkgraph.library import public

        found = getattr(import_module(f"linkgraph.{_HOMES[name]}"), name)
        offered = found if isinstance(found, type) else public(found)
        return globals().setdefault(name, offered)

    def __dir__() -> list[str]:
        return [*_HOMES, "__version__"]
