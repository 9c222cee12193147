"""What the flags say of a table's weights and modes holds for every verb."""

import io
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from support import check, random_graph, weighted_edges

import linkgraph

CITIES = (
    ",Paris,Lyon,Tokyo,Osaka\nParis,0,390,9710,9630\nLyon,390,0,9890,9780\n"
    "Tokyo,9710,9890,0,400\nOsaka,9630,9780,400,0\n"
)
CORRELATIONS = ",a,b,c\na,1,0.8,0.05\nb,0.8,1,-0.6\nc,0.05,-0.6,1\n"
VISITS = ",bee,fly,moth\nrose,1,1,0\nlily,0,1,0\niris,1,0,1\n"
RATINGS = ",a,b,c\na,0,3,5\nb,3,0,4\nc,5,4,0\n"
HOURS = ",a,b,c\na,0,9,1\nb,9,0,2\nc,1,2,0\n"
DISTANCES = "--weights-are", "distances"


@pytest.mark.parametrize(
    ("table", "flag"),
    [
        (CITIES, "--weights-are"),
        (CORRELATIONS, "--threshold"),
        (VISITS, "--two-mode"),
        (HOURS, None),
        (RATINGS, None),
    ],
)
def test_a_note_names_the_flag(run, table, flag):
    notes = run("info", "-", stdin=table).stderr
    named = [each for each in ("--weights-are", "--threshold", "--two-mode") if each in notes]
    assert named == ([flag] if flag else [])


def test_distances_cluster_the_near_and_are_saved_as_distances(run, run_json):
    run("export", "-", *DISTANCES, "-o", "cities.graphml", stdin=CITIES)
    found = run_json("cluster", "cities.graphml", "--by", "communities")["clusters"]
    assert [it["members"] for it in found] == [["Lyon", "Paris"], ["Osaka", "Tokyo"]]
    assert run_json("info", "cities.graphml")["weights_are"] == "distances"


@pytest.mark.parametrize("view", ["auto", "map"])
def test_the_near_are_drawn_near(view):
    picture = linkgraph.draw(
        linkgraph.load(io.StringIO(CITIES), weights_are="distances"), view=view
    )
    at = {node["id"]: complex(node["x"], node["y"]) for node in picture.positions["nodes"]}
    assert abs(at["Paris"] - at["Lyon"]) < min(
        abs(at["Paris"] - at[it]) for it in ("Tokyo", "Osaka")
    )
    assert "The weights are distances" in picture.caption


@pytest.mark.parametrize("verb", ["cluster", "wave", "rank", "draw", "matrix"])
def test_a_caption_says_how_the_edges_were_chosen(run, tmp_path, verb):
    run(verb, "-", *DISTANCES, "--threshold", 500, "-o", "figure.svg", stdin=CITIES)
    figure = (tmp_path / "figure.svg").read_text()
    assert "at most 500" in figure and "9710" not in figure


def test_a_negative_distance_is_refused(run):
    assert (
        "from 'b' to 'c' is -0.6" in run("info", "-", *DISTANCES, stdin=CORRELATIONS, code=2).stderr
    )


def test_of_parallel_roads_the_shortest_counts():
    roads = [("A", "B", 5), ("A", "B", 1), ("B", "A", 7), ("B", "C", 1), ("A", "C", 4)]
    for source in (roads, nx.MultiDiGraph([(a, b, {"weight": km}) for a, b, km in roads])):
        check(linkgraph.load(source, weights_are="distances"), "A>B B>A:7 B>C A>C:4")
    check(linkgraph.load(roads, weights_are="distances", undirected="either"), "A-B B-C A-C:4")
    check(linkgraph.load(roads, weights_are="distances", undirected="both"), "A-B:7 C")
    assert linkgraph.wave(source, "A", weighted=True).distances["C"] == 2
    source.graph["weights_are"] = "distances"
    assert linkgraph.rank(source, "betweenness")["B"] == 0.5
    source.graph["weights_are"] = "distance"
    with pytest.raises(linkgraph.InputError, match="make it strengths or distances"):
        linkgraph.rank(source)


def test_a_route_by_weight(run, run_json):
    roads, arguments = "Source,Target,Weight\nA,B,4\nA,C,1\nC,B,1\n", ("wave", "-", "--to", "B")
    assert run_json(*arguments, stdin=roads)["route"] == ["A", "B"]
    found = run_json(*arguments, "--weighted", stdin=roads)
    assert (found["route"], found["distances"]["B"]) == (["A", "C", "B"], 2)
    assert "A distance of 2 from A to B" in run(*arguments, "--weighted", stdin=roads).stdout
    assert "--negatives" in run("wave", "-", "--weighted", stdin=CORRELATIONS, code=2).stderr


@pytest.mark.parametrize("seed", range(20))
def test_a_weighted_wave_against_networkx(seed):
    graph = random_graph(seed, most=20, weights=[0, 1, 2.5, 7])
    for reverse in (False, True):
        arrows = graph.to_directed().reverse() if reverse else graph
        found = linkgraph.wave(graph, "v0", reverse=reverse, weighted=True)
        assert found.distances == nx.single_source_dijkstra_path_length(arrows, "v0")
        for node, length in found.distances.items():
            assert nx.path_weight(graph, found.route(node), "weight") == length


@pytest.mark.parametrize(
    "table",
    [
        VISITS,
        "Plant;bee;fly;moth\nrose;x;X;\nlily;;x;\niris;x;;x\n",
        ",bee,fly,moth,Total\nrose,1,1,0,2\nlily,0,1,0,1\niris,1,0,1,2\nTotal,2,2,1,5\n",
        "From,To\nrose,bee\nrose,fly\nlily,fly\niris,bee\niris,moth\n",
    ],
)
def test_two_modes(table):
    graph = linkgraph.load(io.StringIO(table), two_mode=True)
    check(graph, "rose-bee rose-fly lily-fly iris-bee iris-moth")
    assert {node for node, mode in graph.nodes(data="mode") if mode == "row"} == {
        "rose",
        "lily",
        "iris",
    }
    assert linkgraph.info(graph)["modes"] == {"rows": 3, "columns": 3}


def test_ticks_among_numbered_rows_and_columns():
    graph = linkgraph.load(io.StringIO(",101,102\n11,x,x\n25,,x\n"), two_mode=True)
    check(graph, "11-101 11-102 25-102")


def test_years_above_names_are_labels():
    graph = linkgraph.load(io.StringIO(",2020,2021\nAnn,3,0\nBob,1,2\n"), two_mode=True)
    check(graph, "Ann-2020:3 Bob-2020 Bob-2021:2")


def test_a_name_on_both_sides_is_two_nodes():
    graph = linkgraph.load(io.StringIO(",1,2\n1,1,0\n2,1,1\n"), two_mode=True)
    assert sorted(graph["1 (column)"]) == ["1 (row)", "2 (row)"]
    check(linkgraph.load(graph, project="rows"), "1-2")


@pytest.mark.parametrize("side", ["row", "column"])
@pytest.mark.parametrize("seed", range(8))
def test_a_projection_against_networkx(seed, side):
    cells = np.random.default_rng(seed).integers(0, 2, (7, 5))
    both = linkgraph.load(cells, two_mode=True)
    assert (len(both), len(both.edges)) == (12, cells.sum())
    kept = [node for node, mode in both.nodes(data="mode") if mode == side]
    wanted = nx.bipartite.weighted_projected_graph(both, kept)
    for source in (cells, both):
        found = linkgraph.load(source, project=f"{side}s")
        assert (set(found), weighted_edges(found)) == (set(wanted), weighted_edges(wanted))


def test_a_sum_past_the_largest_float_is_left_out_unless_it_was_asked_for(run):
    Path("g.csv").write_text("Source,Target,Weight\na,b,1.7e308\na,c,1.7e308\n")
    usual = run("nodes", "g.csv", "--format", "csv")
    assert usual.stdout.startswith("id,degree,in,out,pagerank\n")
    assert "strength is left out" in usual.stderr
    assert "1e308" in run("nodes", "g.csv", "--columns", "strength", code=2).stderr
    assert "1e308" in run("matrix", "g.csv", "--laplacian", code=2).stderr
