import itertools
import random
import tracemalloc
from xml.etree import ElementTree

import pytest

from linkgraph import InputError, permutations
from linkgraph.puzzles.permutations import count_permutations

ORDERS = ["lex", "swap", "antilex"]


def by_recursive_swaps(items, place=0):
    if place == len(items):
        yield "".join(items)
    for source in range(place, len(items)):
        items[place], items[source] = items[source], items[place]
        yield from by_recursive_swaps(items, place + 1)
        items[place], items[source] = items[source], items[place]


@pytest.mark.parametrize(
    ("order", "start", "last"),
    [
        ("lex", "1234 1243 1324 1342 1423 1432", "4321"),
        ("swap", "1234 1243 1324 1342 1432 1423 2134", "4123"),
        ("antilex", "1234 2134 1324 3124 2314 3214", "4321"),
    ],
)
def test_orders_of_1234(run, order, start, last):
    lines = run("permute", "1234", "--order", order).stdout.splitlines()
    assert " ".join(lines).startswith(start)
    assert (len(lines), lines[-1]) == (24, last)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(("text", "count"), [("112", 3), ("11", 1), ("a", 1), ("", 1)])
def test_repeats_are_listed_once(order, text, count):
    assert len(list(permutations(text, order=order))) == count


def test_random_texts_against_brute_force():
    rng = random.Random(0)
    for _ in range(150):
        text = "".join(rng.choices("abcdя", k=rng.randint(1, 6)))
        distinct = sorted(set(map("".join, itertools.permutations(text))))
        assert list(permutations(text)) == distinct
        assert list(permutations(text, order="antilex")) == [p[::-1] for p in distinct[::-1]]
        swapped = list(permutations(text, order="swap"))
        assert swapped == list(dict.fromkeys(by_recursive_swaps(list(text))))
        assert count_permutations(text) == len(distinct)


@pytest.mark.parametrize("order", ORDERS)
def test_memory_stays_constant(order):
    tracemalloc.start()
    count = sum(1 for _ in permutations("abcdefg", order=order))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5040
    assert peak < 20_000


@pytest.mark.parametrize("order", ORDERS)
def test_a_long_text_needs_no_recursion(order):
    assert len(set(itertools.islice(permutations("ab" * 1500, order=order), 5))) == 5


def test_bad_arguments():
    with pytest.raises(InputError, match="lex, swap, antilex"):
        permutations("ab", order="heap")
    with pytest.raises(InputError, match="cannot be sorted"):
        permutations([1, "a"])


def test_formats(run, run_json):
    assert run_json("permute", "112") == {"permutations": ["112", "121", "211"]}
    assert run_json("permute", "mississippi", "--count") == {"count": 34650}
    assert run("permute", "=a", "--format", "csv").stdout == "'=a\na=\n"
    assert "\x1b" not in run("permute", "\x1b[m").stdout
    assert run("permute", "abcdefghijklmnop", "--limit", 2).stdout.count("\n") == 2


@pytest.mark.parametrize("text", ["1,2,3", "1, 2, 3", "[1, 2, 3]", "1 2 3", "{'1';'2';'3'}"])
def test_a_list_is_permuted_by_its_items(run_json, text):
    expected = {"permutations": list(map(list, itertools.permutations("123")))}
    assert run_json("permute", text) == expected
    if "[" not in text:
        assert run_json("permute", *text.split()) == expected


def test_items_keep_their_separator_and_numbers_their_order(run, run_json):
    assert run("permute", "10,9,9").stdout.split() == ["9,9,10", "9,10,9", "10,9,9"]
    assert run("permute", "red", "green", "--format", "csv").stdout == "green,red\nred,green\n"
    assert run_json("permute", "1,2,3", "--characters", "--count") == {"count": 60}
    assert run_json("permute", "to be", "--count") == {"count": 120}


def test_a_count_of_any_length_is_printed(run):
    assert len(run("permute", "abcdefghij" * 600, "--count").stdout) > 5000


def test_picture(run, tmp_path):
    run("permute", "<&", "-o", "p.svg")
    texts = ElementTree.parse(tmp_path / "p.svg").findall(".//{*}text")
    assert "".join(text.text for text in texts) == "&<<&"
    assert "--limit" in run("permute", "abcdefghijklmnop", "-o", "big.svg", code=2).stderr
