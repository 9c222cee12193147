"""Arrays, frames, graphs and open files that a program holds."""

import gzip
import io
import shutil

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from support import SEVEN, check

import linkgraph


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


MATRIX = np.array([[0, 2, 0], [0, 0, 1], [0, 0, 0]])


@pytest.mark.parametrize(
    ("source", "edges"),
    [
        (MATRIX, "1>2:2 2>3"),
        (MATRIX.tolist(), "1>2:2 2>3"),
        (np.ma.masked_equal(MATRIX, 2), "2>3 1"),
        (sparse.csr_matrix(MATRIX), "1>2:2 2>3"),
        (sparse.dok_array(MATRIX + MATRIX.T), "1-2:2 2-3"),
        (np.array([[5, 6], [6, 7], [7, 8]]), "5>6 6>7 7>8"),
        (np.array([["a", "b"], ["b", "c"]]), "a>b b>c"),
        (pd.DataFrame(MATRIX), "0>1:2 1>2"),
        (pd.DataFrame(MATRIX, list("abc"), list("abc"))[list("cab")], "a>b:2 b>c"),
        (pd.DataFrame(MATRIX, list("abc"), list("abc"))[:2], "a>b:2 b>c"),
        (pd.DataFrame(MATRIX, columns=list("abc")), "a>b:2 b>c"),
        (pd.DataFrame({"source": [1, 2], "target": [2, 3]}), "1>2 2>3"),
        (
            pd.DataFrame({"who": ["a", "b"], "whom": ["b", "NA"], "km": [1.234, None]}),
            "a>b:1.234 b>NA",
        ),
        (pd.DataFrame([["a", "b"], ["b", "c"]]), "a>b b>c"),
        (nx.MultiGraph([(1, 2, {"weight": 2}), (2, 1, {"weight": 3})]), "1-2:5"),
        (io.BytesIO(gzip.compress(b"a b\n")), "a>b"),
    ],
)
def test_what_a_program_holds(source, edges):
    check(linkgraph.load(source), edges)


def test_keywords_and_attributes_of_what_a_program_holds():
    frame = pd.DataFrame({"from": ["a"], "to": ["b"], "year": [2020], "n": [3], "m": [4]})
    graph = linkgraph.load(frame, weight_column="m", transpose=True)
    assert dict(graph.edges) == {("b", "a"): {"weight": 4, "year": 2020, "n": 3}}
    club = linkgraph.load(nx.karate_club_graph(), unweighted=True)
    assert club.nodes["0"] == {"club": "Mr. Hi"} and club.size("weight") == 78


def test_an_open_file_is_known_by_its_name(tmp_path):
    (tmp_path / "g.lgl").write_text("# a\nb 2\n")
    with open(tmp_path / "g.lgl") as file:
        check(linkgraph.load(file), "a>b:2")
    with open(shutil.make_archive(tmp_path / "site", "zip", SEVEN), "rb") as file:
        assert len(linkgraph.load(file)) == 7


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (7, "cannot load"),
        (np.zeros(3), "1 dimension"),
        (np.zeros((4, 5)), "not square"),
        (np.eye(2) * 1j, "real numbers"),
        (nx.Graph([(1, "1")]), "relabel"),
        (nx.Graph([(1, 2, {"weight": 10**400})]), "1e308"),
    ],
)
def test_what_cannot_be_loaded(source, message):
    with pytest.raises(linkgraph.InputError, match=message):
        linkgraph.load(source)
