"""The command as a process: signals, pipes, workers and start-up."""

import os
import pty
import signal
import subprocess
import sys
import textwrap
import time

import networkx as nx
import psutil
import pytest
from support import COMMAND, GARDEN, links, write_site

import linkgraph


@pytest.fixture(scope="module")
def slow_site(tmp_path_factory):
    """Seconds of work for the slow parser."""
    pages = {f"{n}.html": "<p>text</p>" * 400 + links(f"{n + 1}.html") for n in range(150)}
    return [write_site(tmp_path_factory.mktemp("site"), pages), "--parser", "soup", "--jobs", "2"]


def heed_signals():
    """The tests themselves may run under nohup, or in the background of a script."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


def started_with_workers(*arguments, count=2):
    process = psutil.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=heed_signals,
    )
    while len(workers := process.children()) < count:
        assert process.poll() is None
        time.sleep(0.01)
    return process, workers


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_worker_and_no_file(slow_site, tmp_path, stop):
    process, workers = started_with_workers("export", *slow_site, "-o", tmp_path / "site.json")
    os.killpg(process.pid, stop)
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 130
    assert not psutil.wait_procs(workers, timeout=10)[1]
    assert not list(tmp_path.iterdir())


def after(prelude, *arguments, folder=None):
    """Run the command in a process that `prelude` has prepared."""
    code = (
        "import os, signal, sys, time\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        f"{textwrap.dedent(prelude)}\n"
        "from linkgraph.cli import main\n"
        "main()"
    )
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=folder, timeout=60)


def on_import(module, action):
    return f"""
        class Finalized:
            def __del__(self):
                signal.raise_signal(signal.SIGINT)

        def as_numpy_does():
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("the C extensions failed to load") from None

        sys.addaudithook(
            lambda event, details: event == "import" and details[0] == {module!r} and ({action})
        )
    """


@pytest.mark.parametrize(
    ("module", "action"),
    [
        ("linkgraph.cli.process.run", "signal.raise_signal(signal.SIGINT)"),
        ("click", "as_numpy_does()"),
        ("click", "bool(Finalized()) and time.sleep(0.05)"),
    ],
)
def test_an_interrupt_during_start_up_is_quiet(module, action):
    done = after(on_import(module, action), "--version")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_next_to_nothing_is_imported_before_the_guard():
    code = "import sys; old = {*sys.modules}; import linkgraph.cli; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "typing", "re", "logging", "signal"} & set(loaded)


def test_a_bug_is_no_answer():
    done = after(on_import("click", "1 / 0"), "--version")
    assert done.returncode == 70
    assert done.stderr.startswith("error: internal error, ZeroDivisionError")
    assert done.stderr.count("\n") == 1


HANG_UP_WHILE_WRITING = """
    def hang_up(event, details):
        if event in ("os.rename", "os.remove") and str(details[0]).endswith(".part"):
            signal.raise_signal(signal.SIGHUP)

    sys.addaudithook(hang_up)
"""


def test_a_second_signal_does_not_cut_the_clean_up(tmp_path):
    done = after(HANG_UP_WHILE_WRITING, "permute", "abc", "-o", "all.txt", folder=tmp_path)
    assert (done.returncode, done.stderr) == (130, "")
    assert not list(tmp_path.iterdir())


def test_nohup_is_respected(tmp_path):
    prelude = HANG_UP_WHILE_WRITING + "    signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    assert after(prelude, "permute", "abc", "-o", "all.txt", folder=tmp_path).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["all.txt"]


def test_a_hang_up_ends_a_layout(tmp_path):
    source = tmp_path / "ties.txt"
    source.write_text("".join(f"n{n} n{n * k % 397}\n" for n in range(397) for k in (2, 3, 5)))
    flags = ["--view", "full", "--engine", "fdp", "-o", tmp_path / "ties.svg"]
    process, layouts = started_with_workers("draw", source, *flags, count=1)
    process.send_signal(signal.SIGHUP)
    process.communicate(timeout=60)
    assert process.returncode == 130
    assert not psutil.wait_procs(layouts, timeout=2)[1]
    assert list(tmp_path.iterdir()) == [source]


def test_a_killed_workers_pages_are_parsed_again(slow_site):
    process, workers = started_with_workers("cluster", *slow_site)
    workers[0].kill()
    output, notes = process.communicate(timeout=120)
    assert output.startswith("150 pages and 149 links") and "a worker process died" in notes


def test_a_closed_pipe_is_silent():
    process = subprocess.Popen(
        [*COMMAND, "export", GARDEN], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 141


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_an_unguarded_script_runs_once(tmp_path, method):
    script = tmp_path / "script.py"
    script.write_text(
        f"import multiprocessing, linkgraph\nmultiprocessing.set_start_method({method!r})\n"
        f"print('ran', len(linkgraph.load({str(GARDEN)!r}, jobs=2)))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("ran 52\n", "")


def test_a_terminal_gets_a_progress_bar(slow_site):
    ours, theirs = pty.openpty()
    command, shown = [*COMMAND, "cluster", *slow_site], b""
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(theirs)
        with pytest.raises(OSError):  # The end of a terminal's output.
            while part := os.read(ours, 4096):
                shown += part
    assert b"Reading pages" in shown


def test_help_imports_nothing_heavy():
    code = "import sys, linkgraph.cli; linkgraph.cli.cli.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "scipy", "networkx", "rich", "textual"} & set(loaded)


def test_shell_completion():
    asked = {
        "_LINKGRAPH_COMPLETE": "bash_complete",
        "COMP_WORDS": "linkgraph clu",
        "COMP_CWORD": "1",
    }
    assert subprocess.check_output(COMMAND, env=os.environ | asked, text=True) == "plain,cluster\n"


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGTERM, 130), (signal.SIGKILL, -9)])
def test_graphviz_does_not_outlive_the_command(tmp_path, stop, code):
    graph = tmp_path / "g.csv"
    linkgraph.save(nx.gnm_random_graph(400, 4000, seed=1, directed=True), graph)
    flags = ["--engine", "dot", "--view", "full", "-o", tmp_path / "p.svg"]
    process, [child] = started_with_workers("draw", graph, *flags, count=1)
    while child.num_threads() == 1:  # Until it has been given its work.
        time.sleep(0.01)
    process.send_signal(stop)
    assert "error" not in process.communicate(timeout=60)[1]
    assert process.returncode == code
    assert not psutil.wait_procs([child], timeout=10)[1]


def test_an_interrupt_stops_the_sat_solver_without_a_word(tmp_path):
    linkgraph.save(nx.complete_bipartite_graph(30, 32), tmp_path / "g.csv")
    prelude = """
        from linkgraph.algorithms.hamilton.sat import solver
        solve = solver._solve_a_slice
        solver._solve_a_slice = lambda: os.kill(os.getpid(), signal.SIGINT) or solve()
    """
    done = after(prelude, "hamilton", "g.csv", "--method", "sat", folder=tmp_path)
    assert (done.returncode, done.stdout) == (130, "")


def test_a_crawl_starts_its_workers_before_it_imports_numpy():
    imports = "import sys, linkgraph.cli.verbs.cluster, linkgraph.loader, linkgraph.site.crawl"
    subprocess.run(
        [sys.executable, "-c", f"{imports}; assert 'numpy' not in sys.modules"], check=True
    )
