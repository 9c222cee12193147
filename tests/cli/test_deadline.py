"""A given --timeout ends the whole command, and `timeout=` the whole call."""

import itertools
import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import networkx as nx
import psutil
import pytest

import linkgraph
from linkgraph import loader
from linkgraph.pictures.placement import engines
from linkgraph.processes.clock import Clock, within

# The command, with a reader that does what a test says.
COMMAND_THAT_READS = """
import runpy, time
from linkgraph.cli.flags import source
from linkgraph.cli.process import deadline
from linkgraph.files import replacing

def load(*_, **__):
    {reading}

source.Source.load = load
deadline._PROCESS_STARTED = time.monotonic()
runpy.run_module("linkgraph", run_name="__main__")
"""
LOOKS_AT_NO_CLOCK = "while True: pass"
IS_IN_A_NATIVE_CALL = "import hashlib; hashlib.pbkdf2_hmac('sha1', b'', b'', 2**31 - 1)"
TAKES_ANY_ERROR_FOR_ITS_OWN = """while True:
        try: time.sleep(1)
        except Exception: pass"""


@pytest.fixture
def stuck(tmp_path):
    def run(reading, *arguments):
        script = COMMAND_THAT_READS.format(reading=reading)
        done = subprocess.run(
            [sys.executable, "-c", script, *arguments, "--timeout", "0.1"],
            capture_output=True,
            text=True,
            cwd=tmp_path,
            timeout=120,
        )
        assert done.returncode == 3, done.stderr
        assert done.stderr == "error: the time limit of 0.1 s ran out; raise it with --timeout\n"
        return done.stdout

    return run


@pytest.mark.parametrize(
    "reading", [LOOKS_AT_NO_CLOCK, IS_IN_A_NATIVE_CALL, TAKES_ANY_ERROR_FOR_ITS_OWN]
)
def test_a_search_that_is_stuck_in_reading_answers_unknown(stuck, reading):
    record = json.loads(stuck(reading, "hamilton", "g.csv", "--format", "json"))
    assert (record["status"], record["routes"]) == ("unknown", [])


def test_a_verb_that_is_given_up_removes_its_own_draft_and_no_other(stuck, tmp_path):
    kept = {"old.svg", ".linkgraph-0-a.part"}
    for name in kept:
        (tmp_path / name).touch()
    drafting = "with replacing('old.svg'): time.sleep(600)"
    assert stuck(drafting, "draw", "g.csv", "-o", "old.svg") == ""
    assert {path.name for path in tmp_path.iterdir()} == kept


def test_a_slow_reader_gets_the_whole_answer():
    printing = "print('x' * 10**6); raise SystemExit(0)"
    script = COMMAND_THAT_READS.format(reading=printing)
    command = [sys.executable, "-c", script, "rank", "g.csv", "--timeout", "0.5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        first = process.stdout.read(1)
        time.sleep(1.2)
        assert len(first + process.stdout.read()) == 10**6 + 1
    assert process.returncode == 0


def test_info_that_is_cut_short_gives_the_sizes(run, run_json, monkeypatch):
    def overdue(*_):
        raise linkgraph.TimeLimitError

    linkgraph.save(nx.wheel_graph(6), "g.json")
    monkeypatch.setattr("linkgraph.algorithms.summary.Forest", overdue)
    assert run_json("info", "g.json", "--timeout", 99, code=3)["edges"] == 10
    assert "3 to 5, median 3" in run("info", "g.json", "--timeout", 99, code=3).output


def test_a_list_that_was_saved_is_printed_as_far_as_time_allows(run_json, monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr("linkgraph.processes.clock.monotonic", lambda: next(ticks))
    linkgraph.save(nx.complete_graph(9), "g.json")
    printed = run_json("hamilton", "g.json", "--all", "--timeout", 999, "-o", "all.json", code=3)
    saved = json.loads(Path("all.json").read_text())
    assert printed["status"] == saved["status"] == "unknown"
    assert len(printed["routes"]) < len(saved["routes"])


@pytest.fixture
def reading_takes_100_s(monkeypatch):
    now, load = [0], loader.load_indexed

    def slow_load(*arguments, **options):
        now[0] += 100
        return load(*arguments, **options)

    monkeypatch.setattr("linkgraph.processes.clock.monotonic", lambda: now[0])
    monkeypatch.setattr(loader, "load_indexed", slow_load)


@pytest.mark.parametrize(
    "verb",
    [
        "rank",
        "cluster --by communities",
        "matrix --closure",
        "draw --view map -o p.svg",
        "hamilton",
        "report -o p.html",
    ],
)
def test_reading_counts_against_a_given_limit_alone(run, reading_takes_100_s, verb):
    linkgraph.save(nx.wheel_graph(6), "g.json")
    arguments = [*verb.split(), "g.json"]
    assert "raise it with --timeout" in run(*arguments, "--timeout", 99, code=3).output
    assert not list(Path().glob("p.*"))
    run(*arguments, "--timeout", 101)
    run(*arguments)


def test_a_search_keeps_its_record_when_no_time_is_left_to_draw(run_json, reading_takes_100_s):
    linkgraph.save(nx.wheel_graph(40), "g.json")
    late = run_json("hamilton", "g.json", "--timeout", 99, "-o", "p.svg", code=3)
    assert late["status"] == "unknown"
    assert late.keys() == run_json("hamilton", "g.json").keys()


@pytest.mark.parametrize(("verb", "size"), [("knight", 5), ("magic", 3)])
def test_the_record_of_a_puzzle_that_is_cut_short_has_the_usual_keys(
    run_json, monkeypatch, verb, size
):
    def out_of_time(*_):
        raise linkgraph.TimeLimitError("too late")

    usual = run_json(verb, size)
    monkeypatch.setattr("linkgraph.cli.output.searches.Outcome.seek", out_of_time)
    assert run_json(verb, size, "--timeout", 99, code=3).keys() == usual.keys()


@pytest.mark.parametrize("function", ["rank", "nodes", "clusters", "draw", "report"])
def test_a_call_returns_from_a_phase_that_has_no_clock(function, tmp_path):
    path = [tmp_path / "r.html"] if function == "report" else []
    released = threading.Event()

    class Stuck(nx.Graph):
        def is_directed(self):
            return not released.wait()

    with pytest.raises(linkgraph.TimeLimitError, match="time limit"):
        getattr(linkgraph, function)(Stuck([(1, 2)]), *path, timeout=0.01)
    released.set()


def test_work_that_is_given_up_writes_no_file(tmp_path):
    picture = linkgraph.draw(nx.path_graph(3), view="map")
    assert picture.svg
    released, ended = threading.Event(), threading.Event()

    def late():
        released.wait()
        try:
            picture.save(tmp_path / "p.svg")
        finally:
            ended.set()

    with pytest.raises(linkgraph.TimeLimitError):
        within(0.01, late)
    released.set()
    assert ended.wait(120) and not list(tmp_path.iterdir())


def test_graphviz_is_killed_by_a_shared_limit(tmp_path, monkeypatch):
    (tmp_path / "slow.py").write_text("import time; time.sleep(600)")
    monkeypatch.setattr(engines, "_SCRIPT", tmp_path / "slow.py")
    before = psutil.Process().children()
    with Clock(0.1).shared(), pytest.raises(linkgraph.TimeLimitError, match="with timeout="):
        engines._run("dot", "digraph {}", Clock())
    assert set(psutil.Process().children()) <= set(before)


def test_none_lifts_the_usual_limits(monkeypatch):
    graph = nx.path_graph(4)
    assert linkgraph.info(graph, timeout=None)["diameter"] == 3
    monkeypatch.setattr(engines, "_USUAL_TIMEOUT", 1e-9)
    with pytest.raises(linkgraph.TimeLimitError, match="neato"):
        linkgraph.draw(graph, engine="neato")._repr_svg_()
    assert "<svg" in linkgraph.draw(graph, engine="neato", timeout=None).svg


def test_work_that_is_interrupted_gives_no_answer():
    ended_by, ended = [], threading.Event()

    def search():
        try:
            while True:
                Clock().check()
        except BaseException as error:
            ended_by.append(type(error))
            ended.set()

    looks = itertools.count()

    def interrupt(*_):
        if next(looks):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Clock(None, interrupt).wait_for(search)
    assert ended.wait(120) and ended_by == [KeyboardInterrupt]
