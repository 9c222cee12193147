"""Auditing real sites beside lychee: the time, and whether each of its errors is one of ours."""

import json
import logging
import os
import subprocess
from collections import Counter
from urllib.parse import unquote, urlsplit

from measure import LINKGRAPH, print_table, ratios, timings, usage, wall_times
from peers import lychee
from sites import USUAL, site

import linkgraph


def races():
    for name, runs in (("Python", 9), ("JDK", 4), ("Rust", 3)):
        for ours, theirs in (([], ["--include-fragments"]), (["--no-anchors"], [])):
            command = [LINKGRAPH, "audit", site(name), "--fail-on", "none", *ours]
            commands = [command, lychee(site(name), *theirs)]
            own, peer = timings(commands, runs, codes=(0, 2))
            figures = wall_times(own), wall_times(peer), ratios(peer, own)
            yield [name, " ".join(ours), *figures, f"{usage(command).megabytes:.0f} MB"]


def lychee_errors(folder):
    """The page, the line and the target of each, with paths from the folder."""
    command = lychee(folder, "--format", "json", "--include-verbatim")
    output = subprocess.run(command, capture_output=True).stdout
    for page, errors in json.loads(output)["error_map"].items():
        for error in errors:
            target = unquote(urlsplit(error["url"]).path).removeprefix(f"{folder}/")
            yield page.removeprefix(f"{folder}/"), error["span"]["line"], target


def compared(name):
    """lychee's errors by what we make of them, and the places that we alone report."""
    folder = site(name).resolve()
    crawled = linkgraph.crawl(folder, anchors=False)
    ours = {
        (place["page"], finding.subject.rstrip("/"), place["line"])
        for finding in linkgraph.audit(crawled)
        # lychee has an off-base link as one outside the folder, under another name.
        if finding.kind not in ("redirect-chain", "off-base")
        for place in finding.places
    }
    pairs = {(page, target) for page, target, _ in ours}

    def why(page, line, target):
        if (page, target, line) in ours:
            return "One of our places, on the same line"
        if (page, target) in pairs:
            return "One of our places, on another line of the tag or the page"
        if target.startswith("/"):
            return "The target is outside the folder"
        if os.path.realpath(folder / target) != str(folder / target):
            return "The target is behind a symlink that leaves the folder"
        if (folder / f"{target}.gz").exists():
            return "The target is there, gzipped"
        if target in ("", ".") or '" + ' in target:
            return "It is a URL in running text or in a script, not a link"
        return "Unexplained"

    theirs = {(page, line, target.rstrip("/")) for page, line, target in lychee_errors(folder)}
    counts = Counter(why(*error) for error in theirs)
    counts["Ours alone"] = len(pairs - {(page, target) for page, _, target in theirs})
    return counts


def main():
    logging.disable(logging.WARNING)
    print_table("Audit", ["Site", "Flags", "`audit`", "lychee", "Ratio", "Memory"], races())
    found = {name: compared(name) for name in USUAL}
    reasons = sorted(set().union(*found.values()))
    rows = ([why, *(f"{counts[why]:,}" for counts in found.values())] for why in reasons)
    print_table("lychee's errors", ["", *found], rows)


if __name__ == "__main__":
    main()
