"""Every way in which networkx, igraph, pandas, numpy and scipy save a graph."""

import json
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field

import igraph
import networkx as nx
import numpy as np
import scipy.io
import scipy.sparse


@dataclass(frozen=True)
class Writer:
    suffix: str
    write: Callable
    lacks: str = ""
    """Of these words: weights, isolates, direction, asymmetry (it tells the direction), loops."""
    first_number: int | None = None
    """If it holds no names, where its numbering starts."""
    takes: Callable = lambda graph: True
    quotes_nothing: bool = False
    garbles: tuple[str, ...] = ()
    """Names that it writes as it would write others, so that no reader can tell."""
    options: dict = field(default_factory=dict)


def as_json(convert):
    return lambda graph, path: path.write_text(json.dumps(convert(graph)))


def as_python(convert):
    return lambda graph, path: path.write_text(f"graph = {convert(graph)!r}\n", "utf-8")


def with_igraph(form, **options):
    def write(graph, path):
        places = {node: place for place, node in enumerate(graph)}
        edges = [(places[source], places[target]) for source, target in graph.edges]
        converted = igraph.Graph(len(graph), edges, graph.is_directed())
        converted.vs["name"] = list(graph)
        if nx.is_weighted(graph):
            converted.es["weight"] = [weight for _, _, weight in graph.edges(data="weight")]
        converted.write(str(path), form, **options)

    return write


def with_pandas(convert, method, **options):
    return lambda graph, path: getattr(convert(graph), method)(path, **options)


def of_matrix(write, convert=nx.to_numpy_array):
    return lambda graph, path: write(path, convert(graph))


def with_options(write, **options):
    return lambda graph, path: write(graph, path, **options)


def numbered(write):
    return lambda graph, path: write(nx.convert_node_labels_to_integers(graph), path)


def is_undirected(graph):
    return not graph.is_directed()


def has_plain_names(graph):
    return all(name.isascii() and " " not in name and "#" not in name for name in graph)


LIST, SQUARE = "isolates direction", "asymmetry"
frame, edges, sparse = nx.to_pandas_adjacency, nx.to_pandas_edgelist, nx.to_scipy_sparse_array

WRITERS = {
    "networkx edgelist": Writer(".edgelist", nx.write_edgelist, LIST),
    "networkx edgelist as text": Writer(".txt", nx.write_edgelist, LIST),
    "networkx edgelist, commas": Writer(
        ".csv", with_options(nx.write_edgelist, delimiter=","), LIST
    ),
    "networkx edgelist, tabs": Writer(
        ".tsv", with_options(nx.write_edgelist, delimiter="\t"), LIST
    ),
    "networkx bare edgelist": Writer(
        ".edgelist",
        with_options(nx.write_edgelist, data=False),
        f"{LIST} weights",
        quotes_nothing=True,
    ),
    "networkx weighted edgelist": Writer(
        ".edgelist", nx.write_weighted_edgelist, LIST, quotes_nothing=True
    ),
    "networkx adjlist": Writer(".adjlist", nx.write_adjlist, "direction weights"),
    "networkx multiline adjlist": Writer(".txt", nx.write_multiline_adjlist, "direction"),
    "networkx GML": Writer(".gml", nx.write_gml),
    "networkx GraphML": Writer(".graphml", nx.write_graphml),
    "networkx GEXF": Writer(".gexf", nx.write_gexf),
    "networkx Pajek": Writer(".net", nx.write_pajek, garbles=('"q"',)),
    "networkx DOT": Writer(".dot", nx.nx_agraph.write_dot, garbles=("%s",)),
    "networkx graph6": Writer(".g6", numbered(nx.write_graph6), "weights loops", 0, is_undirected),
    "networkx sparse6": Writer(".s6", numbered(nx.write_sparse6), "weights", 0, is_undirected),
    "networkx node-link": Writer(".json", as_json(nx.node_link_data)),
    "networkx adjacency": Writer(".json", as_json(nx.adjacency_data)),
    "networkx Cytoscape": Writer(".cyjs", as_json(nx.cytoscape_data)),
    "networkx dict of dicts": Writer(".json", as_json(nx.to_dict_of_dicts), SQUARE),
    "networkx dict of lists": Writer(".json", as_json(nx.to_dict_of_lists), f"{SQUARE} weights"),
    "networkx printed dicts": Writer(".py", as_python(nx.to_dict_of_dicts), SQUARE),
    "networkx printed edges": Writer(".txt", as_python(lambda g: list(g.edges(data=True))), LIST),
    "igraph edgelist": Writer(".edgelist", with_igraph("edgelist"), f"{LIST} weights", 0),
    "igraph NCOL": Writer(
        ".ncol", with_igraph("ncol"), LIST, takes=has_plain_names, quotes_nothing=True
    ),
    "igraph LGL": Writer(".lgl", with_igraph("lgl"), "direction", takes=has_plain_names),
    "igraph GML": Writer(".gml", with_igraph("gml")),
    "igraph GraphML": Writer(".graphml", with_igraph("graphml")),
    "igraph GraphMLz": Writer(".graphmlz", with_igraph("graphmlz")),
    "igraph Pajek": Writer(".net", with_igraph("pajek")),
    "igraph DOT": Writer(".dot", with_igraph("dot")),
    "igraph DIMACS": Writer(
        ".max",
        with_igraph("dimacs", source=0, target=0, capacity="weight"),
        "direction",
        1,
        nx.is_weighted,
    ),
    "igraph adjacency": Writer(".txt", with_igraph("adjacency"), f"{SQUARE} weights loops", 1),
    "pandas matrix": Writer(".csv", with_pandas(frame, "to_csv"), SQUARE),
    "pandas matrix, no index": Writer(".csv", with_pandas(frame, "to_csv", index=False), SQUARE),
    "pandas matrix, tabs": Writer(".tsv", with_pandas(frame, "to_csv", sep="\t"), SQUARE),
    "pandas matrix, German": Writer(
        ".csv", with_pandas(frame, "to_csv", sep=";", decimal=","), SQUARE
    ),
    "pandas matrix, xlsx": Writer(
        ".xlsx", with_pandas(frame, "to_excel"), SQUARE, garbles=("=1+1",)
    ),
    "pandas matrix, JSON": Writer(
        ".json",
        with_pandas(frame, "to_json", double_precision=15),
        SQUARE,
        options={"labels": "columns"},
    ),
    "pandas matrix, split": Writer(".json", with_pandas(frame, "to_json", orient="split"), SQUARE),
    "pandas edges": Writer(".csv", with_pandas(edges, "to_csv"), LIST),
    "pandas edges, no index": Writer(".csv", with_pandas(edges, "to_csv", index=False), LIST),
    "pandas edges, xlsx": Writer(".xlsx", with_pandas(edges, "to_excel"), LIST, garbles=("=1+1",)),
    "pandas edges, JSON": Writer(".json", with_pandas(edges, "to_json"), LIST),
    "pandas edges, records": Writer(".json", with_pandas(edges, "to_json", orient="records"), LIST),
    "numpy text": Writer(".txt", of_matrix(np.savetxt), SQUARE, 1),
    "numpy npy": Writer(".npy", of_matrix(np.save), SQUARE, 1),
    "numpy npz": Writer(".npz", of_matrix(np.savez_compressed), SQUARE, 1),
    "scipy npz": Writer(".npz", of_matrix(scipy.sparse.save_npz, sparse), SQUARE, 1),
    "scipy MatrixMarket": Writer(".mtx", of_matrix(scipy.io.mmwrite, sparse), SQUARE, 1),
    "scipy dense MatrixMarket": Writer(".mtx", of_matrix(scipy.io.mmwrite), SQUARE, 1),
    "scipy MATLAB": Writer(
        ".mat", of_matrix(scipy.io.savemat, lambda g: {"A": sparse(g)}), SQUARE, 1
    ),
    "scipy MATLAB 4": Writer(
        ".mat",
        lambda graph, path: scipy.io.savemat(path, {"A": nx.to_numpy_array(graph)}, format="4"),
        SQUARE,
        1,
    ),
}

# Each with what the refusal calls it.
UNREAD_WRITERS = {
    "pickle": Writer(".pkl", lambda graph, path: path.write_bytes(pickle.dumps(graph))),
    "LEDA": Writer(".gw", with_igraph("leda")),
    "Harwell-Boeing": Writer(
        ".hb", of_matrix(scipy.io.hb_write, lambda g: sparse(g, format="csc"))
    ),
    "drawing in text": Writer(".txt", lambda graph, path: nx.write_network_text(graph, str(path))),
    "TikZ": Writer(".tex", nx.write_latex),
    "packed file": Writer(".edgelist.bz2", nx.write_edgelist),
    "XML": Writer(".svg", with_igraph("svg")),
}
