"""The command as a process: signals, pipes, workers and start-up."""

import os
import pty
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import COMMAND, GARDEN, links, write_site


@pytest.fixture(scope="module")
def slow_site(tmp_path_factory):
    """Seconds of work for the slow parser."""
    pages = {f"{n}.html": "<p>text</p>" * 400 + links(f"{n + 1}.html") for n in range(150)}
    return [write_site(tmp_path_factory.mktemp("site"), pages), "--parser", "soup", "--jobs", "2"]


def started_with_workers(*arguments):
    process = psutil.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    while len(workers := process.children()) < 2:
        assert process.poll() is None
        time.sleep(0.01)
    return process, workers


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_worker_and_no_file(slow_site, tmp_path, stop):
    process, workers = started_with_workers("export", *slow_site, "-o", tmp_path / "site.json")
    os.killpg(process.pid, stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert not psutil.wait_procs(workers, timeout=10)[1]
    assert not list(tmp_path.iterdir())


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
    code = "import sys, linkgraph.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "scipy", "networkx", "rich", "textual"} & set(loaded)


def test_shell_completion():
    asked = {
        "_LINKGRAPH_COMPLETE": "bash_complete",
        "COMP_WORDS": "linkgraph clu",
        "COMP_CWORD": "1",
    }
    assert subprocess.check_output(COMMAND, env=os.environ | asked, text=True) == "plain,cluster\n"
