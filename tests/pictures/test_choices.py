"""What the author of a figure decides: clusters, colours and coordinates."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from figures import Svg, ends_of, number_in
from support import GARDEN, tool

import linkgraph

KARATE = nx.karate_club_graph()


def drawn(graph, **options):
    return Svg(linkgraph.draw(graph, **options).svg)


def fills(svg):
    return {name: mark.get("fill") for name, mark in svg.marks.items()}


def strokes(svg):
    return {ends_of(tooltip, svg.marks): pen.get("stroke") for tooltip, pen in svg.edges.items()}


def having(name, values):
    graph = nx.path_graph("abcdefgh"[: len(values)])
    nx.set_node_attributes(graph, dict(zip(graph, values, strict=True)), name)
    return graph


@pytest.fixture
def draw(run):
    """Draws a file, by default the karate club's."""
    linkgraph.save(KARATE, "karate.graphml")

    def invoke(*flags, source="karate.graphml"):
        run("draw", source, *flags, "-o", "p.svg")
        return Svg(Path("p.svg").read_text())

    return invoke


@pytest.fixture
def kinds():
    graph = nx.DiGraph()
    graph.add_edges_from(["ab", "bc", "cd"], kind="friend")
    graph.add_edges_from(["ba", "ac"], kind="foe")
    graph.add_edge("d", "a")
    return graph


def test_a_small_graph_has_regions_only_on_request(draw):
    def regions(*flags, **source):
        svg = draw(*flags, **source)
        assert ("tinted" in svg.caption) == (len(svg.groups("regions")[0]) > 0)
        return len(svg.groups("regions")[0])

    assert (regions(), regions("--by", "communities"), regions("--by", "club")) == (0, 4, 2)
    assert regions(source=GARDEN) == 5 and regions("--by", "none", source=GARDEN) == 0


@pytest.mark.parametrize(
    "graph", [nx.florentine_families_graph(), KARATE, nx.caveman_graph(60, 10)]
)
def test_by_none_seeks_no_communities(graph, monkeypatch):
    monkeypatch.delattr("linkgraph.algorithms.partition.find_communities")
    svg = drawn(graph, by="none")
    assert len(set(fills(svg).values())) == 1 and not svg.swatches
    assert not len(svg.groups("regions")[0]) and svg.texts("heading") == ["Graph"]


def test_an_attribute_of_colours_is_used_as_it_is():
    values = ["#AA5500", "navy", "rgb(0, 128, 0)", "#fff", {"fill": "#010203"}, None]
    svg = drawn(having("paint", values), color="paint")
    assert list(fills(svg).values())[:5] == ["#aa5500", "#000080", "#008000", "#ffffff", "#010203"]
    assert svg.swatches == {"no value (1)": fills(svg)["f"]}
    assert svg.groups("nodes")[0].get("stroke")  # The white one would vanish.


def test_an_attribute_that_is_named_for_colours_must_hold_only_those():
    assert fills(drawn(having("color", ["grey20", "RGB5555FF"]), color="color")) == {
        "a": "#333333",
        "b": "#5555ff",
    }
    with pytest.raises(linkgraph.InputError, match="'gren' is not one"):
        drawn(having("color", ["red", "blue", "gren"]), color="color")


def test_the_colours_of_gexf():
    looks = [{"color": {"r": 1, "g": 2, "b": 3}}, {"color": {"hex": "#aa5500"}}, {"size": 2}]
    svg = drawn(having("viz", looks), color="viz")
    assert list(fills(svg).values())[:2] == ["#010203", "#aa5500"]
    assert list(svg.swatches) == ["no value (1)"]


def test_words_of_which_some_are_colours_are_categories():
    svg = drawn(having("name", ["Brown", "Green", "Smith"]), color="name")
    assert sorted(svg.swatches) == ["Brown (1)", "Green (1)", "Smith (1)"]


@pytest.mark.parametrize("bad", ["#aa55zz", 'red" onload="x', "rgb(300,0,0)"])
def test_a_faulty_colour_among_colours_is_named(bad):
    with pytest.raises(linkgraph.InputError, match=re.escape(repr(bad))):
        linkgraph.draw(having("paint", ["#aa5500", "#0055aa", bad]), color="paint")


@pytest.mark.parametrize(
    "palette", ["#aa5500,navy", "aa5500, rgb(0,0,128), red", "Officer=navy, Mr. Hi=#a50,Other=red"]
)
@pytest.mark.parametrize("flag", ["--color", "--by"])
def test_a_palette_in_the_legends_order_or_by_value(draw, palette, flag):
    svg = draw(flag, "club", "--palette", palette)
    assert list(svg.swatches.items()) == [("Mr. Hi (17)", "#aa5500"), ("Officer (17)", "#000080")]
    assert fills(svg)["0"] == "#aa5500" and fills(svg)["33"] == "#000080"


def test_the_library_takes_a_list_or_a_mapping():
    graph = having("year", [1990, 1990, 2010])
    by_value = drawn(graph, color="year", palette={1990: "red", 2010: "blue"})
    assert by_value.swatches == {"1990 (2)": "#ff0000", "2010 (1)": "#0000ff"}
    assert fills(drawn(graph, color="year", palette=["red", "blue"])) == fills(by_value)


def test_a_palette_may_have_more_colours_than_ours():
    colors = [f"#{number:02x}4080" for number in range(0, 240, 12)]
    svg = drawn(nx.caveman_graph(20, 10), palette=colors)
    assert list(svg.swatches.values()) == colors and set(fills(svg).values()) == set(colors)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--palette", "navy,bleu"], "'bleu' is not a colour"),
        (["--palette", "Officer=#12"], "'#12' is not a colour"),
        (["--palette", "Officer=red,blue"], "'Officer=red' is not a colour"),
        (["--palette", ""], "'' is not a colour"),
        (
            ["--color", "club", "--palette", "red"],
            "1 colour, but club has 2 values: 'Mr. Hi', 'Officer'",
        ),
        (["--palette", "red,blue"], "2 colours, but community has 4 values"),
        (
            ["--color", "club", "--palette", "Hi=red,Officer=blue"],
            "for the club 'Mr. Hi'; it names 'Hi'",
        ),
        (["--color", "degree", "--palette", "red"], "needs two or more"),
        (["--by", "none", "--palette", "red"], "nothing to colour"),
        (["--by", "none", "--view", "overview"], "shows clusters"),
        (["--edge-color", "kind"], "no attribute 'kind'; they have weight"),
        (["--edge-color", "weight", "--view", "overview"], "many edges"),
        (["--positions", "input"], "but the nodes have club"),
    ],
)
def test_a_bad_choice_says_what_was_found(run, draw, flags, words):
    assert words in run("draw", "karate.graphml", *flags, "-o", "p.svg", code=2).stderr
    assert not Path("p.svg").exists()


def test_in_grey_each_category_has_a_shape_that_its_key_has_too():
    def look(shape):
        corners = len(shape.get("points", "").split())
        return shape.tag, corners, shape.get("fill")

    picture = linkgraph.draw(KARATE, palette="grey", start=16, to=26)
    svg = Svg(picture.svg)
    counts = Counter(map(look, svg.marks.values()))
    assert len({shape[:2] for shape in counts}) == len({shape[2] for shape in counts}) == 4
    keys = [key for key in svg.groups("legend")[0] if key.get("fill") and key.text is None]
    assert {look(key): number_in(key.getnext().text, "and # others") + 2 for key in keys} == counts
    for text in picture.svg, picture.dot:
        assert all(c[:2] == c[2:4] == c[4:] for c in re.findall(r'"#([0-9a-f]{6})', text))


def test_in_grey_two_modes_keep_their_shapes():
    graph = nx.complete_bipartite_graph(3, 4)
    for node in graph:
        graph.nodes[node].update(mode="row" if node < 3 else "column", team=node % 2)
    svg = drawn(graph, color="team", palette="grey", view="map")
    assert [mark.tag.endswith("rect") for mark in svg.marks.values()] == [False] * 3 + [True] * 4
    assert len(set(fills(svg).values())) == 2


def line_keys(svg):
    return {path.getnext().text: path for path in svg.groups("legend")[0].iter("{*}path")}


def test_lines_by_category(kinds):
    svg = drawn(kinds, edge_color="kind")
    keys = {name: path.get("stroke") for name, path in line_keys(svg).items()}
    assert list(keys) == ["kind: friend (3)", "foe (2)", "no value (1)"]
    color_of = dict(zip(["friend", "foe", None], keys.values(), strict=True))
    assert len(set(keys.values())) == 3 and not svg.swatches
    assert strokes(svg) == {(a, b): color_of[kind] for a, b, kind in kinds.edges(data="kind")}


TIES = "from,to,tie,wave,year\na,b,kin,1,2000\na,b,work,2,2010\nb,c,work,2,2005\nc,d,kin,1,2000\n"
OPPOSITE = TIES.replace("a,b,work", "b,a,work")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (TIES, []),
        (TIES, ["--transpose"]),
        (TIES + "d,a,foe,3,2000\n", ["--relation", "tie=kin", "--relation", "tie=work"]),
        (OPPOSITE, ["--undirected", "either"]),
        (OPPOSITE, ["--undirected", "sum", "--relation", "tie=kin", "--relation", "tie=work"]),
        (TIES.replace("a,b,work,2,2010", "a,b,work,2,2000\na,b,work,2,2015"), []),
    ],
)
def test_a_line_has_the_values_of_all_its_edges(draw, text, flags):
    Path("ties.csv").write_text(text)
    unweighted = "--weight-column", "none", "--unweighted"

    def colored_by(name):
        return draw(*flags, "--edge-color", name, *unweighted, source="ties.csv")

    assert list(line_keys(colored_by("tie"))) == ["tie: kin (1)", "kin and work (1)", "work (1)"]
    assert list(line_keys(colored_by("wave"))) == ["wave: 1 (1)", "1 and 2 (1)", "2 (1)"]
    by_year = {"".join(sorted(ends)): one for ends, one in strokes(colored_by("year")).items()}
    assert by_year["ab"] == by_year["bc"] != by_year["cd"]


def test_parallel_edges_are_drawn_with_every_value_and_saved_with_the_last():
    graph = nx.MultiGraph([("a", "b", {"tie": "work"}), ("a", "b", {"tie": "kin"})])
    assert "tie: kin and work (1)" in line_keys(drawn(graph, edge_color="tie"))
    assert linkgraph.load(graph).edges["a", "b"]["tie"] == "kin"


def test_parallel_edges_with_colours_or_huge_numbers():
    graph = nx.MultiGraph([("b", "c", {"looks": {"fill": "teal"}, "size": 1})])
    graph.add_edge("a", "b", looks={"fill": "navy"}, size=1e308)
    graph.add_edge("a", "b", looks={"width": 2}, size=1.7e308)
    assert sorted(strokes(drawn(graph, edge_color="looks")).values()) == ["#000080", "#008080"]
    assert len(set(strokes(drawn(graph, edge_color="size")).values())) == 2
    assert drawn(graph, edge_color="none").legend == drawn(graph).legend


def test_a_palette_goes_on_to_the_lines(kinds):
    by_value = drawn(kinds, edge_color="kind", palette="foe=red,friend=blue")
    assert strokes(by_value)["b", "a"] == "#ff0000"
    both = drawn(kinds, color="component", edge_color="kind", palette="black,blue,red")
    assert strokes(both) == strokes(by_value) and set(fills(both).values()) == {"#000000"}
    shared = drawn(kinds, color="component", edge_color="kind", palette="a=red,foe=red,friend=blue")
    assert strokes(shared) == strokes(by_value)
    for_nodes = drawn(kinds, color="component", edge_color="kind", palette="a=red,z=blue")
    assert strokes(for_nodes) == strokes(drawn(kinds, edge_color="kind"))
    with pytest.raises(linkgraph.InputError, match=r"after the nodes' colours.* has 1 colour"):
        drawn(kinds, color="component", edge_color="kind", palette="black,blue")
    in_grey = line_keys(drawn(kinds, edge_color="kind", palette="grey")).values()
    assert len({path.get("stroke-dasharray") for path in in_grey}) == 3


def test_lines_on_a_scale_or_in_their_own_colours(draw):
    svg = draw("--edge-color", "weight", "--palette", "#ffff00,#000000")
    assert {"weight", "1", "7"} <= set(svg.legend)
    assert strokes(svg)["25", "31"] == "#000000" and strokes(svg)["0", "12"] == "#ffff00"
    graph = nx.Graph([("b", "a", {"paint": "#aa5500"}), ("b", "c", {"paint": "teal"})])
    assert sorted(strokes(drawn(graph, edge_color="paint")).values()) == ["#008080", "#aa5500"]


def test_values_stay_text_in_svg_and_dot():
    nasty = '"/><script>&\\N</font>'
    graph = having("team", [nasty, "b", "b"])
    nx.set_edge_attributes(graph, nasty, "kind")
    picture = linkgraph.draw(graph, color="team", edge_color="kind", label="team", palette="grey")
    by_graphviz = subprocess.run(
        [tool("dot"), "-Tsvg"], input=picture.dot.encode(), capture_output=True, check=True
    )
    for svg in Svg(picture.svg), Svg(by_graphviz.stdout.decode()):
        assert sum(nasty in text for text in svg.texts()) == 3
        assert not list(svg.root.iter("{*}script"))


# In each, b is twice as far to the right of a as c is above it.
PLACED = {
    "g.net": """*Vertices 3
        1 "a" 0.1 0.5
        2 "b" 0.9 0.5 0.5
        3 "c" ic red 0.1 0.1 circle""",
    "g.gml": """graph [
        node [ id 1 label "a" graphics [ x 0 y 5 ] ]
        node [ id 2 label "b" graphics [ x 10 y 5 ] ]
        node [ id 3 label "c" graphics [ x 0 y 0 ] ] ]""",
    "g.gexf": """<gexf xmlns:viz="http://gexf.net/1.3/viz"><graph><nodes>
        <node id="a"><viz:position x="0" y="0"/></node>
        <node id="b"><viz:position x="8" y="0"/></node>
        <node id="c"><viz:position x="0" y="4"/></node></nodes></graph></gexf>""",
    "g.graphml": """<graphml xmlns:y="http://www.yworks.com/xml/graphml">
        <key id="d" for="node" yfiles.type="nodegraphics"/><graph>
        <node id="a"><data key="d"><y:Geometry x="0" y="4"/></data></node>
        <node id="b"><data key="d"><y:Geometry x="8" y="4"/></data></node>
        <node id="c"><data key="d"><y:Geometry x="-3" y="-1" width="6" height="2"/></data></node>
        </graph></graphml>""",
    "g.dot": 'graph { a [pos="0,0!"]; b [pos="2,0"]; c [pos="0,1"]; a -- b }',
    "h.dot": "graph { a [X=-3, Y=50]; b [X=-1, Y=50]; c [X=-3, Y=51]; a -- b }",
}


@pytest.mark.parametrize("name", PLACED)
def test_the_sources_coordinates_keep_their_shape_and_their_way_up(run, draw, name):
    Path(name).write_text(PLACED[name])
    run("export", name, "-o", "saved.json")
    for source in name, "saved.json":
        a, b, c = map(draw("--positions", "input", source=source).centres.get, "abc")
        assert (b - a).real > 100 and c - a == pytest.approx(-0.5j * (b - a), abs=0.05)


def test_a_tables_y_runs_up_though_it_replaces_pajeks(draw):
    Path("g.net").write_text(PLACED["g.net"])
    Path("xy.csv").write_text("id,x,y\na,0,50\nb,2,50\nc,0,51\n")
    centres = draw("--nodes", "xy.csv", "--positions", "input", source="g.net").centres
    assert centres["c"].imag < centres["a"].imag


def test_a_series_serves_for_the_other_mappings(caplog):
    graph = having("rank", [1.0, 2.0, 2.0])
    svg = drawn(
        graph,
        color="rank",
        palette=pd.Series({2.0: "red", 1.0: "blue"}),
        positions=pd.Series(nx.circular_layout(graph)),
        by=pd.Series({"a": "x", "b": "x", "c": None}, dtype="string"),
        label={"a": "A", "typo": "B"},
    )
    assert list(fills(svg).values()) == ["#0000ff", "#ff0000", "#ff0000"]
    assert "no node: typo" in caplog.text


def test_a_node_without_coordinates_settles_among_the_rest():
    graph = having("pos", [(0, 0), (1, 0), (1, 1), (float("nan"), 0)])
    a, b, c, _ = drawn(graph, positions="input").centres.values()
    assert c - b == pytest.approx(-1j * (b - a), abs=0.05)


@pytest.mark.parametrize(
    ("places", "words"),
    [([(0, 0), ("west", 1)], "'b' is at 'west', 1"), ([(5, 5)] * 2, "one point")],
)
def test_bad_coordinates(places, words):
    with pytest.raises(linkgraph.InputError, match=words):
        linkgraph.draw(having("pos", places), positions="input")


def test_a_series_or_a_dict_serves_as_an_attribute():
    table = pd.DataFrame({"side": dict(KARATE.nodes(data="club")), "ties": dict(KARATE.degree)})
    svg = drawn(
        KARATE, color=table["side"], size_by=table["ties"], label={0: "Hi"}, by=table["side"]
    )
    assert list(svg.swatches) == ["Mr. Hi (17)", "Officer (17)"] and "ties" in svg.legend
    assert svg.texts("label") == ["Hi"] and len(svg.groups("regions")[0]) == 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"color": ["red"] * 34}, "not a list"),
        ({"size_by": {"x": 1}}, "has values for x"),
        ({"edge_color": ["red"]}, "name of an attribute"),
        ({"palette": 5}, "'5' is not a colour"),
    ],
)
def test_what_the_library_cannot_take(options, words):
    with pytest.raises(linkgraph.InputError, match=words):
        linkgraph.draw(KARATE, **options)
