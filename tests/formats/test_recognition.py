"""What a file is, and its encoding."""

import io

import pytest
from support import check

import linkgraph


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\x89PNG\r\n", "a picture"),
        (b"\x01\x02\0\0", "not text"),
        (b"<?xml version='1.0'?><urlset/>", "XML"),
        (b"graph TD\n A-->B\n", "Mermaid"),
        (b"Id,Label,Age\n1,Ann,30\n2,Bob,41\n3,Cy,22\n4,Di,50\n", "a table of nodes"),
        (b"ash\nelm\noak\n", "a list of names"),
        (b"length,width,kind\n5.1,3.5,x\n4.9,3.2,x\n6.3,2.2,y\n6.4,2.9,y\n", "measurements"),
        (b"It was late, and we were tired.\nSo we all went home to bed.\n", "running text"),
        (b'{"name": "app", "version": "1.0"}', "no graph"),
        (b"NAME: x\nTYPE: TSP\nDIMENSION: 2\nNODE_COORD_SECTION\n1 0 0\n2 1 1\n", "salesman"),
        (b"p cnf 2 1\n1 -2 0\n", "SAT"),
        (b"MATLAB 7.3 MAT-file" + bytes(200), "-v7"),
    ],
)
def test_what_is_no_graph_is_refused_as_what_it_is(content, seems):
    with pytest.raises(linkgraph.InputError, match=seems):
        linkgraph.load(io.BytesIO(content))


def test_the_encoding_is_told_from_a_late_line_and_a_wrong_one_names_its_line(tmp_path):
    text = "Source,Target\n" + f"{'a' * 50},{'b' * 50}\n" * 50_000 + "Москва,Казань и Тверь\n"
    (path := tmp_path / "m.csv").write_text(text, "cp1251")
    assert "Москва" in linkgraph.load(path)
    with pytest.raises(linkgraph.InputError, match=r"m.csv, line 50002: .*encoding="):
        linkgraph.load(path, encoding="utf-8")


def test_a_legacy_encoding(tmp_path):
    text = ";Москва;Казань;Тверь\nМосква;0;1;0\nКазань;1;0;1\nТверь;0;1;0\n"
    (tmp_path / "m.csv").write_text(text, "cp1251")
    check(linkgraph.load(tmp_path / "m.csv"), "Москва-Казань Казань-Тверь")
