"""Moved pages: how many are paired, whether real servers follow our rules, and the time.

The round trip needs Debian's nginx-light and apache2-bin.
"""

import argparse
import csv
import json
import logging
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from urllib.parse import quote, unquote

import turbohtml
from measure import LINKGRAPH, print_table, ratios, timings, usage, wall_times
from servers import SERVERS, get, serving
from sites import site

import linkgraph

TUNED_ON = [
    "Python",
    "Django",
    "PostgreSQL",
    "SQLite",
    "GLib",
    "LilyPond (Spanish)",
    "Eigen",
    "pandas",
    "GHC",
]
NOT_TUNED_ON = ["Debian Handbook (Japanese)", "Octave", "Qt", "GIMP (Chinese)"]
# Fifty of the pairs, drawn at random. A model read both pages of each, and labelled it.
LABELS = Path(__file__).with_name("llvm_moves.csv")
AWKWARD = [
    "a b",
    'say "hi"',
    "it's",
    "$1 ${HOME}",
    "100%",
    "a+b (c)",
    "я",
    "x;y{z}",
    ":id*",
    "a\\b",
]


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


def pages_of(folder):
    return sorted(one.relative_to(folder).as_posix() for one in folder.rglob("*.html"))


def put(folder, name, data):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def diff(old, new):
    found = linkgraph.diff(*(linkgraph.load(one, anchors=False) for one in (old, new)))
    return [{move.old: move.new for move in one} for one in (found.moved, found.unsure_moves)]


def uv(data, work):
    for name in ("uv-0.4.30", "uv"):
        with tarfile.open(data / f"{name}.tar.xz") as archive:
            archive.extractall(work / name, filter="data")
    old, new = work / "uv-0.4.30/site", work / "uv/site"
    for page, target in linkgraph.load(new).nodes(data="redirect"):
        if target:
            (new / page).unlink()
    return old, new


def known_moves(data, old, new):
    known, (moves, unsure) = json.loads((data / "uv-moves.json").read_text()), diff(old, new)
    right = sum(moves.get(page) == place for page, place in known.items())
    return ["uv 0.4.30 to 0.9.0", share(right, len(known)), len(moves) - right, len(unsure)]


def labelled_moves():
    moves, unsure = diff(site("LLVM 13"), site("LLVM 22"))
    with LABELS.open() as file:
        labels = {(row["old"], row["new"]): row["right"] == "yes" for row in csv.DictReader(file)}
    verdicts = [labels[pair] for pair in moves.items() if pair in labels]
    name = f"LLVM 13 to 22: a model-labelled sample of its {len(moves)} pairs"
    return [name, share(sum(verdicts), len(verdicts)), verdicts.count(False), len(unsure)]


def lightly_edited(markup, rng):
    """One word in twenty is replaced, also in the title, and a sentence is added."""
    document = turbohtml.parse(markup, detect_encoding=True)
    for text in [one for one in document.descendants if isinstance(one, turbohtml.Text)]:
        new = re.sub(r"\w+", lambda w: w[0] if rng.random() > 0.05 else word(rng), text.text)
        if new != text.text:
            text.replace_with(turbohtml.Text(new))
    for paragraph in document.select("p")[:1]:
        paragraph.append(turbohtml.Text(" ".join(word(rng) for _ in range(12))))
    return b"\xef\xbb\xbf" + document.html.encode()


def word(rng):
    return "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=7))


def random_renames(name, work):
    """A fifth get a random name, and no link is mended. Others are deleted, and others are new."""
    source, rng = site(name), random.Random(1)
    old, new = work / name / "old", work / name / "new"
    graph = linkgraph.load(source, anchors=False)
    renamed, deleted = {}, set()
    for page in filter(set(graph).__contains__, pages_of(source)):
        markup, luck = (source / page).read_bytes(), rng.random()
        if graph.nodes[page].get("redirect") or graph.nodes[page].get("utility"):
            luck = 1
        if luck < 0.2:
            renamed[page] = f"{word(rng)}/{word(rng)}.html"
            put(new, renamed[page], lightly_edited(markup, rng))
        elif luck < 0.25:
            deleted.add(page)
        else:
            put(new, page, markup)
        if not 0.25 <= luck < 0.3:
            put(old, page, markup)
    moves, unsure = diff(old, new)
    right = sum(moves.get(page) == place for page, place in renamed.items())
    wrong = sum(moves.get(page, place) != place for page, place in renamed.items())
    paired = f"{len(deleted & moves.keys())} of {len(deleted)}"
    return [name, share(right, len(renamed)), wrong, paired, len(unsure)]


def awkward_site(work):
    old, new, rng = work / "awkward/old", work / "awkward/new", random.Random(2)
    for name in AWKWARD:
        moves = {
            f"{name}.html": f"to/{name} 2.html",
            f"index of {name}/index.html": f"to/{name}/index.html",
            **{
                f"all {name}/{one}": f"to/all/{name}!/{one}"
                for one in ("index.html", f"{name}.html")
            },
        }
        for was, now in moves.items():
            text = " ".join(word(rng) for _ in range(50)).encode()
            put(old, was, text)
            put(new, now, text)
    return old, new


def run(*arguments):
    command = [LINKGRAPH, *arguments, "--site-url", "none"]
    return subprocess.run(command, capture_output=True, text=True).stdout


def round_trip(name, old, new, work):
    moves, _ = diff(old, new)
    row = [name, len(moves)]
    for form, file in (
        ("netlify", "_redirects"),
        ("vercel", "vercel.json"),
        ("apache", ".htaccess"),
    ):
        copy = Path(shutil.copytree(new, work / "served", symlinks=True))
        (copy / file).write_text(run("diff", old, new, "--redirects", form))
        findings = json.loads(run("audit", copy, "--previous", old, "--format", "json"))["findings"]
        row.append(sum(one["kind"] == "lost" and one["subject"] in moves for one in findings))
        shutil.rmtree(copy)
    for server in SERVERS:
        with serving(server, new, run("diff", old, new, "--redirects", server)) as port:
            arrivals = [
                arrives(port, address, new / place)
                for page, place in moves.items()
                for address in spellings(page)
            ]
        row.append(share(sum(arrivals), len(arrivals)))
    return row


def spellings(page):
    folder = page.removesuffix("/index.html")
    return [page] if folder == page else [page, f"{folder}/", folder]


def arrives(port, address, file):
    """In one hop, at the right page."""
    status, location, _ = get(port, f"/{quote(address)}")
    if status != 301 or unquote(location) == f"/{address}":
        return False
    return get(port, location)[::2] == (200, file.read_bytes())


def all_moved(name, count, work):
    """Two versions with that many pages of a manual, each of which is at another address."""
    source, folder = site(name), work / f"{name} {count}"
    for page in pages_of(source)[:count]:
        for version, place in (("old", page), ("new", f"moved/{page}")):
            put(folder / version, place, (source / page).read_bytes())
    return folder / "old", folder / "new"


def time_beside_components(name, work):
    old, new = all_moved(name, 3000, work)
    commands = [[LINKGRAPH, "diff", old, new], [LINKGRAPH, "cluster", new, "--by", "components"]]
    ours, plain = timings(commands, 5)
    return [name, wall_times(ours), wall_times(plain), ratios(ours, plain)]


def growth(count, work):
    """Half of each page is a template's, and no name gives a clue."""
    rng, folder = random.Random(3), work / f"made {count}"
    vocabulary = [word(rng) for _ in range(5000)]
    template = " ".join(rng.choices(vocabulary, k=150))
    for number in range(count):
        text = f"<main><p>{template}<p>{' '.join(rng.choices(vocabulary, k=150))}"
        others = [rng.randrange(count) for _ in range(8)]
        for version, name in (("old", "{0}.html"), ("new", "p{1}.html")):
            names = [name.format(one, one * 7919 % count) for one in [number, *others]]
            links = "".join(f"<a href={one}>link</a>" for one in names[1:])
            put(folder / version, names[0], (text + links).encode())
    ours = usage([LINKGRAPH, "diff", folder / "old", folder / "new"])
    duplicates = usage([LINKGRAPH, "cluster", folder / "new", "--by", "duplicates"])
    used = [f"{one.seconds:.1f} s, {one.megabytes:,.0f} MB" for one in (ours, duplicates)]
    return [f"{count:,}", *used]


def main(data, only, work):
    pairs = {"uv": uv(data, work)} if data else {}
    if "known" in only:
        rows = [known_moves(data, *pairs["uv"])] if data else []
        print_table("Real moves", ["Site", "Right", "Wrong", "Unsure"], [*rows, labelled_moves()])
    for title, names in (("tuned on", TUNED_ON), ("not tuned on", NOT_TUNED_ON)):
        if title.replace(" ", "-") in only:
            header = ["Site", "Right", "Wrong", "Deleted, but paired", "Unsure"]
            rows = (random_renames(name, work) for name in names)
            print_table(f"Renamed at random, {title}", header, rows)
    if "servers" in only:
        pairs |= {"LLVM": (site("LLVM 13"), site("LLVM 22")), "Awkward names": awkward_site(work)}
        header = ["Site", "Moves", "Lost: netlify", "vercel", "apache", *SERVERS]
        rows = (round_trip(name, *pair, work) for name, pair in pairs.items())
        print_table("The round trip", header, rows)
    if "time" in only:
        rows = (time_beside_components(name, work) for name in ("JDK", "pandas"))
        print_table("3,000 pages, all moved", ["Pages of", "diff", "components", "Ratio"], rows)
        rows = (growth(count, work) for count in (3000, 10_000, 30_000))
        print_table("Growth", ["Pages", "diff", "cluster --by duplicates"], rows)


if __name__ == "__main__":
    parts = ["known", "tuned-on", "not-tuned-on", "servers", "time"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder with both versions of uv's docs")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments.data, arguments.only, Path(temporary))
