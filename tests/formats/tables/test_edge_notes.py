"""Names that may be one node."""

import pytest

import linkgraph


@pytest.mark.parametrize(
    ("slip", "shown"),
    [
        ("Zoe\u0308 Lee", r"'Zo\xeb Lee' and 'Zoe\u0308 Lee'"),
        ("Zoë\xa0Lee", r"'Zoë Lee' and 'Zoë\xa0Lee'"),
        ("Zoë  Lee", "'Zoë Lee' and 'Zoë  Lee'"),
        ("ZOË LEE", "'Zoë Lee' and 'ZOË LEE'"),
        ("Zoë Lee.", "'Zoë Lee' and 'Zoë Lee.'"),
        ("Zoë Ｌｅｅ", "'Zoë Lee' and 'Zoë Ｌｅｅ'"),
    ],
)
def test_a_slip_that_makes_a_second_node_is_named(tmp_path, caplog, slip, shown):
    (tmp_path / "e.csv").write_text(f"Source,Target\nZoë Lee,Cy\nCy,{slip}\n", "utf-8")
    assert list(linkgraph.load(tmp_path / "e.csv")) == ["Zoë Lee", "Cy", slip]
    assert f"took {shown} for two nodes;" in caplog.text


def test_further_slips_are_counted_and_single_letters_are_none(tmp_path, caplog):
    (tmp_path / "e.csv").write_text("Source,Target\na,A\nAnn,ann\nBob,BOB\n")
    assert len(linkgraph.load(tmp_path / "e.csv")) == 6
    assert "took 'Ann' and 'ann' for two nodes, as with 1 more such pair;" in caplog.text
