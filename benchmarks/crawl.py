"""Clustering real sites, whole command, beside lychee and a plain BeautifulSoup script."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

from measure import BIN, LINKGRAPH, print_table, seconds, usage
from sites import PACKAGES, site

import linkgraph

PLAIN_SCRIPT = Path(__file__).with_name("plain_crawl.py")


def lychee(folder, *options):
    return [
        BIN / "lychee",
        "--offline",
        "--no-progress",
        *options,
        "--root-dir",
        folder,
        f"{folder}/**/*.html",
    ]


def counts():
    for name in PACKAGES:
        graph = linkgraph.load(site(name))
        depths = linkgraph.wave(graph).distances
        figures = len(graph), len(graph.edges), len(linkgraph.clusters(graph)), len(depths)
        yield [name, *(f"{figure:,}" for figure in figures), max(depths.values())]


def races():
    for name in ("Python", "JDK", "Rust"):
        command = [LINKGRAPH, "cluster", site(name)]
        ours, peer = seconds(command, 5), seconds(lychee(site(name)), 2, codes=(0, 2))
        megabytes = usage(command).megabytes
        yield [name, f"{ours:.2f} s", f"{peer:.1f} s", f"{peer / ours:.1f}x", f"{megabytes:.0f} MB"]


def others(folder):
    def row(what, command, peer, peer_command, runs=(3, 3)):
        ours, theirs = seconds(command, runs[0]), seconds(peer_command, runs[1])
        ratio = (
            f"{theirs / ours:.0f}x as fast"
            if ours < theirs / 2
            else f"{ours / theirs:.1f}x the time"
        )
        return [what, f"{ours:.2f} s", peer, f"{theirs:.2f} s", ratio]

    python, rust = site("Python"), site("Rust")
    script = [sys.executable, PLAIN_SCRIPT, python]
    yield row("`cluster`, Python", [LINKGRAPH, "cluster", python], "plain script", script, (5, 1))
    click = [sys.executable, "-c", "import click"]
    yield row("`--help`", [LINKGRAPH, "--help"], "`import click`", click, (20, 20))
    for verb, file in (("draw", folder / "map.svg"), ("report", folder / "report.html")):
        command = [LINKGRAPH, verb, rust, "-o", file]
        what, *figures = row(f"`{verb}`, Rust", command, "`cluster`", [LINKGRAPH, "cluster", rust])
        yield [f"{what} ({file.stat().st_size / 1e6:.2f} MB)", *figures]


def broken_links():
    """Pairs of a page and a missing local target, as each tool finds them."""
    for name in ("Python", "Django", "Apache", "JDK"):
        folder = site(name).resolve()
        ours = {(p, t) for p, targets in linkgraph.crawl(folder).broken.items() for t in targets}
        output = subprocess.run(lychee(folder, "--format", "json"), capture_output=True).stdout
        theirs = {
            (
                page.removeprefix(f"{folder}/"),
                unquote(urlsplit(error["url"]).path).removeprefix(f"{folder}/"),
            )
            for page, errors in json.loads(output)["error_map"].items()
            for error in errors
        }
        yield name, ours, theirs


def main():
    print_table("Sites", ["Site", "Pages", "Edges", "Components", "Reached", "Depth"], counts())
    print_table("Crawl", ["Site", "`cluster`", "lychee", "Ratio", "Memory"], races())
    with tempfile.TemporaryDirectory() as folder:
        print_table("Others", ["Command", "Time", "Peer", "Time", "Ratio"], others(Path(folder)))
    print_table(
        "Broken links",
        ["Site", "Both", "linkgraph alone", "lychee alone"],
        ([name, *(f"{len(s):,}" for s in (a & b, a - b, b - a))] for name, a, b in broken_links()),
    )


if __name__ == "__main__":
    main()
