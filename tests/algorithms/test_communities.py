"""Communities. A test of one part of the method also shows that it fails without that part."""

import random

import networkx as nx
import pytest
from support import GARDEN, links, random_graph, write_site

import linkgraph
from linkgraph.algorithms import communities, ties
from linkgraph.algorithms.modularity import Modularity
from linkgraph.site import navigation


def groups(graph, *arguments, **options):
    return {frozenset(cluster) for cluster in linkgraph.clusters(graph, *arguments, **options)}


def planted_site(seed, sections, size, inside=4):
    rng, graph = random.Random(seed), nx.DiGraph(kind="site")
    planted = [[f"{section}-{n}" for n in range(size)] for section in range(sections)]
    for pages in planted:
        for page in pages:
            others = [other for other in pages if other != page]
            graph.add_edges_from((page, target) for target in rng.sample(others, inside))
    return graph, planted


def found_among(graph, planted):
    """The communities, of the planted pages alone."""
    pages = {page for section in planted for page in section}
    return {group & pages for group in groups(graph, "communities")} - {frozenset()}


def as_groups(planted):
    return set(map(frozenset, planted))


@pytest.mark.parametrize("is_site", [True, False])
def test_a_menu_is_discounted(is_site, monkeypatch):
    graph, planted = planted_site(0, sections=8, size=12, inside=2)
    menu = [f"menu-{n}" for n in range(30)]
    rng = random.Random(0)
    for page in [*graph, *menu]:
        graph.add_edges_from((page, entry) for entry in rng.sample(menu, 24) if entry != page)
    if not is_site:
        graph.graph.clear()
        graph = linkgraph.load(graph, menu=True)
    assert found_among(graph, planted) == as_groups(planted)
    monkeypatch.setattr(ties, "_MENU_WEIGHT", 1)
    assert found_among(graph, planted) != as_groups(planted)


def test_a_food_web_has_no_menu_unless_its_user_says_so(run, run_json):
    web = nx.gnp_random_graph(40, 0.08, seed=1, directed=True)
    web.add_edges_from((node, "detritus") for node in range(40))
    nx.write_graphml(web, "web.graphml")
    asked = "cluster", "web.graphml", "--by", "communities"
    assert "an edge to detritus; if that is a site's menu, --menu" in run(*asked).stderr
    runs = (nx.community.louvain_communities(web, seed=seed) for seed in range(5))
    best = max(nx.community.modularity(web, found) for found in runs)
    assert run_json(*asked)["modularity"] >= best > run_json(*asked, "--menu")["modularity"]


def test_a_returned_link_counts_for_more(monkeypatch):
    graph, planted = planted_site(0, sections=6, size=10, inside=2)
    graph.add_edges_from([(b, a) for a, b in graph.edges])
    rng, pages = random.Random(0), list(graph)
    for page in pages:
        strays = [other for other in rng.sample(pages, 12) if not graph.has_edge(other, page)]
        graph.add_edges_from((page, other) for other in strays if other != page)
    assert groups(graph, "communities") == as_groups(planted)
    monkeypatch.setattr(ties, "_MUTUAL_WEIGHT", 2)
    assert groups(graph, "communities") != as_groups(planted)


@pytest.mark.parametrize("resolutions", [(1.0,), (2.0,)])
def test_a_large_section_stays_whole(resolutions, monkeypatch):
    graph, planted = planted_site(0, sections=8, size=30)
    first, second = planted.pop(), planted.pop()
    rng = random.Random(0)
    graph.add_edges_from((page, rng.choice(second)) for page in [*first, *first[:4]])
    small, more = planted_site(1, sections=1, size=60)
    graph.update(nx.relabel_nodes(small, "x{}".format))
    planted += [first + second, [f"x{page}" for page in more[0]]]
    assert groups(graph, "communities") == as_groups(planted)
    monkeypatch.setattr(communities, "_RESOLUTIONS", resolutions)
    assert groups(graph, "communities") != as_groups(planted)


def test_a_site_of_few_communities_is_cut_finer(monkeypatch):
    graph, planted = planted_site(0, sections=6, size=50, inside=6)
    rng = random.Random(0)
    for first, second in zip(planted[::2], planted[1::2], strict=True):
        graph.add_edges_from((page, other) for page in first for other in rng.sample(second, 2))
    assert groups(graph, "communities") == as_groups(planted)
    monkeypatch.setattr(communities, "_ENOUGH_COMMUNITIES", 1)
    assert len(groups(graph, "communities")) == 3


def test_two_pages_are_no_community(monkeypatch):
    graph, _ = planted_site(0, sections=3, size=10)
    graph.add_edges_from([("a", "b"), ("b", "a"), ("0-0", "a")])
    assert min(map(len, groups(graph, "communities"))) == 10
    monkeypatch.setattr(communities, "_SMALLEST_THAT_COUNTS", 1)
    assert frozenset("ab") in groups(graph, "communities")


def test_a_whole_sidebar_leaves_the_content_to_tell(run, run_json, tmp_path, monkeypatch):
    graph, planted = planted_site(0, sections=3, size=8, inside=3)
    sidebar = f"<nav>{links(*(f'{page}.html' for page in graph))}</nav>"
    content = {page: links(*(f"{other}.html" for other in graph[page])) for page in graph}
    write_site(
        tmp_path, {f"{page}.html": f"{sidebar}<main>{content[page]}</main>" for page in graph}
    )
    assert "follow the content's links" in run("cluster", ".", "--by", "communities").stderr
    found = run_json("cluster", ".", "--by", "communities")
    sections = [[page.removesuffix(".html") for page in it["members"]] for it in found["clusters"]]
    assert as_groups(sections) == as_groups(planted)
    assert found["content_modularity"] == pytest.approx(2 / 3)
    monkeypatch.setattr(navigation, "_SHARE_IN_A_WHOLE_SIDEBAR", 1)
    assert run_json("cluster", ".", "--by", "communities")["communities"] == 1


def planted_graph(seed, *, directed):
    rng = random.Random(seed)
    sizes = [rng.randint(8, 25) for _ in range(rng.randint(3, 6))]
    return nx.random_partition_graph(sizes, 0.3, rng.choice([0.03, 0.08]), seed, directed)


def best_of_louvain(graph):
    runs = (nx.community.louvain_communities(graph, seed=seed) for seed in range(10))
    return max(nx.community.modularity(graph, run) for run in runs)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_any_other_graph_gets_the_most_modularity(seed, directed):
    graph = planted_graph(seed, directed=directed)
    found = linkgraph.clusters(graph, "communities")
    assert found.modularity == pytest.approx(nx.community.modularity(graph, map(set, found)))
    assert found.modularity >= best_of_louvain(graph) - 0.003


def test_the_weighting_for_sites_would_lose_modularity():
    graph = planted_graph(0, directed=True)
    plain = linkgraph.clusters(graph, "communities").modularity
    graph.graph["kind"] = "site"
    assert linkgraph.clusters(graph, "communities").modularity < plain - 0.003


def test_directions_count(monkeypatch):
    graph = nx.gnm_random_graph(16, 40, seed=2, directed=True)
    best = best_of_louvain(graph)
    assert linkgraph.clusters(graph, "communities").modularity >= best - 0.003
    monkeypatch.setattr(Modularity, "improved", lambda _self, labels, *_: labels)
    assert linkgraph.clusters(graph, "communities").modularity < best - 0.003


def test_the_karate_club_reaches_its_known_best():
    """Brandes et al. (2008) prove that no partition passes 0.4198."""
    found = linkgraph.clusters(nx.Graph(nx.karate_club_graph().edges), "communities")
    assert (len(found), round(found.modularity, 4)) == (4, 0.4198)


def test_single_nodes_are_counted_apart(run, run_json):
    table = "Source,Target\na,b\nb,c\nc,a\nx,\ny,\n"
    arguments = "cluster", "-", "--by", "communities"
    lines = run(*arguments, stdin=table).stdout.splitlines()
    assert "in 1 community and 2 single nodes" in lines[0]
    assert "In no community: x, y" in lines
    found = run_json(*arguments, stdin=table)
    assert (found["communities"], found["single_nodes"], len(found["clusters"])) == (1, 2, 3)


@pytest.mark.parametrize("seed", range(12))
def test_communities_do_not_depend_on_the_order(seed):
    graph, rng = random_graph(seed, most=60, weights=[1, 3]), random.Random(seed)
    shuffled = type(graph)()
    shuffled.add_nodes_from(rng.sample(list(graph), len(graph)))
    shuffled.add_edges_from(rng.sample(list(graph.edges(data=True)), graph.number_of_edges()))
    found = linkgraph.clusters(graph, "communities")
    assert list(found) == list(linkgraph.clusters(shuffled, "communities"))
    if graph.edges:
        assert found.modularity == pytest.approx(nx.community.modularity(graph, map(set, found)))


def test_communities_do_not_depend_on_paths_or_titles():
    graph = linkgraph.load(GARDEN)
    graph.remove_node("composting.html")  # A redirect stub, which goes with its target.
    renamed = nx.DiGraph((a[::-1], b[::-1]) for a, b in graph.edges)
    renamed = linkgraph.load(renamed, menu=True)
    back = {frozenset(name[::-1] for name in group) for group in groups(renamed, "communities")}
    assert back == groups(graph, "communities")


def test_resolution():
    club = nx.karate_club_graph()
    assert len(groups(club, "communities", resolution=0.3)) < len(
        groups(club, "communities", resolution=3)
    )


def test_communities_are_named_and_suggested(run, run_json):
    assert "--by communities" in run("cluster", GARDEN, "--by", "components").stderr
    found = {c["name"]: c for c in run_json("cluster", GARDEN, "--by", "communities")["clusters"]}
    assert {"Fruit", "Soil", "Seasons", "Vegetables", "Harvest show"} <= set(found)
    assert found["Fruit"]["neighbours"] == {"Pests": 1}
