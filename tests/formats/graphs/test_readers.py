"""Graph files as their specifications allow them."""

import io
import math

import pytest
from support import check

import linkgraph


def graphml(inside, keys=""):
    return f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{keys}{inside}</graphml>'


def gexf(inside, flags=""):
    return f'<gexf xmlns="http://gexf.net/1.3" version="1.3"><graph {flags}>{inside}</graph></gexf>'


ABC = '<node id="a"/><node id="b"/><node id="c"/>'
MARKET = "%%MatrixMarket matrix"
FILES = {
    "networkx's edges": (
        "a b {'weight': 3}\nb c {'weight': np.float64(1.5)}\n#d a {}\n",
        "a>b:3 b>c:1.5 #d>a",
    ),
    "networkx's adjacency list": ("#s.py\n# GMT Mon\n# \na b c\nb c\nc\n#d\n", "a>b a>c b>c #d"),
    "networkx's multiline list": ("#s.py\n# GMT Mon\n# \na 1\nb {'weight': 2}\nb 0\n", "a>b:2"),
    "a dictionary of neighbours": (
        "graph = {'A': ['B', 'C'], 'B': ['C'], 'C': []}\n",
        "A>B A>C B>C",
    ),
    "a script's object": ("const g = {A: {B: 2}, B: {A: 2}};\n", "A-B:2"),
    "pairs of neighbour and weight": ("{0: [(1, 4)], 1: [(2, 5)]}", "0>1:4 1>2:5"),
    "a list of pairs": ('[["a", "b"], ["b", "c"]]', "a>b b>c"),
    "D3's values": (
        '{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}],'
        '"links": [{"source": "a", "target": "b", "value": 4}]}',
        "a>b:4",
    ),
    "D3's places": (
        '{"nodes": [{"name": "1"}, {"name": "2"}, {"name": "0"}], "links": '
        '[{"source": 0, "target": 1}]}',
        "1-2 0",
    ),
    "D3's tree": ('{"name": "a", "children": [{"name": "b"}, {"name": "c"}]}', "a>b a>c"),
    "typed JSON": ('{"nodes": ["a", "b", "c"], "edges": [["a", "b", 2]]}', "a-b:2 c"),
    "Cytoscape": (
        '{"elements": {"nodes": [{"data": {"id": "61", "name": "a"}}, {"data": {"id": "62", '
        '"name": "b"}}], "edges": [{"data": {"id": "70", "source": "61", "target": "62"}}]}}',
        "a>b",
    ),
    "GML's exponent": (
        "graph [ node [ id 0 x -Inf ] node [ id 1 ] edge [ source 0 target 1 "
        "weight 2e-05 ] directed 1 ]",
        "0>1:2e-05",
    ),
    "GML's repeats and entities": (
        'Creator "x"\ngraph [ node [ id 1 label "&eacute;" ] node [ id 2 label "b]" ] # [\n'
        "edge [ source 1 target 2 value 2 ] edge [ source 2 target 1 value 3 ] ]",
        "é-b]:5",
    ),
    "DOT's defaults": ("digraph { edge [weight=5]; a -> b; b -> c [weight=2] }", "a>b:5 b>c:2"),
    "a node called None": ("digraph { None -> a }", "None>a"),
    "strict DOT": ('strict graph { a -- {b c}; b -- a [weight="2" + "0"] }', "a-b:20 a-c"),
    "nested GraphML": (
        graphml(
            '<graph edgedefault="directed"><node id="a"/><node id="g"><graph '
            'edgedefault="directed">'
            '<node id="x"/><node id="y"/><edge source="x" target="y"/></graph></node>'
            '<edge source="a" target="x"/></graph>'
        ),
        "a>x x>y g",
    ),
    "mixed GraphML with a default": (
        graphml(
            f'<graph edgedefault="undirected">{ABC}<edge source="a" target="b" directed=" true "/>'
            '<edge source="b" target="c"><data key="weight">2</data></edge></graph>',
            '<key id="weight" for="edge" attr.type="double"><default>4</default></key>',
        ),
        "a>b:4 b>c:2 c>b:2",
    ),
    "mixed GEXF": (
        gexf(
            f'<nodes>{ABC}</nodes><edges><edge source="a" target="b" type="directed"/>'
            '<edge source="b" target="c"/></edges>'
        ),
        "a>b b>c c>b",
    ),
    "mutual GEXF": (
        gexf(
            f'<nodes>{ABC}</nodes><edges><edge source="a" target="b" type="mutual" weight="2"/>'
            "</edges>",
            'defaultedgetype="directed"',
        ),
        "a>b:2 b>a:2 c",
    ),
    "GEXF in time": (
        gexf(
            f'<nodes>{ABC}</nodes><edges><edge source="a" target="b"><attvalues>'
            '<attvalue for="weight" value="1" end="2"/><attvalue for="weight" value="4" start="2"/>'
            "</attvalues></edge></edges>",
            'mode="dynamic" timeformat="double"',
        ),
        "a-b:2.5 c",
    ),
    "Pajek's two modes": (
        '*Vertices 5 2\n1 "Ann"\n2 "Bob"\n3 "chess"\n4 "golf"\n5 "judo"\n*Matrix\n1 1 0\n0 1 1\n',
        "Ann-chess Ann-golf Bob-golf Bob-judo",
    ),
    "Pajek's matrix": ("*Vertices 2\n*Matrix\n0 2\n0 0\n", "1>2:2"),
    "Pajek's repeated arcs": ('*Vertices 2\n1 "a"\n2 "b"\n*Arcs\n1 2 5\n1 2 3\n', "a>b:8"),
    "Pajek's relations and lists": (
        "*Vertices 3\n*Arcs\n1: 1 2 2 c Red\n*Edgeslist :1\n3 1\n",
        "1>2:2 1>3 3>1",
    ),
    "Cytoscape's GraphML": (
        graphml(
            '<graph edgedefault="directed">'
            '<node id="83"><data key="s">83</data><data key="n">oak</data></node>'
            '<node id="81"><data key="s">81</data><data key="n">elm</data></node>'
            '<edge source="83" target="81"/></graph>',
            '<key id="s" attr.name="SUID"/><key id="n" attr.name="name"/>',
        ),
        "oak>elm",
    ),
    "Gephi's GML, with a direction on each edge": (
        "graph [ directed 1 node [ id 1 ] node [ id 2 ] node [ id 3 ] "
        "edge [ source 1 target 2 directed 1 ] edge [ source 2 target 3 directed 0 ] ]",
        "1>2 2>3 3>2",
    ),
    "DL's labels in either case": (
        "DL N=3 FORMAT=EDGELIST1\nLABELS EMBEDDED\nDATA:\nOak Elm\nelm Ash\nASH oak\n",
        "Oak>Elm Elm>Ash Ash>Oak",
    ),
    "DL's declared labels that differ in case": (
        "DL N=2 FORMAT=EDGELIST1\nLABELS:\na,A\nLABELS EMBEDDED\nDATA:\nA a\n",
        "A>a",
    ),
    "DL's labels that look like keywords": (
        "DL N=6 FORMAT=EDGELIST1\nLABELS:\nFormation\nFormat\nMarch\nData\nN 7\nDATA:\n1 2\n4 5\n",
        "Formation>Format March Data>N 7",
    ),
    "R's sparse matrix": (
        '3 x 3 sparse Matrix of class "dgCMatrix"\n   \n[1,] . 2 .\n[2,] . . 1.125\n[3,] . . .\n',
        "1>2:2 2>3:1.125",
    ),
    "R's sparse matrix with names": (
        '> m\n2 x 2 sparse Matrix of class "dgCMatrix"\n    elm oak\noak   1   .\nelm   .   .\n',
        "oak>elm",
    ),
    "R's sparse pattern, as knitr shows it": (
        '## 3 x 3 sparse Matrix of class "ngCMatrix"\n'
        "##   [[ suppressing 3 column names ‘a’, ‘b’, ‘c’ ]]\n"
        "##       to\n## from\n##   a . | |\n##   b | . .\n##   c | . .\n",
        "a-b a-c",
    ),
    "DL's matrix": (
        "DL\nN=3\nFORMAT = FULLMATRIX DIAGONAL PRESENT\nROW LABELS:\nAnn\nBob\nCy\n"
        "COLUMN LABELS:\nAnn\nBob\nCy\nDATA:\n0 1 0\n0 0 1\n0 0 0\n",
        "Ann>Bob Bob>Cy",
    ),
    "DL's half": (
        "dl n=3 format=lowerhalf diagonal=absent\nlabels: a,b,c\ndata:\n2\n0 3\n",
        "a-b:2 b-c:3",
    ),
    "DL's upper half": ("dl n=3 format=upperhalf\ndata:\n0 2 0\n0 3\n0\n", "1-2:2 2-3:3"),
    "DL's embedded labels": ("dl n=2 labels embedded\ndata:\nb a\na 2 0\nb 0 0\n", "a>b:2"),
    "DL's edges": ("dl n=3\nformat=edgelist1\nlabels embedded:\ndata:\na b 2\nb c\n", "a>b:2 b>c"),
    "DL's two modes": (
        "dl nr=2, nc=2 format=nodelist2\nrow labels: a b\ncol labels: x y\ndata:\n1 1 2\n2 2\n",
        "a-x a-y b-y",
    ),
    "DIMACS flows": ("p max 3 2\nn 1 s\nn 3 t\na 1 2 4\na 2 3 5\n", "1>2:4 2>3:5"),
    "DIMACS costs": ("p min 2 1\na 1 2 0 9 3\n", "1>2:3"),
    "DIMACS roads": ("p sp 2 2\na 1 2 4\na 1 2 7\n", "1>2:4"),
    "DIMACS from both ends": ("p edge 2 2\ne 1 2 5\ne 2 1 5\n", "1-2:5"),
    "TSPLIB's lists": (
        "DIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n-1\n",
        "1-2 1-3",
    ),
    "MatrixMarket from Fortran": (
        f"{MARKET} coordinate real general\n2 2 1\n1 2 1.5D+02\n",
        "1>2:150",
    ),
    "a skew MatrixMarket": (
        f"{MARKET} coordinate integer skew-symmetric\n2 2 1\n2 1 3\n",
        "2>1:3 1>2:-3",
    ),
    "graph6": (">>graph6<<DQc\n", "0-2 0-4 1-3 3-4"),
    "sparse6": (">>sparse6<<:Fa@x^\n", "0-1 0-2 1-2 5-6 3 4"),
    "digraph6": (">>digraph6<<&DI?AO?\n", "0>2 0>4 3>1 3>4"),
}


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


@pytest.mark.parametrize(("text", "edges"), FILES.values(), ids=FILES)
def test_file(text, edges):
    check(loaded(text), edges)
    resaved = ("\n" * text.startswith("<") + text.replace("\n", "\r\n") + "\r\n").encode("utf-16")
    check(linkgraph.load(io.BytesIO(resaved)), edges)


@pytest.mark.parametrize(
    ("text", "node", "attributes"),
    [
        (
            "*Partition side\n*Vertices 2\n1\n2\n*Network n\n*Vertices 2\n*Arcs\n1 2\n",
            "2",
            {"side": 2},
        ),
        (
            "*Vertices 1\n1 New York 0.1 0.5 box ic Red\n",
            "New York",
            {"x": 0.1, "y": 0.5, "shape": "box", "ic": "Red"},
        ),
        (FILES["Pajek's two modes"][0], "golf", {"mode": "column"}),
        (FILES["DIMACS flows"][0], "3", {"role": "sink"}),
        (FILES["GML's exponent"][0], "0", {"x": -math.inf}),
        (FILES["nested GraphML"][0], "x", {"parent": "g"}),
        (
            graphml(
                '<graph><node id="a"><data key="k"> true </data></node></graph>',
                '<key id="k" attr.type="boolean"/><key id="c" for="node"><default>'
                "red</default></key>",
            ),
            "a",
            {"k": True, "c": "red"},
        ),
        (
            graphml(
                '<graph><node id="n0"><data key="g"><ShapeNode '
                'xmlns="http://www.yworks.com/xml/graphml">'
                '<Geometry x="1" y="2"/><NodeLabel>Ash</NodeLabel></ShapeNode></data>'
                "</node></graph>",
                '<key id="g" for="node" yfiles.type="nodegraphics"/>',
            ),
            "Ash",
            {"x": "1", "y": "2"},
        ),
        (
            gexf(
                '<attributes class="node"><attribute id="0" title="age" type="short"><default>7'
                '</default></attribute></attributes><nodes><node id="a"><spells><spell start="1"/>'
                '</spells><size xmlns="http://gexf.net/1.3/viz" value="2"/></node></nodes>',
                'timeformat="integer"',
            ),
            "a",
            {"age": 7, "spells": [(1, None)], "viz": {"size": 2}},
        ),
    ],
)
def test_attributes(text, node, attributes):
    assert loaded(text).nodes[node] == attributes


@pytest.mark.parametrize(
    "text",
    [
        "*Network one\n*Vertices 2\n*Arcs\n1 2\n*Network two\n*Vertices 2\n*Arcs\n2 1\n",
        "digraph one {1 -> 2}\ndigraph two {2 -> 1}\n",
        "".join(
            f'graph [ name "{name}" directed 1 node [ id 1 ] node [ id 2 ] edge [ '
            f"source {a} target {b} ] ]"
            for name, a, b in [("one", 1, 2), ("two", 2, 1)]
        ),
        graphml(
            '<graph id="one" edgedefault="directed"><edge source="1" target="2"/></graph>'
            '<graph id="two" edgedefault="directed"><edge source="2" target="1"/></graph>'
        ),
        "dl n=2 nm=2\nmatrix labels: one two\ndata:\n0 1\n0 0\n0 0\n1 0\n",
        "dl n=2 nm=2 format=el1\nmatrix labels: one two\ndata:\n1 2\n!\n2 1\n",
    ],
)
def test_a_second_graph_is_named_and_can_be_chosen(caplog, text):
    check(loaded(text), "1>2")
    keyword = "relation" if text.startswith("dl") else "sheet"
    assert f"{keyword}= picks another (two)" in caplog.text
    check(loaded(text, sheet="two"), "2>1")
    check(loaded(text, sheet="2"), "2>1")


def test_flags_hold_for_graph_files():
    text = (
        'graph [ node [ id 1 label "a" ] edge [ source 1 target 1 km 3 ] edge '
        "[ source 1 target 1 km 4 ] ]"
    )
    check(loaded(text, weight_column="km"), "a-a:7")
    check(loaded(text, count_repeats=True, labels="none"), "1-1:2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a b {}\nNew York b {}\n", "line 2: expected two names"),
        ("#s\n# GMT Mon\n# \nNew York b\nb\n", "line 4: 'York' does not have one line"),
        ('{"elements": {"nodes": [{"data": {"name": "a"}}]}}', 'no "id"'),
        ("{'a': ['b'], 'a': ['c']}", "'a' is repeated"),
        ('{"nodes": [{"id": "a", "x": %s}], "edges": []}' % ("9" * 5000), "4,300 digits"),
        ('{"nodes": [{"id": "a"}], "edges": [{"source": "a", "target": "b"}]}', "ends at 'b'"),
        ("graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]", "line 3: an edge ends at '2'"),
        ("graph [\nnode [ id 1\n", "line 2: this \\[ is never closed"),
        ("graph [ node [ id 1 ] edge [ source 1 target 1 weight %s ] ]" % ("x" * 9), "weight"),
        ("digraph {\na -- b }", "line 2: a digraph has ->"),
        ("digraph {" + "{" * 200, "nested"),
        (graphml("<graph>\n<node/></graph>"), "line 2: this <node> has no id"),
        (graphml("<graph>\n<node></graph>"), "line 2: not well-formed"),
        ("*Vertices 2\n*Matrix\n0 1\n1\n", "line 2: the matrix has 3 cells"),
        ("dl n=2\ndata:\n0 1 0\n", "3 items"),
        (f"{MARKET} array real general\n3 2\n1\n2\n3\n4\n5\n6\n", "not square"),
        (f"{MARKET} coordinate real general\n2 2 1\n1 2 1,5\n", "line 3: '1 2 1,5'"),
        (f"{MARKET} coordinate pattern general\n2 2 1\n1 2 7\n", "line 3"),
        (">>graph6<<DQ\n", "does not fit its 5 nodes"),
        (">>sparse6<<:~~~~~~~~\n", "max_nodes="),
        ("p edge 50000000 0\n", "max_nodes="),
        ("dl n=50000000 format=el1\ndata:\n", "max_nodes="),
    ],
)
def test_a_bad_file(text, message):
    with pytest.raises(linkgraph.InputError, match=message):
        loaded(text)


def test_xml_that_nests_too_deep_is_refused_without_the_parsers_own_advice(tmp_path):
    path = tmp_path / "deep.graphml"
    path.write_text("<graphml>" + "<graph>" * 5000 + "</graph>" * 5000 + "</graphml>")
    with pytest.raises(linkgraph.InputError, match=r"depth in document: \d+\); mend it"):
        linkgraph.load(path)


def test_a_sparse_matrix_that_r_printed_in_part_is_refused():
    text = '3 x 3 sparse Matrix of class "dgCMatrix"\n[1,] . 2 ......\n[2,] . . ......\n'
    with pytest.raises(linkgraph.InputError, match=r"not printed 3 whole rows.*writeMM"):
        loaded(text)


def test_sif_has_spaces_in_names_only_between_tabs():
    check(loaded("a pp b c\nb pp c\nb pp c\nd\n", input_format="sif"), "a>b a>c b>c d")
    assert list(loaded("a b\tbinds to\tc d\n", input_format="sif").edges(data="relation")) == [
        ("a b", "c d", "binds to")
    ]
    with pytest.raises(linkgraph.InputError, match="line 2: expected a node, a relation"):
        loaded("a pp b\nb c\n", input_format="sif")


def test_a_sparse_matrix_whose_columns_r_shows_to_be_others():
    text = (
        '2 x 2 sparse Matrix of class "ngCMatrix"\n'
        " [[ suppressing 2 column names ‘E1’, ‘E2’ ]]\na | |\nb . |\n"
    )
    with pytest.raises(linkgraph.InputError, match="columns are not its rows"):
        loaded(text)
    assert len(loaded(text, two_mode=True)) == 4


def test_pajeks_arcs_from_rows_to_columns_are_edges():
    text = "*Vertices 3 1\n*Arcs\n1 2\n1 3\n"
    check(loaded(text), "1-2 1-3")
    check(loaded(text, directed=True), "1>2 1>3")
