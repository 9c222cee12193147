"""What a full table of weights looks like, if not like strengths of ties."""

from collections.abc import Iterator

import numpy as np

from linkgraph.attributes import WEIGHTS_ARE
from linkgraph.indexed import Floats, IndexedGraph
from linkgraph.options import ReadOptions
from linkgraph.text import counted

MAY_BE_DISTANCES = (
    "the weights look like distances, and are taken as strengths; "
    "if more means farther, say --weights-are distances"
)
MAY_BE_TWO_MODE = (
    "the rows and the columns share no name; if they are different kinds of thing, "
    "say --two-mode, or --project rows or columns"
)

_SAMPLE = 40
_FULL = 0.9
# Roads and rounded figures break the triangle inequality a little, and now and then.
_SLACK, _SHARE_OF_TRIANGLES = 1.02, 0.97


def hints(graph: IndexedGraph, options: ReadOptions) -> Iterator[str]:
    count = len(graph)
    pairs = graph.adjacency.nnz - graph.loop_count
    if count < 3 or not graph.weighted or pairs < _FULL * count * (count - 1):
        return
    meaning = options.weights_are or WEIGHTS_ARE.of(graph)
    if options.has_two_modes:
        return
    if meaning == "distances" and pairs < count * (count - 1) and not options.keep_zeros:
        missing = (count * (count - 1) - pairs) // (1 if graph.directed else 2)
        pairs_without = f"{counted(missing, 'pair')} with a blank or 0 got no edge"
        yield f"{pairs_without}; if 0 is a distance, say --keep-zeros"
    if meaning is not None:
        return
    spread = np.unique(np.linspace(0, count - 1, _SAMPLE).astype(int))
    cells = graph.adjacency[spread][:, spread].toarray()
    if are_correlations(cells):
        if options.threshold is None:
            yield (
                "the weights look like correlations; keep the strong ones with --threshold 0.3 "
                "or another size, and drop the diagonal with --no-loops"
            )
    elif are_distances(cells):
        yield MAY_BE_DISTANCES


def are_correlations(cells: Floats) -> bool:
    """Symmetric and within 1 of 0, with 1 on the diagonal or else with both signs.

    >>> are_correlations(np.array([[1, 0.4], [0.4, 1]])), are_correlations(np.ones((2, 2)) * 3)
    (True, False)
    """
    if np.abs(cells).max() > 1 + 1e-9 or not np.allclose(cells, cells.T, atol=1e-6):
        return False
    return bool(np.allclose(cells.diagonal(), 1) or cells.min() < 0 < cells.max())


def are_distances(cells: Floats) -> bool:
    """No way round by a third node is shorter, each way is about as long, and no loop has length.

    >>> line = np.array([[0, 1, 3], [1, 0, 2], [3, 2, 0.0]])
    >>> are_distances(line), are_distances(line**3)
    (True, False)
    """
    if cells.min() < 0 or cells.diagonal().any() or not cells.any():
        return False
    cells = cells / cells.max()
    if not np.allclose(cells, cells.T, rtol=0.2):
        return False
    known = np.where(cells > 0, cells, np.nan)
    detours = (known[:, :, None] + known[None, :, :]) / known[:, None, :]
    detours = detours[~np.isnan(detours)]
    return bool(len(detours) and (detours * _SLACK >= 1).mean() >= _SHARE_OF_TRIANGLES)
