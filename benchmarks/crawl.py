"""Clustering real sites, whole command, beside lychee and a plain BeautifulSoup script."""

import json
import logging
import subprocess
import sys
import tempfile
from collections import Counter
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


def lychee_errors(folder, *options):
    command = lychee(folder, "--format", "json", *options)
    output = subprocess.run(command, capture_output=True).stdout
    return {
        tuple(path.removeprefix(f"{folder}/") for path in (page, unquote(urlsplit(e["url"]).path)))
        for page, errors in json.loads(output)["error_map"].items()
        for e in errors
    }


def broken_links(name):
    """Pairs of a page and a missing local target, counted by which tool finds them and why."""
    folder = site(name).resolve()
    crawled = linkgraph.crawl(folder)
    ours = {(page, target) for page, targets in crawled.broken.items() for target in targets}
    theirs, with_code = lychee_errors(folder), lychee_errors(folder, "--include-verbatim")

    def why(page, target):
        if (page, target) in ours and (page, target) in theirs:
            return "Both"
        if (page, target) in ours:
            if target.endswith("://"):
                return "linkgraph: a malformed URL"
            if (page, target) in with_code:
                return "linkgraph: lychee skips links inside `code`"
            if not is_utf8(folder / page):
                return "linkgraph: the page is not UTF-8"
            return "linkgraph: unexplained"
        if target.startswith("/"):
            return "lychee: outside the folder"
        if f"{target}.gz" in crawled.graph:
            return "lychee: the target is gzipped"
        return "lychee: unexplained" if target.endswith(".html") else "lychee: an asset, not a link"

    return Counter(why(*pair) for pair in ours | theirs)


def is_utf8(path):
    data = path.read_bytes()
    return data.decode(errors="replace").encode() == data


def main():
    logging.disable(logging.WARNING)
    print_table("Sites", ["Site", "Pages", "Edges", "Components", "Reached", "Depth"], counts())
    print_table("Crawl", ["Site", "`cluster`", "lychee", "Ratio", "Memory"], races())
    with tempfile.TemporaryDirectory() as folder:
        print_table("Others", ["Command", "Time", "Peer", "Time", "Ratio"], others(Path(folder)))
    found = {name: broken_links(name) for name in ("Python", "Django", "Apache", "JDK")}
    reasons = sorted(set().union(*found.values()))
    rows = ([why, *(f"{counts[why]:,}" for counts in found.values())] for why in reasons)
    print_table("Broken links", ["Found by", *found], rows)


if __name__ == "__main__":
    main()
