"""What a full table of weights looks like, if not like strengths of ties."""

from collections.abc import Iterator

import numpy as np

from linkgraph.graph import Floats, IndexedGraph
from linkgraph.graph.attributes import DISTANCES, WEIGHTS_ARE
from linkgraph.messages import option
from linkgraph.options import ReadOptions
from linkgraph.text import counted

_SAMPLE = 40
_FULL = 0.9
# Roads and rounded figures break the triangle inequality a little, and now and then.
_SLACK = 1.02
_MOST_SHORTCUTS = 0.03
_LARGEST_RATING = 100
_CHANCE = 0.004


def may_be_distances() -> str:
    return (
        f"the weights look like distances; if they are, say {option('weights_are', 'distances')}, "
        "or clusters, measures and layouts take more for closer"
    )


def weight_hints(graph: IndexedGraph, options: ReadOptions) -> Iterator[str]:
    count = len(graph)
    if "bipartite" in graph.node_data and graph.is_column is None and not options.has_two_modes:
        yield f"the nodes have the attribute bipartite; {option('two_mode', True)} measures them so"
    if count < 3 or not graph.weighted or options.has_two_modes:
        return
    possible = count * (count - 1)
    filled = graph.adjacency.nnz - graph.loop_count
    if filled < _FULL * possible:
        return
    meaning = options.weights_are or WEIGHTS_ARE.of(graph)
    if meaning == DISTANCES and filled < possible and not options.keep_zeros:
        missing = possible - filled
        if not graph.directed:
            missing //= 2
        pairs_without = f"{counted(missing, 'pair')} with a blank or 0 got no edge"
        yield f"{pairs_without}; if 0 is a distance, say {option('keep_zeros', True)}"
    if meaning is not None:
        return
    spread = np.unique(np.linspace(0, count - 1, _SAMPLE).astype(int))
    cells = graph.adjacency[spread][:, spread].toarray()
    if are_correlations(cells):
        if options.threshold is None:
            yield (
                "the weights look like correlations; "
                f"keep the strong ones with {option('threshold', 0.3)} or another size, "
                f"and drop the diagonal with {option('no_loops', True)}"
            )
    elif are_distances(cells):
        yield may_be_distances()


def are_correlations(cells: Floats) -> bool:
    """Symmetric and within 1 of 0, with 1 on the diagonal or else with both signs.

    >>> are_correlations(np.array([[1, 0.4], [0.4, 1]])), are_correlations(np.ones((2, 2)) * 3)
    (True, False)
    """
    if np.abs(cells).max() > 1 + 1e-9 or not np.allclose(cells, cells.T, atol=1e-6):
        return False
    has_both_signs = cells.min() < 0 and cells.max() > 0
    return bool(has_both_signs or np.allclose(cells.diagonal(), 1))


def are_distances(cells: Floats) -> bool:
    """No way round by a third node is shorter, each way is about as long, and no loop has length.

    >>> line = np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0.0]])
    >>> are_distances(line), are_distances(line**3), are_distances(np.ceil(line**0.5))
    (True, False, False)
    """
    if cells.min() < 0 or cells.diagonal().any() or not cells.any():
        return False
    if not np.allclose(cells, cells.T, rtol=0.2):
        return False
    known = np.where(cells > 0, cells / cells.max(), np.nan)
    shortcuts = _share_of_shortcuts(known)
    are_counts = cells.max() <= _LARGEST_RATING and (cells == cells.round()).all()
    if not are_counts:
        return shortcuts <= _MOST_SHORTCUTS
    # Ratings from 3 to 5 allow no shortcut in any order, so that says nothing of them.
    values = known[cells > 0]
    shuffled = np.random.default_rng(0).choice(values, (_SAMPLE, _SAMPLE))
    well_below_chance = _share_of_shortcuts(shuffled) / 3 - _CHANCE
    return shortcuts < min(_MOST_SHORTCUTS, well_below_chance)


def _share_of_shortcuts(known: Floats) -> float:
    detours = (known[:, :, None] + known[None, :, :]) / known[:, None, :]
    detours = detours[~np.isnan(detours)]
    return float((detours * _SLACK < 1).mean()) if len(detours) else 1
