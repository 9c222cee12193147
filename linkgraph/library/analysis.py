"""The verbs that analyse any graph."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, overload

from linkgraph.algorithms.agreement import compared
from linkgraph.algorithms.budget import USUAL_LIMITS, Budget, budget_timeout
from linkgraph.algorithms.misplaced import misplaced
from linkgraph.algorithms.mixing import chance_record
from linkgraph.algorithms.node_table import node_table
from linkgraph.algorithms.partition import Cluster, Partition
from linkgraph.algorithms.parts import Parts, levels_below, with_parts
from linkgraph.algorithms.rank import ranking
from linkgraph.algorithms.summary import descriptions
from linkgraph.algorithms.wave import Wave, wave_over
from linkgraph.graph import Node
from linkgraph.library.graphs import AnyGraph, converted
from linkgraph.messages import log
from linkgraph.processes.clock import within
from linkgraph.text import listed


class Clustering(Sequence[Cluster]):
    """The result of `clusters`: a sequence of `Cluster`, largest first."""

    def __init__(self, partition: Partition, below: list[Parts], budget: Budget) -> None:
        self._partition = partition
        self._budget = budget
        self._below = below

    def __len__(self) -> int:
        return len(self._partition)

    @overload
    def __getitem__(self, number: int) -> Cluster: ...
    @overload
    def __getitem__(self, number: slice) -> list[Cluster]: ...
    def __getitem__(self, number: int | slice) -> Cluster | list[Cluster]:
        chosen = range(len(self))[number]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        return with_parts(self._partition, self._below, chosen)

    def __repr__(self) -> str:
        return f"<Clustering of {len(self._partition.graph)} nodes into {len(self)}>"

    @property
    def modularity(self) -> float | None:
        """Newman's, on the graph as given; None if it has no edges or has a negative weight."""
        return self._partition.modularity

    @property
    def by_chance(self) -> bool:
        """Whether random edges would give communities as clear. A site is then left undivided."""
        return not self._partition.is_real

    @property
    def p_value(self) -> float | None:
        """Of communities, or of an attribute's `ei_index`. It is tested when it is first asked."""
        return self._chance.get("p_value")

    @property
    def null_modularity(self) -> float | None:
        """For communities, the mean of random graphs with the same degrees and weights."""
        return self._chance.get("null_modularity")

    @property
    def ei_index(self) -> float | None:
        """For an attribute, the edges between its groups less those within, over all edges."""
        return self._chance.get("ei_index")

    @cached_property
    def _chance(self) -> dict[str, float | None]:
        return chance_record(self._partition, self._budget)

    @property
    def misplaced(self) -> list[dict[str, Any]]:
        """For sections, the pages that the links would put elsewhere, as in the command's JSON."""
        found = misplaced(self._partition) if self._partition.by == "sections" else []
        return [one._asdict() for one in found]

    def compare(self, attribute: str) -> dict[str, Any]:
        """How the clusters agree with an attribute, as ``comparison`` in the command's JSON.

        >>> import networkx as nx
        >>> found = clusters(nx.karate_club_graph(), "communities").compare("club")
        >>> round(found["nmi"], 2), found["table"][0]
        (0.59, {'Mr. Hi': 1, 'Officer': 11})
        """
        return compared(self._partition, attribute).record()


def clusters(
    graph: AnyGraph,
    by: str = "components",
    *,
    resolution: float | None = None,
    seed: int = 0,
    permutations: int | None = None,
    timeout: float | None = None,
) -> Clustering:
    """Divide a graph into named clusters, largest first.

    `by` is ``components`` (directions ignored), ``strong``, ``sections``, ``communities``,
    ``folder`` or an attribute. A higher `resolution` gives more and smaller communities. A section
    or a community may have ``parts``, which are clusters too. Sections are in the site's order.
    `permutations` is how many samples the test of communities, or of an attribute, draws.

    >>> import networkx as nx
    >>> found = clusters(nx.DiGraph([(1, 2), (3, 2), (4, 5), (4, 6), (4, 7)]))
    >>> [(cluster.name, cluster.members) for cluster in found]
    [('4', [4, 5, 6, 7]), ('2', [1, 2, 3])]
    """

    budget = Budget(seed=seed, permutations=permutations)

    def clustering() -> Clustering:
        found = Partition(converted(graph), by, resolution, seed, permutations=permutations)
        partition = found.in_own_order()
        return Clustering(partition, levels_below(partition, None, seed), budget)

    return within(timeout, clustering)


def wave(
    graph: AnyGraph, start: Node | None = None, *, reverse: bool = False, weighted: bool = False
) -> Wave:
    """Count the steps from `start` to every node: for a site, the click depth.

    `start` defaults to a site's home page, or the first node. With `reverse`, the wave runs
    against the edges and counts the steps from every node to `start`. With `weighted`, a route is
    as long as the sum of its weights.

    >>> import networkx as nx
    >>> found = wave(nx.DiGraph([("a", "b"), ("b", "c"), ("d", "a")]), "a")
    >>> found.distances, found.unreachable, found.route("c")
    ({'a': 0, 'b': 1, 'c': 2}, ['d'], ['a', 'b', 'c'])
    """
    return wave_over(
        converted(graph, as_lengths=weighted), start, reverse=reverse, weighted=weighted
    )


def nodes(
    graph: AnyGraph,
    columns: Sequence[str] | str | None = None,
    *,
    sort: str | None = None,
    reverse: bool = False,
    start: Node | None = None,
    sample: int | None = None,
    seed: int = 0,
    timeout: float | None = USUAL_LIMITS,
    jobs: int | None = None,
) -> list[dict[str, Any]]:
    """A record for each node, with its ``id`` and the `columns` of ``linkgraph nodes``.

    The measures are those of networkx. A weight is a strength, unless the graph has the attribute
    ``weights_are="distances"``. With a `sample` of so many nodes, betweenness and closeness are
    estimates. `start` is where the depth is 0. A measure that is undefined on this graph is None,
    or an `InputError` if it is the only column or the one to sort by. Raises `TimeLimitError` after
    `timeout` seconds. Without a `timeout`, a measure that would take over ten minutes is given up;
    None lifts that limit too.

    >>> import networkx as nx
    >>> nodes(nx.path_graph("abc"), ["degree", "betweenness"], sort="degree")[0]
    {'id': 'b', 'degree': 2, 'betweenness': 1.0}
    """
    budget = Budget(budget_timeout(timeout), sample, seed, jobs)

    def records() -> list[dict[str, Any]]:
        table = node_table(
            converted(graph), columns, budget, sort=sort, reverse=reverse, start=start
        )
        estimates = [column.name for column in table.columns if column.is_estimate]
        if estimates:
            log.info("estimated from a sample: %s", listed(estimates))
        return list(table.records())

    return within(timeout, records)


def rank(
    graph: AnyGraph,
    by: str = "pagerank",
    *,
    sample: int | None = None,
    seed: int = 0,
    timeout: float | None = USUAL_LIMITS,
) -> dict[Node, float]:
    """Score every node, best first.

    `by` is a column of numbers of `nodes`, which also explains the other arguments.

    >>> import networkx as nx
    >>> rank(nx.DiGraph([("a", "c"), ("b", "c"), ("c", "a")]), by="in")
    {'c': 2, 'a': 1, 'b': 0}
    """
    budget = Budget(budget_timeout(timeout), sample, seed)
    return within(timeout, lambda: ranking(converted(graph), by, budget).scores)


def info(
    graph: AnyGraph, *, full: bool = False, by: str | None = None, timeout: float | None = 60
) -> dict[str, Any]:
    """Describe a graph, with the keys of ``linkgraph info --format json``.

    A diameter that is not settled `timeout` seconds after the call is None; see
    ``diameter_bounds``. The other figures take linear time, and are given however late it is.
    `by` keeps the assortativity to one attribute. `full` adds the figures of ``--full``, which have
    as long again; ``undefined`` then says why any is None.

    >>> import networkx as nx
    >>> found = info(nx.path_graph("abc"))
    >>> found["diameter"], found["bipartite"], found["cut_vertices"], found["bridges"]
    (2, True, ['b'], [('a', 'b'), ('b', 'c')])
    """
    *_, whole = descriptions(
        converted(graph), by, timeout, Budget(budget_timeout(timeout)) if full else None
    )
    return whole
