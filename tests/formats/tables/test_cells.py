"""A number such as 12.500 is read as the table settles it, or refused."""

import io

import openpyxl
import pytest
from support import check

import linkgraph

FILLER = "".join(f"n{row};m{row};7\n" for row in range(30_000))


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        ";a;b\na;0;12.500\nb;800;0\n",
        "\ta\tb\na\t0\t12.500\nb\t1.250\t0\n",
        "Source;Target;Weight\na;b;12.500\n",
        "Source,Target,Weight\na,b,12.500\nb,a,800\n",
        "Source;Target;Weight\na;b;12.500\n1.2;a;3\n",
        "Source;Target;Weight;Version\na;b;12.500;1.2\nb;a;800;2.1\n",
        "a b 12.500\nb a 800\n",
        "a -> b 12.500\nb -> a 800\n",
        'Source,Target,Weight\na,b,"12,500"\n',
        f"Source;Target;Weight\n{FILLER}a;b;12.500\n{FILLER}",
    ],
    ids=lambda text: repr(text[:40]),
)
def test_two_readings_are_refused_and_the_flag_settles_them(text):
    with pytest.raises(linkgraph.InputError, match=r"line \d+.*'12.500' is .*decimal="):
        loaded(text)
    weights = {loaded(text, decimal=mark).edges["a", "b"]["weight"] for mark in ".,"}
    assert weights == {12.5, 12500}


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        (";a;b\na;0;1.250\nb;0.125;0\n", 1.25),
        (";a;b\na;0;1.250\nb;2,5;0\n", 1250),
        (";a;b\na;0;1.250\nb;1.000.000;0\n", 1250),
        (";a;b\na;0;1,250\nb;2;0\n", 1.25),
        (",a,b\na,0,1.250\nb,2.500,0\n", 1.25),
        ("a b 1.125\nb a 800\n", 1.125),
        ("Source;Target;Weight;Share\na;b;1.250;0,5\n", 1250),
        (f"Source;Target;Weight\na;b;1.250\n{FILLER}b;a;0,5\n{FILLER}", 1250),
        (f"Source;Target;Weight\na;b;1.250\n{FILLER}b;a;0.5\n{FILLER}", 1.25),
    ],
    ids=lambda value: repr(str(value)[:40]),
)
def test_any_number_of_the_table_may_settle_it(text, weight):
    assert loaded(text).edges["a", "b"]["weight"] == weight


@pytest.mark.parametrize(("last", "weight"), [("0,5", 1250), ("0.5", 1.25), ("7", None)])
def test_the_long_rows_of_a_matrix(last, weight):
    rows = [["0"] * 150 for _ in range(150)]
    rows[100][5], rows[140][6] = "1.250", last
    text = "\n".join(map(";".join, rows))
    if weight is None:
        with pytest.raises(linkgraph.InputError, match="line 101, column 6"):
            loaded(text)
    else:
        assert loaded(text).edges["101", "6"]["weight"] == weight


def test_in_a_workbook_only_text_is_in_doubt():
    def book(weight):
        book, packed = openpyxl.Workbook(), io.BytesIO()
        for row in [["Source", "Target", "Weight"], ["a", "b", weight], ["b", "c", 800]]:
            book.active.append(row)
        book.save(packed)
        return io.BytesIO(packed.getvalue())

    check(linkgraph.load(book(1.125)), "a>b:1.125 b>c:800")
    with pytest.raises(linkgraph.InputError, match="decimal="):
        linkgraph.load(book("1.125"))
