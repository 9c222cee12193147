"""What all the public names share: types, hints, time limits, and messages that name keywords."""

import ast
import dataclasses
import inspect
import logging
import pickle
import re
import subprocess
import sys
import typing
from pathlib import Path

import networkx as nx
import pytest
from support import GARDEN, SEVEN

import linkgraph

PUBLIC = {name: getattr(linkgraph, name) for name in linkgraph.__all__}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if inspect.isfunction(each)}
CLASSES = [each for each in PUBLIC.values() if inspect.isclass(each)]
RING = nx.cycle_graph(4)
NEGATIVE = nx.Graph([("a", "b", {"weight": -1}), ("b", "c", {"weight": 2})])


def methods(kind):
    for name, member in vars(kind).items():
        function = getattr(member, "fget", None) or getattr(member, "func", member)
        if inspect.isfunction(function) and not name.startswith("_"):
            yield function


def classes_in(hint):
    if inspect.isclass(hint):
        yield hint
    for argument in typing.get_args(hint):
        yield from classes_in(argument)


def test_every_hint_resolves_and_every_result_type_is_public():
    returned = []
    for function in [*FUNCTIONS.values(), *(each for kind in CLASSES for each in methods(kind))]:
        returned.append(typing.get_type_hints(function)["return"])
    for kind in CLASSES:
        held = typing.get_type_hints(kind)
        returned += [hint for name, hint in held.items() if not name.startswith("_")]
    found = {kind for hint in returned for kind in classes_in(hint)}
    ours = {kind for kind in found if kind.__module__.startswith("linkgraph")}
    assert {linkgraph.Place, linkgraph.Link, linkgraph.Turn} <= ours <= set(CLASSES)
    assert typing.get_type_hints(linkgraph.load)["return"] is nx.Graph
    assert nx.Graph in typing.get_args(typing.get_type_hints(linkgraph.wave)["graph"])


def test_type_checkers_see_the_same_names():
    tree = ast.parse(Path(linkgraph.__file__).read_text())
    imported = {each.asname for each in ast.walk(tree) if isinstance(each, ast.alias)}
    assert imported - {None, "__version__"} == set(PUBLIC)


def test_functions_and_results_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(linkgraph.rank)) is linkgraph.rank
    found = linkgraph.clusters(RING)
    assert list(pickle.loads(pickle.dumps(found))) == list(found)


def test_a_site_and_its_picture_can_go_to_another_process():
    site = linkgraph.crawl(GARDEN)
    assert nx.utils.graphs_equal(pickle.loads(pickle.dumps(site)).graph, site.graph)
    picture = linkgraph.draw(site, view="map")
    unpainted = pickle.loads(pickle.dumps(picture))
    assert unpainted.svg == picture.svg
    assert pickle.loads(pickle.dumps(picture)).positions == picture.positions


def test_a_site_stands_in_for_its_graph():
    site = linkgraph.crawl(GARDEN)
    findings = [dataclasses.asdict(finding) for finding in linkgraph.audit(site)]
    assert findings and findings == list(map(dataclasses.asdict, linkgraph.audit(site.graph)))


@pytest.mark.parametrize(
    "name",
    [name for name, each in FUNCTIONS.items() if "timeout" in inspect.signature(each).parameters],
)
def test_a_timeout_may_be_none(tmp_path, name):
    arguments = {
        "draw": [RING, tmp_path / "ring.svg"],
        "report": [RING, tmp_path / "ring.html"],
        "knight_tour": [5],
        "count_knight_tours": [3, 4],
        "complete_magic_square": [[[2, 7, 6], [0, 0, 0], [0, 0, 0]]],
    }.get(name, [RING])
    assert type(None) in typing.get_args(typing.get_type_hints(FUNCTIONS[name])["timeout"])
    found = FUNCTIONS[name](*arguments, timeout=None)
    if name == "report":
        assert "<html" in (tmp_path / "ring.html").read_text("utf-8")
    else:
        assert found


@pytest.mark.parametrize(
    ("name", "keyword", "advice"),
    [
        ("load", "sit_url", "did you mean 'site_url'?"),
        ("suggest", "perpage", "did you mean 'per_page'?"),
        ("draw", "colour", "did you mean 'color'?"),
        ("wave", "xyz", "it takes graph, start, reverse, weighted"),
    ],
)
def test_a_mistyped_keyword(name, keyword, advice):
    with pytest.raises(
        TypeError, match=re.escape(f"{name}() has no keyword {keyword!r}; {advice}")
    ):
        FUNCTIONS[name](SEVEN, **{keyword: 1})


@pytest.mark.parametrize(
    ("failing", "advice"),
    [
        (lambda: linkgraph.clusters(RING, resolution=2), 'add by="communities"'),
        (lambda: linkgraph.rank(NEGATIVE, "closeness"), 'load(..., negatives="drop"), load('),
        (lambda: linkgraph.load(RING, directed=True, undirected="both"), "directed=True and un"),
        (lambda: linkgraph.load(SEVEN, within="main >"), "within='main >' is not"),
        (lambda: linkgraph.magic_square(50, max_cells=9), "raise it with max_cells="),
        (lambda: linkgraph.clusters(RING).compare("team"), "load(..., nodes=)"),
        (lambda: linkgraph.draw(RING, size=30_000).save("ring.png"), "lower size= or dpi="),
        (
            lambda: list(linkgraph.hamiltonian_routes(nx.complete_graph(30), timeout=0.01)),
            "timeout=",
        ),
    ],
)
def test_an_error_speaks_of_keywords(failing, advice):
    with pytest.raises(linkgraph.LinkgraphError, match=re.escape(advice)) as caught:
        failing()
    assert "--" not in str(caught.value)


def test_a_note_speaks_to_whoever_asked(run, caplog):
    Path("ties.csv").write_text("0,1,2\n1,1,3\n2,2,3\n3,3,1\n4,4,1\n")
    linkgraph.load("ties.csv")
    assert 'say source_column="2", target_column="3"' in caplog.text
    assert "0" not in linkgraph.load("ties.csv", source_column="2", target_column="3")
    assert "say --source-column 2 --target-column 3" in run("export", "ties.csv").stderr


def test_the_callers_own_notes_stay_as_they_are(caplog):
    linkgraph.knight_tour(3, explain=lambda _: logging.getLogger("mine").warning("see --timeout"))
    assert caplog.messages == ["see --timeout"]


@pytest.mark.parametrize("name", ["--foo", "--size", "--size.csv", "old --size 2.csv", "a/--size"])
def test_a_file_keeps_its_name(name):
    with pytest.raises(linkgraph.InputError, match=f"^{name} does not exist"):
        linkgraph.load(name)


def test_a_node_keeps_its_name():
    graph = nx.DiGraph([("--size", "--color", {"weight": 0}), ("--color", "x", {"weight": 1})])
    graph.graph["weights_are"] = "distances"
    with pytest.raises(linkgraph.InputError, match=r"--size.*--color.*unweighted=True"):
        linkgraph.rank(graph, "betweenness")


def test_calls_leave_the_hosts_process_as_it_was():
    script = f"""
import gc, logging, signal, sys, types
import linkgraph

def state():
    handlers = [signal.getsignal(each) for each in signal.Signals]
    limits = sys.getrecursionlimit(), sys.get_int_max_str_digits(), gc.get_threshold()
    logs = logging.getLogRecordFactory(), logging.root.level, list(logging.root.handlers)
    return handlers, limits, logs, gc.isenabled(), sys.modules["__main__"]

before = state()
linkgraph.draw(linkgraph.load({str(GARDEN)!r})).svg
linkgraph.knight_tour(5, method="recursive")
assert state() == before
assert "_LazyModule" not in {{type(module).__name__ for module in sys.modules.values()}}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
