"""Sections against the sources of real sites, pages moved to a wrong one, and what they cost."""

import argparse
import logging
import posixpath
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import turbohtml
from communities import agreement
from measure import LINKGRAPH, print_table, ratios, timings, wall_times
from sites import site

import linkgraph

SEEN = ["PostgreSQL", "Octave", "Debian Handbook (Japanese)"]
UNSEEN = ["Racket", "LilyPond (German)", "GLib"]
WITH_MOVES = ["Python", "Octave", "PostgreSQL", "Django", "pandas", "GLib"]
MOVED = 20
SEEDS = range(3)
DIRECTIVE = re.compile(
    r"^( *)\.\. (toctree|autosummary|currentmodule)::(.*)\n((?:\1 +.*\n|\n)*)", re.M
)


def paths(folder):
    records = linkgraph.nodes(linkgraph.load(folder), "section")
    return {one["id"]: one["section"] or "" for one in records}


def listed_by(sources, document):
    """The documents in its toctrees, and those that autosummary makes for it."""
    file = sources / f"{document}.rst.txt"
    text = file.read_text("utf-8") + "\n" if file.exists() else ""
    folder, module = posixpath.dirname(document), ""
    for _, directive, argument, body in DIRECTIVE.findall(text):
        lines = [line.strip() for line in body.splitlines() if line.strip()]
        entries = [re.sub(r".*<|>$|\.rst$|^~", "", line) for line in lines if line[0] != ":"]
        if directive == "currentmodule":
            module = f"{argument.strip()}."
        elif directive == "toctree":
            yield from (posixpath.normpath(posixpath.join(folder, one)) for one in entries)
        elif made_in := re.search(r":toctree: *(\S*)", body):
            for entry in entries:
                yield posixpath.normpath(posixpath.join(folder, made_in[1], module + entry))


def toctree_sections(folder, root):
    found, sources = {}, folder / "_sources"
    pending = [(document, document) for document in listed_by(sources, root)]
    for document, top in pending:
        if f"{document}.html" not in found:
            found[f"{document}.html"] = top
            pending += [(below, top) for below in listed_by(sources, document)]
    return found


def against_toctrees():
    for name, root in [("Python", "contents"), ("pandas", "index")]:
        ours = {page: path.split(" > ")[0] for page, path in paths(site(name)).items()}
        truth = {
            page: top for page, top in toctree_sections(site(name), root).items() if page in ours
        }
        found = linkgraph.clusters(linkgraph.load(site(name)), "communities")
        communities = {page: one.name for one in found for page in one}
        scores = (
            agreement(truth, {page: it[page] for page in truth}) for it in (ours, communities)
        )
        yield [name, f"{len(truth):,}", *(f"{score:.3f}" for score in scores)]


def nav_paths(settings):
    """By page, from the plain form of ``nav`` that uv has."""
    found, above = {}, []
    for indent, entry in re.findall(r"^( +)- (.*)", settings.partition("\nnav:\n")[2], re.M):
        above = [(depth, name) for depth, name in above if depth < len(indent)]
        if entry.endswith(":"):
            above.append((len(indent), entry[:-1]))
        elif entry.endswith(".md"):
            stem = entry.split()[-1].removesuffix(".md").removesuffix("index")
            found[posixpath.join(stem, "index.html")] = " > ".join(name for _, name in above)
    return found


def against_nav(data):
    with tempfile.TemporaryDirectory() as folder, tarfile.open(data / "uv.tar.xz") as archive:
        archive.extractall(folder, filter="data")
        settings = max(
            (one.read_text() for one in Path(folder).glob("source/mkdocs*.yml")), key=len
        )
        truth, ours = nav_paths(settings), paths(Path(folder, "site"))
    wrong = [page for page in truth if ours[page] != truth[page]]
    yield ["uv", len(truth), f"{1 - len(wrong) / len(truth):.1%}", ", ".join(wrong)]


def move(folder, page, old_heads, new_head):
    """As an author would: its way up changes, and so do the tables of contents that list it."""

    def edit(name, change):
        document = turbohtml.parse((folder / name).read_bytes(), detect_encoding=True)
        change(document, posixpath.dirname(name) or ".")
        (folder / name).write_text(document.html, "utf-8")

    def lead_up(document, here):
        document.remove("div.related, [rel=up], [accesskey=u i]")
        up = f'<link rel="up" href="{posixpath.relpath(new_head, here)}">'
        document.select_one("head").insert_adjacent_html("beforeend", up)

    def unlist(document, here):
        href = posixpath.relpath(page, here)
        document.remove(f'a[href="{href}"], a[href^="{href}#"]')

    def enlist(document, here):
        entry = f'<p><a href="{posixpath.relpath(page, here)}">{page}</a></p>'
        document.select_one("body").insert_adjacent_html("beforeend", entry)

    edit(page, lead_up)
    edit(new_head, enlist)
    for head in old_heads:
        edit(head, unlist)


def moves(name):
    graph = linkgraph.load(site(name))
    found = linkgraph.clusters(graph, "sections")
    sections = [one for one in found if len(one) > 1 and one.name != "(no section)"]
    tops, heads = [one.key_nodes[0] for one in sections], {}
    for section in sections:
        sections += section.parts
        for page in section:
            heads.setdefault(page, []).append(section.key_nodes[0])
    leaves = [
        page
        for page in sorted(heads)
        if page.endswith(".html")
        and page not in heads[page]
        and "redirect" not in graph.nodes[page]
    ]
    counts = []
    for rng in map(random.Random, SEEDS):
        with tempfile.TemporaryDirectory() as temporary:
            copy = Path(shutil.copytree(site(name), Path(temporary, "site"), symlinks=True))
            pages = rng.sample(leaves, MOVED)
            for page in pages:
                move(copy, page, heads[page], rng.choice([t for t in tops if t != heads[page][0]]))
            reported = linkgraph.clusters(linkgraph.load(copy), "sections").misplaced
        counts.append(str(len({one["page"] for one in reported}.intersection(pages))))
    return [name, ", ".join(counts), len(found.misplaced)]


def costs():
    for name in ["JDK", "Rust"]:
        plain = [LINKGRAPH, "cluster", site(name)]
        slower, faster = timings([plain, [*plain, "--by", "components"]], 7)
        yield [name, wall_times(slower), wall_times(faster), ratios(slower, faster)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder that holds uv.tar.xz")
    data = parser.parse_args().data
    logging.disable(logging.WARNING)
    heading = ["Site", "Pages", "Sections", "Communities"]
    print_table("Agreement with the toctrees' top sections (NMI)", heading, against_toctrees())
    if data:
        print_table(
            "Paths against mkdocs.yml", ["Site", "Pages", "Right", "Wrong"], against_nav(data)
        )
    heading = ["Site", f"Found of {MOVED}, by seed", "Reported if none is moved"]
    print_table("Moved pages", heading, map(moves, WITH_MOVES))
    print_table("The plain command", ["Site", "Plain", "`--by components`", "Ratio"], costs())
    for name in SEEN + UNSEEN:
        print(f"\n### {name}\n", flush=True)
        subprocess.run([LINKGRAPH, "cluster", site(name)], check=True)


if __name__ == "__main__":
    main()
