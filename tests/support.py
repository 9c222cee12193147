"""What several test files build their inputs with."""

import gzip
import os
import random
import shutil
import sys
from pathlib import Path

import networkx as nx
import pytest

import linkgraph

ROOT = Path(__file__).parent.parent
GARDEN = ROOT / "sample_sites/garden"
SEVEN = ROOT / "sample_sites/seven"
COMMAND = [sys.executable, "-m", "linkgraph"]
AWKWARD_TEXTS = [
    "<script>alert(1)</script>",
    "std::map",
    "ends in \\",
    'say "hi"',
    "a&amp;b",
    "%s \\N \\G",
    "<<b>>",
    "</script><!--",
    "Москва",
    "=1+1",
]


def links(*hrefs):
    return "".join(f'<a href="{href}">link</a>' for href in hrefs)


def refresh(href):
    return f'<meta http-equiv="refresh" content="0; url={href}">'


def found(source, *kinds):
    """The findings of an audit with anchors, of some kinds or of all, as "kind subject"."""
    findings = linkgraph.audit(linkgraph.load(source, anchors=True))
    return [f"{one.kind} {one.subject}" for one in findings if one.kind in (kinds or [one.kind])]


def write_site(root, files):
    """Text is saved as UTF-8, and gzipped if the name says so; a `Path` becomes a symlink."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif isinstance(content, str):
            data = content.encode()
            path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        else:
            path.write_bytes(content)
    return root


def random_graph(seed, *, most=12, weights=None):
    """Small, of any density, directed for an odd seed, and now and then with loops."""
    rng = random.Random(seed)
    size = rng.randint(1, most)
    graph = nx.gnp_random_graph(size, rng.random() * rng.choice([2.5 / size, 1]), seed, seed % 2)
    graph.add_edges_from((node, node) for node in graph if rng.random() < 0.1 * (seed % 3 == 0))
    for _, _, attributes in graph.edges(data=True) if weights else ():
        attributes["weight"] = rng.choice(weights)
    return nx.relabel_nodes(graph, {node: f"v{node}" for node in graph})


def weighted_edges(graph):
    ends = tuple if graph.is_directed() else frozenset
    return {ends((a, b)): weight for a, b, weight in graph.edges(data="weight", default=1)}


def check(graph, description):
    """Edges are "a>b" one way or "a-b" both ways, with ":weight" unless that is 1."""
    nodes, edges = set(), {}
    joint, ends = (">", tuple) if graph.is_directed() else ("-", frozenset)
    for item in description.split():
        names, _, weight = item.partition(":")
        nodes.update(names.split(joint))
        if joint in names:
            edges[ends(names.split(joint))] = float(weight or 1)
    assert (set(graph), weighted_edges(graph)) == (nodes, edges)


def warc_record(
    url,
    body="",
    *,
    status=200,
    headers=(),
    head=None,
    date="2024-01-01",
    kind="response",
    fields=(),
):
    """`headers` are HTTP's, unless `head` is given whole, and `fields` the record's own."""

    def lines(pairs):
        return "".join(f"{name}: {value}\r\n" for name, value in dict(pairs).items())

    headers = {"Content-Type": "text/html"} | dict(headers)
    head = head or f"HTTP/1.1 {status} X\r\n{lines(headers)}\r\n"
    block = head.encode() + (body.encode() if isinstance(body, str) else body)
    envelope = (
        f"WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n{lines(fields)}"
        f"WARC-Date: {date}T00:00:00Z\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(block)}\r\n\r\n"
    )
    return envelope.encode() + block + b"\r\n\r\n"


def write_warc(path, records):
    pack = gzip.compress if path.name.endswith(".gz") else bytes
    path.write_bytes(b"".join(map(pack, records)))
    return path


def tool(*names):
    """The path of a program that CI must have and that a developer's machine may lack."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return _without(f"{names[0]} is not installed")


def required(path, remedy):
    """Likewise for a file."""
    return path if path.exists() else _without(f"{path.name} is missing; {remedy}")


def _without(reason):
    if os.environ.get("LINKGRAPH_REQUIRE_TOOLS"):
        pytest.fail(f"it is required here, but {reason}")
    pytest.skip(reason)
