"""The verb that draws any graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Protocol, TypeAlias, runtime_checkable

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.budget import USUAL_LIMITS, Budget, budget_timeout
from linkgraph.algorithms.partition import Cluster, Partition
from linkgraph.algorithms.search import Cycle
from linkgraph.algorithms.variables import UNGROUPED, is_missing
from linkgraph.errors import InputError
from linkgraph.files import StrPath
from linkgraph.graph import IndexedGraph, Node
from linkgraph.library.graphs import AnyGraph, converted
from linkgraph.messages import log
from linkgraph.pictures.color_choice import palette_of
from linkgraph.pictures.page import Size, page_of
from linkgraph.pictures.picture import Picture, picture_of
from linkgraph.pictures.positions import Positions, positions_in, read_positions
from linkgraph.pictures.style import DEFAULT_COLORS, Style
from linkgraph.processes.clock import within
from linkgraph.text import listed


@runtime_checkable
class Keyed(Protocol):
    """A value for each key, as a dict or a pandas Series has."""

    def items(self) -> Iterable[tuple[Any, Any]]: ...


Grouping: TypeAlias = str | Keyed | Iterable[Iterable[Node]]


def draw(
    graph: AnyGraph,
    path: StrPath | None = None,
    *,
    view: str = "auto",
    around: Node | None = None,
    start: Node | None = None,
    to: Node | None = None,
    weighted: bool = False,
    route: Iterable[Node] = (),
    by: Grouping | None = None,
    seed: int = 0,
    sample: int | None = None,
    color: str | Keyed | None = None,
    edge_color: str | None = None,
    palette: str | Sequence[str] | Keyed | None = None,
    size_by: str | Keyed | None = None,
    label: str | Keyed | None = None,
    positions: StrPath | Picture | Keyed | None = None,
    max_boxes: int | None = None,
    title: str | None = None,
    bare: bool = False,
    size: Size | None = None,
    font_size: float | None = None,
    dpi: float | None = None,
    engine: str | None = None,
    timeout: float | None = USUAL_LIMITS,
) -> Picture:
    """Draw a graph, and save the picture if `path` is given.

    The options are the flags of ``linkgraph draw``, and `start` is its ``--from``. `size` may
    also be a width, or a width and a height, in pixels. A `route` is drawn in red. That of
    `hamiltonian_cycle` is closed; to close one of your own, repeat its first node.

    `by` may also be an attribute, the result of `clusters`, a list of sets of nodes, or a mapping
    from nodes to their groups. `color`, `size_by` and `label` may also be a mapping from nodes to
    values. A pandas Series serves as a mapping. `palette` may also be a list, or a mapping from
    values to colours. `positions` may also be another picture, or a mapping from nodes to (x, y),
    with y running up as in networkx.

    Raises `TimeLimitError` after `timeout` seconds. With no `path`, the layout waits until the
    picture is first used, and then has as long again. Without a `timeout`, an `engine` gets 30 s
    and a measure ten minutes; None lifts those limits too.

    >>> import networkx as nx
    >>> picture = draw(nx.cycle_graph(5), route=[0, 1, 2], title="A ring", size="8.5cm")
    >>> picture, "<svg" in picture.svg
    (<Picture: A ring>, True)
    """
    timeout = budget_timeout(timeout)
    style = Style(
        page=page_of(size, dpi, font_size),
        title=title,
        bare=bare,
        view=view,
        around=around,
        edge_color=edge_color,
        palette=palette_of(palette),
        positions=_positions(positions),
        max_boxes=max_boxes,
        engine=engine,
        layout_timeout=timeout,
    )
    budget = Budget(timeout, sample, seed)

    def drawn() -> Picture:
        whole = converted(graph, as_lengths=weighted)
        names: dict[str, Any] = {}
        chosen = {"color": color, "size_by": size_by, "label": label}
        taken = {*DEFAULT_COLORS, *(one for one in chosen.values() if isinstance(one, str))}
        for keyword, given in chosen.items():
            whole, names[keyword] = _with_column(whole, keyword, given, taken)
        analysed = AnalysedGraph(whole, start=start, weighted=weighted, budget=budget)
        if by is None or isinstance(by, str):
            analysed = analysed.by(by)
        else:
            groups = _as_dict(by) if isinstance(by, Keyed) else _by_node(by)
            analysed.chosen_partition = _given(whole, groups)
        analysed.route = _positions_along(whole, route)
        _warn_of_gaps(whole, analysed.route)
        if to is not None and not analysed.take_route_to(to):
            raise InputError(
                f"there is no route to {to!r}; leave out `to`, or choose another start"
            )
        picture = picture_of(analysed, replace(style, **names))
        if path is not None:
            picture.save(path)
        return picture

    return within(timeout, drawn)


def _as_dict(given: Keyed) -> dict[Any, Any]:
    return dict((given.dropna() if hasattr(given, "dropna") else given).items())


def _with_column(
    graph: IndexedGraph, keyword: str, given: object, taken: set[str]
) -> tuple[IndexedGraph, str | None]:
    """Values for the nodes become an attribute, whose name is returned."""
    if given is None or isinstance(given, str):
        return graph, given
    if not isinstance(given, Keyed):
        raise InputError(
            f"{keyword} must be a name, or a mapping from nodes to values, "
            f"not a {type(given).__name__}"
        )
    by_name = {str(node): value for node, value in _as_dict(given).items()}  # As `load` names them.
    column = {node: by_name[str(node)] for node in graph.nodes if str(node) in by_name}
    if graph.nodes and not column:
        raise InputError(
            f"{keyword} has values for {listed(by_name) or 'nothing'}, "
            f"but the nodes are {listed(graph.names)}"
        )
    if strangers := by_name.keys() - set(graph.names):
        log.warning("%s has values for what is no node: %s", keyword, listed(sorted(strangers)))
    name = str(getattr(given, "name", None) or "value")
    while name in taken or graph.node_data.get(name, column) != column:
        name += " (given)"
    return replace(graph, node_data=graph.node_data | {name: column}), name


def _positions_along(graph: IndexedGraph, route: Iterable[Node]) -> list[int]:
    positions = list(map(graph.position, route))
    if isinstance(route, Cycle) and len(set(positions)) == len(positions):
        positions += positions[:1]
    return positions


def _warn_of_gaps(graph: IndexedGraph, route: list[int]) -> None:
    for here, there in pairwise(route):
        if there not in graph.adjacency[[here]].indices:
            ends = graph.nodes[here], graph.nodes[there]
            log.warning("the route has a gap: no edge leads from %r to %r", *ends)
            return


def _by_node(groups: Iterable[Iterable[Node]]) -> dict[Node, Hashable]:
    by_node: dict[Node, Hashable] = {}
    for number, group in enumerate(groups, 1):
        if isinstance(group, str) or not isinstance(group, Iterable):
            raise InputError(f"a group must be a collection of nodes, not {group!r}")
        name = group.name if isinstance(group, Cluster) else f"Group {number}"
        for node in group:
            if by_node.setdefault(node, name) != name:
                raise InputError(f"{node!r} is in two groups; a node can have one")
    return by_node


def _given(graph: IndexedGraph, groups: Mapping[Any, Hashable]) -> Partition | None:
    if not graph.nodes:
        return None
    for node in groups:
        graph.position(node)
    names = [
        UNGROUPED if is_missing(groups.get(node)) else str(groups[node]) for node in graph.nodes
    ]
    return Partition.given(graph, names)


def _positions(given: StrPath | Picture | Keyed | None) -> Positions | None:
    if given is None:
        return None
    if isinstance(given, Picture):
        return positions_in(given.positions, "the positions")
    if not isinstance(given, Keyed):
        return read_positions(given)
    given = _as_dict(given)
    if "nodes" in given and "width" in given:
        return positions_in(given, "the positions")
    try:
        nodes = [{"id": node, "x": float(x), "y": -float(y)} for node, (x, y) in given.items()]
    except (TypeError, ValueError):
        raise InputError("the positions must give each node two numbers, x and y") from None
    return positions_in({"nodes": nodes}, "the positions")
