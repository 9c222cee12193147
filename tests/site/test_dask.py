"""Crawls on a real scheduler and two workers, all on loopback."""

import json
import socket
import subprocess
import sys
import time

import pytest
from support import GARDEN, links, warc_record, write_warc

from linkgraph.loader import load_indexed
from linkgraph.processes import dask_cluster

DASK = [sys.executable, "-m", "dask"]


@pytest.fixture
def cluster(tmp_path):
    from distributed import Client

    file, processes = tmp_path / "scheduler.json", []
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common += ["--scheduler-file", file]
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
    try:
        for arguments in (["scheduler", "--port", "0"], worker, worker):
            processes.append(
                subprocess.Popen([*DASK, *arguments, *common], stderr=subprocess.DEVNULL)
            )
        deadline = time.monotonic() + 90
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_graph_is_the_same_even_if_a_worker_is_killed(cluster, run, tmp_path):
    address, workers = cluster
    for part in range(40):
        pages = {
            f"http://h{n % 7}.example/{n}": links(
                *(f"//h{t % 7}.example/{t}" for t in (n + 1, n // 2))
            )
            for n in range(part * 50, part * 50 + 50)
        }
        write_warc(tmp_path / f"{part}.warc.gz", [warc_record(*page) for page in pages.items()])
    warcs = sorted(tmp_path.glob("*.warc.gz"))
    for source in ([GARDEN], warcs, [*warcs, "--group", "host"]):
        assert run("export", *source, "--dask", address).stdout == run("export", *source).stdout

    survivor = load_indexed(warcs, dask=address, progress=lambda *_: workers[0].kill())
    assert workers[0].wait(5) != 0
    assert list(survivor.edge_records()) == list(load_indexed(warcs).edge_records())


def test_a_local_cluster(run):
    local = run("export", GARDEN, "--dask", "local", "--jobs", 1)
    assert local.stdout == run("export", GARDEN).stdout


def test_an_unreachable_scheduler(run, monkeypatch):
    monkeypatch.setattr(dask_cluster, "_CONNECT_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert "no Dask scheduler" in run("cluster", GARDEN, "--dask", address, code=2).stderr
