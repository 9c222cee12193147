"""Our parser of DOT, beside that of Graphviz."""

import io
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pygraphviz
from support import weighted_edges

import linkgraph


def loaded(text, **options):
    return linkgraph.load(io.StringIO(text), **options)


def random_statements(rng, depth=0):
    def node():
        return rng.choice(["a", "B", "c_1", '"d e"', '"q\\"r"', "-1.5", "é", '"x" + "y"'])

    def end():
        return f"{{ {node()} {node()} }}" if rng.random() < 0.2 else node()

    def attributes():
        return f"[{rng.choice(['weight', 'size'])}={rng.randint(2, 9)}]"

    statements = [
        lambda: f"{end()} -> {end()} {rng.choice(['', attributes()])}",
        lambda: f"{node()} -> {end()} -> {node()} /* }} */",
        lambda: f"{node()}, {node()} {attributes()} // {{\n",
        lambda: f"{rng.choice(['Edge', 'node'])} {attributes()}",
        lambda: f"subgraph s{rng.randrange(2)} {{ {random_statements(rng, depth + 1)} }}",
    ]
    return "; ".join(rng.choice(statements[: 5 - depth // 2])() for _ in range(rng.randint(1, 5)))


def test_dot_is_read_as_graphviz_reads_it():
    for seed in range(300):
        text = f"digraph {{ {random_statements(random.Random(seed))}; z }}"
        theirs, ours, weights = pygraphviz.AGraph(string=text), loaded(text), {}
        has_weights = any(edge.attr["weight"] for edge in theirs.edges())
        for edge in theirs.edges():
            before = weights.get(tuple(edge), 0) if has_weights else 0
            weights[tuple(edge)] = before + float(edge.attr["weight"] or 1)
        assert weighted_edges(ours) == weights, text
        assert dict(ours.nodes(data="size")) == {n: n.attr["size"] or None for n in theirs}, text


def test_dot_from_threads_leaves_standard_error_alone():
    before = os.fstat(2)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: len(loaded("digraph {a -> b}")), range(100))) == {2}
    assert os.path.samestat(before, os.fstat(2))
