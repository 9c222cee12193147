"""Mutation fuzzing of the parsers that we wrote. To run each for longer:

python tests/fuzzing.py SECONDS [TARGET ...]
"""

import contextlib
import io
import itertools
import logging
import random
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import scipy.io
from formats.graphs.test_readers import FILES
from formats.tables.test_delimited import TABLES
from scipy import sparse

import linkgraph
from linkgraph.formats import write_graph
from linkgraph.loader import load_indexed
from linkgraph.site.parsing.stubs import read_refresh

PIECES = [
    *"0123456789,;\t \n\n\"'#%-.:[](){}|=&<>*\\\r\0eé٣²",
    "NA",
    "inf",
    "1e999",
    "9" * 30,
    "->",
]


def read_as(input_format):
    return lambda path: load_indexed(path, input_format=input_format, max_nodes=10_000)


def beside_a_page(name):
    def audit(path):
        (site := path.with_name(f"site with {name}")).mkdir(exist_ok=True)
        (site / "index.html").write_text('<a href="/a">a</a><a href="/old/b">b</a>')
        (site / name).write_bytes(path.read_bytes())
        linkgraph.audit(linkgraph.load(site))

    return audit


def as_a_source(name):
    def audit(path):
        (docs := path.with_name(f"docs with {name}")).mkdir(exist_ok=True)
        (docs / "a.md").write_text("# A")
        (docs / name).write_bytes(path.read_bytes())
        linkgraph.audit(linkgraph.load(docs))
        (site := path.with_name("built")).mkdir(exist_ok=True)
        (site / "index.html").write_text('<a href="a/#b">a</a>')
        linkgraph.audit(linkgraph.load(site, built_from=docs))

    return audit


def samples(*words):
    return [text for name, (text, _) in FILES.items() if any(word in name for word in words)]


def saved_again(path):
    """What could be read can be written."""
    graph = read_as(None)(path)
    for suffix in (".json", ".graphml", ".gml", ".dot"):
        write_graph(graph, path.with_suffix(suffix))


def matlab(**options):
    """Latin-1 keeps each byte a character, to be mutated as text is."""
    file, matrix = io.BytesIO(), np.eye(3)
    scipy.io.savemat(
        file, {"A": sparse.csc_array(matrix), "n": ["a", "b", "c"], "B": matrix[0]}, **options
    )
    return file.getvalue().decode("latin-1")


def from_latin_1(path):
    path.write_bytes(path.read_bytes().decode(errors="replace").encode("latin-1", "replace"))
    read_as("mat")(path)


TARGETS = {
    "any file": (saved_again, samples("")),
    "networkx's edges": (read_as("networkx"), samples("networkx's edges")),
    "adjacency lists": (read_as("adjlist"), samples("adjacency", "multiline")),
    "LGL": (read_as("lgl"), ["# a\nb 2\n# b\nc\n"]),
    "SIF": (read_as("sif"), ["a pp b c\nb pd c\nd\n"]),
    "R's sparse matrices": (read_as("rsparse"), samples("R's sparse")),
    "records": (read_as("python"), samples("dictionary", "object", "pairs", "D3", "JSON", "Cyto")),
    "GML": (read_as("gml"), samples("GML")),
    "DOT": (read_as("dot"), samples("DOT")),
    "GraphML and GEXF": (read_as(None), samples("GraphML", "GEXF")),
    "DL": (read_as("dl"), samples("DL")),
    "graph6": (read_as("graph6"), samples("6")),
    "MatrixMarket": (read_as("mtx"), samples("MatrixMarket")),
    "MATLAB": (from_latin_1, [matlab(), matlab(format="4"), matlab(do_compression=True)]),
    "tables": (read_as(None), [text for text, _ in TABLES.values()]),
    "DIMACS": (read_as("dimacs"), [TABLES["DIMACS"][0], *samples("DIMACS")]),
    "TSPLIB": (
        read_as("tsplib"),
        [
            TABLES["TSPLIB"][0],
            "DIMENSION: 3\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n2 3 -1\n-1\n",
        ],
    ),
    "Pajek": (read_as("pajek"), [TABLES["Pajek"][0], *samples("Pajek")]),
    "grids": (
        linkgraph.solve_maze,
        [
            "0 1 0\n0 0 0\n",
            "..#\n#..\n",
            "0,0\n1,0\n",
            "type octile\nheight 2\nwidth 2\nmap\n.@\n..\n",
        ],
    ),
    "_redirects": (
        beside_a_page("_redirects"),
        ["/a /b 301!\n# c\n/old/* /:splat\n/:x/:y https://e.example/:y 200 Country=nz\n"],
    ),
    "vercel.json": (
        beside_a_page("vercel.json"),
        [
            '{"redirects": [{"source": "/old/:p*", "destination": "/:p"}]}',
            '{"rewrites": [{"source": "/(.*)", "destination": "/$1"}]}',
        ],
    ),
    ".htaccess": (
        beside_a_page(".htaccess"),
        [
            'Redirect 301 "/a b" /c\n<If x>\nRedirect gone /d\n</If>\n',
            "RedirectMatch ^/(o.+)$ \\\n/$1\n",
        ],
    ),
    "netlify.toml": (
        beside_a_page("netlify.toml"),
        ['[[redirects]]\nfrom = "/old/*"\nto = "/:splat"\nstatus = 301\nforce = true\n'],
    ),
    "sitemaps": (
        beside_a_page("sitemap.xml"),
        ["<urlset><url><loc>https://e.example/</loc></url><url><loc>/a</loc></url></urlset>"],
    ),
    "Markdown": (
        as_a_source("index.md"),
        [
            "---\ntitle: T\nslug: /s\n---\n# A {#b}\n[a](a.md#b) ![[c|d]] [e][f]\n\n[f]: /a 't'\n",
            '!!! note\n\n    [![a](b.png)](../a/)\n<A to="a" b={1}>\n```\n<!-- c -->\n',
            '| [a]({{< ref "a" >}}) |\n|-|\n> https://e.example/a $x$ [^1]\n\n[^1]: [[a#b]]\n',
        ],
    ),
    "reST": (
        as_a_source("index.rst"),
        ["T\n===\n:doc:`a` `b <c_>`_ d_\n\n.. _d: a\n.. toctree::\n\n   e <a>\n.. include:: a.md"],
    ),
    "MkDocs's settings": (
        as_a_source("mkdocs.yml"),
        ["site_url: https://e.example/\ndocs_dir: .\nnav:\n  - A: [a.md, {B: b.md}]\n"],
    ),
    "summaries": (as_a_source("SUMMARY.md"), ["# S\n- [A](a.md)\n  - [B]()\n\n---\n## P\n"]),
    ".gitignore": (as_a_source(".gitignore"), ["/b/\n!*.md\n**/[a-c]?\\ \n"]),
    "refresh values": (
        lambda path: read_refresh(path.read_text("utf-8", "replace")),
        ["0; URL='new.html'", "5.5,a.html", "30"],
    ),
}


def mutated(rng, texts):
    text = rng.choice(texts)
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 1, 3, 20])
        other = rng.choice(texts)[start:][: rng.randint(1, 20)]
        text = text[:start] + rng.choice(["", *rng.sample(PIECES, 3), other]) + text[end:]
    return text.encode() + rng.choice([b""] * 30 + [b"\xff"])


def attempt(name, seed, folder):
    """Raises whatever comes out of the parser, a warning too, but for our own errors."""
    read, texts = TARGETS[name]
    (path := folder / "input").write_bytes(mutated(random.Random(seed), texts))
    with warnings.catch_warnings(action="error"), contextlib.suppress(linkgraph.LinkgraphError):
        read(path)


def main(seconds, names):
    logging.disable()
    with tempfile.TemporaryDirectory() as folder:
        for name in names or TARGETS:
            deadline, finds = time.monotonic() + seconds, {}
            for seed in itertools.takewhile(
                lambda _, end=deadline: time.monotonic() < end, itertools.count()
            ):
                try:
                    attempt(name, seed, Path(folder))
                except Exception as error:
                    finds.setdefault(repr(error)[:40], Path(folder, "input").read_bytes())
            print(f"{name}: {seed + 1:,} inputs", *finds.items(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main(float(sys.argv[1]), sys.argv[2:])
