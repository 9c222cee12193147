"""Markdown and `--built-from` on real docs: files, lines, edges, false errors and time.

The projects are archives with known answers. Others that you have built can be added.
"""

import argparse
import json
import logging
import os
import random
import re
import shutil
import subprocess
import tarfile
import tempfile
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml
from measure import BIN, LINKGRAPH, print_table, ratios, timings, wall_times

import linkgraph

BUILT = ("uv", "vite", "redux")
LINES_OF_A_LINK = 4
ROOT = Path(__file__).parent.parent
SMALL_MATRIX = ROOT / "examples" / "trade.csv"
FAULTS = {
    "A mistyped file": lambda href: href.replace(".md", "x.md"),
    "A wrong anchor": lambda href: f"{href.partition('#')[0]}#nowhere",
    "A wrong folder": lambda href: f"old/{href}",
    "A wrong letter case": lambda href: href.upper().replace(".MD", ".md").partition("#")[0],
    "A missing picture": lambda href: f"{href}) ![chart](chart.png",
}


def letters(text):
    return re.sub(r"[\W_]+", "", unescape(unquote(text)).casefold())


def share(part, whole):
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


class Project:
    def __init__(self, name, site, sources, known_files=None):
        self.name, self.site, self.sources = name, Path(site).resolve(), Path(sources).resolve()
        self.known_files = known_files
        self.built = linkgraph.crawl(self.site, built_from=self.sources)
        files = self.built.graph.nodes(data="source_file")
        self.files = {page: Path(file).resolve() for page, file in files if file}
        self.pages = {self.name_of(file): page for page, file in self.files.items()}
        self.links = [
            link
            for link in self.built.links()
            if link.region == "content" and link.source in self.files
        ]

    def name_of(self, file):
        return file.relative_to(self.sources).as_posix()

    def holds(self, link):
        """Whether its line has where it leads, and its text is there too or refers to that line."""
        lines = Path(link.source_file).read_text(errors="replace").split("\n")
        line = lines[link.source_line - 1]
        address = urlsplit(link.href)
        target = self.files.get(link.target, Path(link.target))
        names = [Path(address.path).stem, target.stem, target.parent.name, address.netloc]
        names += address.fragment.split(".")[-1:]
        leads_there = any(letters(one) and letters(one) in letters(line) for one in names)
        with_the_last = "\n".join(lines[max(link.source_line - 2, 0) : link.source_line])
        is_a_definition = re.search(r"(?m)^[\s>]*(?:\[[^^\]]+\]|\.\. _.+):\s*\S.*\Z", with_the_last)
        start = max(link.source_line - LINES_OF_A_LINK, 0)
        near = lines if is_a_definition else lines[start : link.source_line + LINES_OF_A_LINK]
        has_the_text = any(
            letters(link.text) in letters(re.sub(tags, "", " ".join(near)))
            for tags in ("", "<.*?>")
        )
        if link.source_file.endswith((".rst", ".txt")):  # A role may give just one of the two.
            label = letters(address.fragment)
            with_the_next = letters(" ".join(lines[link.source_line - 1 : link.source_line + 1]))
            return leads_there or has_the_text or bool(label and label in with_the_next)
        is_a_way_up = not letters(address.path + address.fragment)
        return (leads_there or is_a_way_up) and has_the_text

    def row_of_lines(self):
        right = "not known"
        if self.known_files is not None:
            own = {page: self.name_of(file) for page, file in self.files.items()}
            right = share(len(own.items() & self.known_files.items()), len(self.known_files))
        placed = [link for link in self.links if link.source_line]
        wrong = [link for link in placed if not self.holds(link)]
        shares = []
        for statuses in (("page", "broken"), ("external", "outside", "asset")):
            # Most links within a page are a generator's, as from a heading to itself.
            links = [
                one for one in self.links if one.status in statuses and one.target != one.source
            ]
            shares.append(share(sum(bool(link.source_line) for link in links), len(links)))
        return [self.name, len(self.files), right, *shares, f"{len(wrong)} of {len(placed):,}"]

    def is_faulty_when_built(self, file, line):
        places = (place for one in errors_of(self.built) for place in one.places)
        return any(
            place["source_file"]
            and Path(place["source_file"]).resolve() == self.sources / file
            and abs((place["source_line"] or line) - line) < LINES_OF_A_LINK
            for place in places
        )

    def row_of_markdown(self):
        alone = linkgraph.crawl(self.sources, input_format="markdown")
        built = {(link.source, link.target) for link in self.links if link.target in self.files}
        built = {(one, other) for one, other in built if one != other}
        found = {(self.pages.get(a), self.pages.get(b)) for a, b in alone.graph.edges}
        ours = [(one["page"], one["line"]) for each in errors_of(alone) for one in each.places]
        counts = []
        for errors in (ours, list(lychee_errors(self.sources))):
            of_pages = [(file, line) for file, line in errors if file in self.pages]
            false = sum(not self.is_faulty_when_built(*error) for error in of_pages)
            counts += [len(of_pages) - false, false]
        return [self.name, share(len(built & found), len(built)), *counts]


def errors_of(site):
    return [finding for finding in linkgraph.audit(site) if finding.severity == "error"]


def lychee(folder, *options):
    """With the flags that spare it the most false errors."""
    flags = ["--offline", "--no-progress", "--include-fragments", "--root-dir", folder]
    return [BIN / "lychee", *flags, *options, folder]


def lychee_errors(folder):
    helps = ["--fallback-extensions", "md,mdx", "--index-files", "index.md,README.md"]
    output = subprocess.run(lychee(folder, *helps, "--format", "json"), capture_output=True).stdout
    for file, errors in json.loads(output)["error_map"].items():
        yield from ((file.removeprefix(f"{folder}/"), one["span"]["line"]) for one in errors)


def wikilinks(folder, known):
    def found():
        links = {(one.source, one.line, one.target) for one in linkgraph.crawl(folder).links()}
        count = sum((one["file"], one["line"], one["target"]) in links for one in known)
        return share(count, len(known))

    yield ["Foam", found()]
    for note in folder.rglob("*.md"):
        note.write_text(re.sub(r"(?m)^\[[^\]]+\]: \S+\.md.*$", "", note.read_text()))
    yield ["Foam, without the definitions that it wrote", found()]


def plant(folder):
    """Spoil one random link in each of five files."""
    rng, a_link = random.Random(0), re.compile(r"(?<=\]\()\.[\w./-]+\.md[#\w-]*")
    files = [file for file in sorted(folder.rglob("*.md")) if a_link.search(file.read_text())]
    for (fault, spoilt), file in zip(FAULTS.items(), rng.sample(files, len(FAULTS)), strict=True):
        text = file.read_text()
        link = rng.choice([*a_link.finditer(text)])
        file.write_text(text[: link.start()] + spoilt(link[0]) + text[link.end() :])
        yield fault, file.relative_to(folder).as_posix(), text.count("\n", 0, link.start()) + 1


def planted(folder, work):
    """Whether the action's own step leads to each fault's line."""
    faults = list(plant(folder))
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    (step,) = [one for one in steps if one.get("id") == "audit"]
    (work / "linkgraph").mkdir()
    (work / "linkgraph/bin").symlink_to(BIN)
    given = {"SOURCE": ".", "RUNNER_TEMP": work, "GITHUB_STEP_SUMMARY": work / "summary.md"}
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    log = subprocess.run(command, cwd=folder, env=os.environ | given, capture_output=True).stdout
    first_ten = "\n".join(re.findall(r"(?m)^::error .*", log.decode())[:10])
    summary = (work / "summary.md").read_text()
    for fault, file, line in faults:
        shown = f"file={file},line={line}," in first_ten, f"/{file}?plain=1#L{line})" in summary
        yield [fault, f"{file}:{line}", *("yes" if one else "NO" for one in shown)]


def races(work):
    hundred = work / "hundred"
    shutil.copytree(work / "redux/source/docs", hundred)
    wanted = 100 - len([*hundred.rglob("*.md*")])
    for note in sorted((work / "vite/source/docs/guide").glob("*.md"))[:wanted]:
        shutil.copy(note, hundred / f"vite-{note.name}")
    own, peer = timings(
        [[LINKGRAPH, "audit", hundred], [LINKGRAPH, "info", SMALL_MATRIX]], 15, (0, 1)
    )
    yield ["100 files", "`info` of 6 nodes", wall_times(own), wall_times(peer), ratios(own, peer)]
    for copies in (20, 40, 80):
        folder = work / f"times-{copies}"
        for copy in range(copies):
            shutil.copytree(work / "redux/source/docs", folder / str(copy))
        own, peer = timings([[LINKGRAPH, "audit", folder], lychee(folder)], 7, (0, 1, 2))
        yield [
            f"Redux, {copies} times",
            "lychee",
            wall_times(own),
            wall_times(peer),
            ratios(own, peer),
        ]


def main(data, others, work):
    logging.disable(logging.WARNING)
    for name in (*BUILT, "foam"):
        with tarfile.open(data / f"{name}.tar.xz") as archive:
            archive.extractall(work / name, filter="data")
    projects = []
    for name in BUILT:
        known = json.loads((data / f"{name}-pages.json").read_text())
        projects.append(Project(name, work / name / "site", work / name / "source", known))
    projects += [Project(*other) for other in others]
    print_table(
        "With --built-from",
        ["Project", "Pages with a file", "Right files", "Lines: to pages", "Elsewhere", "Wrong"],
        (project.row_of_lines() for project in projects),
    )
    print_table(
        "From the Markdown alone",
        ["Project", "Content edges found", "True errors", "False", "lychee's true errors", "False"],
        (one.row_of_markdown() for one in projects if any(".md" in name for name in one.pages)),
    )
    known = json.loads((data / "foam-wikilinks.json").read_text())
    print_table("Wikilinks", ["Project", "Right targets"], wikilinks(work / "foam/source", known))
    print_table(
        "Faults planted in uv's Markdown",
        ["Fault", "Line", "Annotated", "Linked in the summary"],
        planted(work / "uv/source", work),
    )
    print_table("Time", ["Audit of", "Peer", "linkgraph", "Peer", "Ratio"], races(work))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of uv.tar.xz and the others")
    parser.add_argument(
        "--project", nargs=3, action="append", default=[], metavar=("NAME", "SITE", "SOURCES")
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(arguments.data, arguments.project, Path(folder).resolve())
