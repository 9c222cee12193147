"""Whatever another program saves comes back as the same graph, or is refused; never as another."""

import random

import networkx as nx
import pytest
from support import random_graph, weighted_edges
from writers import UNREAD_WRITERS, WRITERS

import linkgraph

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

PLAIN = ["ash", "elm", "oak", "v1", "v2", "Москва", "東京", "café", "שלום"]
NAMES = [
    PLAIN,
    ["0", "1", "2", "3", "10", "007", "1.5", "1.10", "2001", "-1", "1e3"],
    [
        "Source",
        "Target",
        "weight",
        "graph",
        "node",
        "edge",
        "strict",
        "None",
        "NA",
        "inf",
        "true",
        "Total",
        "id",
        "label",
        "nodes",
        "edges",
        "p",
        "dl",
    ],
    ["a,b", "a;b", "a|b", "New York", "a:b", "a-b", "a->b", "#tag", "%s", "x[,1]", "(1)", "c", "d"],
    ['"q"', "it's", 'say "hi"', 'a"b', "a\\b", "a&amp;b", "<b>", "=1+1", "c", "d"],
]
WEIGHTS = [None, [1, 2, 3], [0.5, -2.5, 1e-7, 1e12, 1.234]]
GRAPHS = 60


def named_graph(seed, names):
    rng = random.Random(seed)
    graph = random_graph(seed, most=8, weights=rng.choice(WEIGHTS))
    return nx.relabel_nodes(graph, dict(zip(graph, rng.sample(names, len(graph)), strict=True)))


def as_held(graph, writer):
    """The graph without what the file has no place for."""
    if writer.first_number is not None:
        numbers = {node: str(number) for number, node in enumerate(graph, writer.first_number)}
        graph = nx.relabel_nodes(graph, numbers)
    if "isolates" in writer.lacks:
        graph.remove_nodes_from(list(nx.isolates(graph)))
    for _, _, attributes in graph.edges(data=True) if "weights" in writer.lacks else ():
        attributes.clear()
    return graph


@pytest.mark.parametrize("writer", WRITERS.values(), ids=WRITERS)
def test_the_same_graph_or_a_refusal(tmp_path, caplog, writer):
    path, exact = tmp_path / f"g{writer.suffix}", 0
    for seed in range(GRAPHS):
        names = NAMES[seed // 2 % len(NAMES)]
        graph = named_graph(seed, [name for name in names if name not in writer.garbles])
        if "loops" in writer.lacks:
            graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        if graph.number_of_edges() < 2 or not writer.takes(graph):
            continue
        writer.write(graph, path)
        graph = as_held(graph, writer)
        is_told = "direction" in writer.lacks and not graph.is_directed()
        caplog.clear()
        try:
            back = linkgraph.load(path, undirected="either" if is_told else None, **writer.options)
        except linkgraph.InputError as error:
            assert names is not PLAIN and path.name in str(error), seed
            continue
        if "asymmetry" in writer.lacks and graph.is_directed():
            back = back.to_directed()
        is_same = (set(back), weighted_edges(back)) == (set(graph), weighted_edges(graph))
        # Where nothing is quoted, a name with a mark in it has two readings, and we say so.
        is_doubted = writer.quotes_nothing and names in NAMES[3:] and "WARNING" in caplog.text
        assert is_same or is_doubted, (seed, path.read_bytes())
        exact += is_same
    assert exact >= GRAPHS // 6


@pytest.mark.parametrize(("seems", "writer"), UNREAD_WRITERS.items())
def test_a_format_that_is_not_read_is_refused_by_name(tmp_path, seems, writer):
    graph = nx.Graph([("a", "b", {"weight": 2.0}), ("b", "c", {"weight": 1.0})])
    writer.write(graph, path := tmp_path / f"g{writer.suffix}")
    with pytest.raises(linkgraph.InputError, match=seems):
        linkgraph.load(path)


def test_the_karate_club(tmp_path):
    nx.write_edgelist(nx.karate_club_graph(), tmp_path / "club.txt")
    club = linkgraph.load(tmp_path / "club.txt", undirected="either")
    assert (len(club), club.number_of_edges(), club.size("weight")) == (34, 78, 231)
