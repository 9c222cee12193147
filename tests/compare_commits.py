"""Record what every verb prints and writes at two commits, and show what differs.

    python tests/compare_commits.py OLD [NEW] [--site FOLDER ...] [--cases FOLDER]

NEW is the working tree unless it is given. Both run on today's samples and libraries. A commit's
record is kept in `.recordings`, so a step of a redesign costs one run. A difference is exit 1.
"""

import argparse
import gzip
import hashlib
import io
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RECORDINGS = ROOT / ".recordings"

TABLES = [".txt", ".json", ".csv", ".md", ".tex", ".xlsx"]
IMAGES = [".svg", ".png", ".pdf"]
PICTURES = [*IMAGES, ".dot"]
GRAPHS = [".json", ".csv", ".edges.csv", ".mtx", ".graphml", ".gexf", ".gml", ".net", ".dot"]

# Each command, with the suffixes of the files that it is to write. None is a run without -o.
ON_ANY_GRAPH = {
    "cluster {}": [None, ".json"],
    "cluster {} --by communities": [*TABLES, *PICTURES, ".gexf"],
    "cluster {} --by strong": [".json"],
    "wave {}": [*TABLES, ".svg", ".graphml"],
    "rank {}": [*TABLES, ".svg"],
    "rank {} --by betweenness": [".json"],
    "nodes {}": TABLES,
    "audit {}": [*TABLES, ".xml"],
    "audit {} --format github": [None],
    "links {}": TABLES,
    "diff {0} {0} --transpose": TABLES,
    "info {}": TABLES,
    "matrix {}": [*TABLES, ".svg"],
    "matrix {} --spectrum": [".json", ".svg"],
    "draw {}": [*PICTURES, ".json"],
    **{f"draw {{}} --view {view}": [".svg"] for view in ("map", "overview", "top", "wave")},
    "report {}": [".html"],
    "export {}": GRAPHS,
    "suggest {}": TABLES,
    "hamilton {} --path": [".json"],
}
ON_A_LARGE_SITE = {
    "cluster {} --by communities": [".json", ".svg"],
    **{f"{verb} {{}}": [".json"] for verb in ("wave", "nodes", "audit", "suggest", "export")},
    "links {}": [".csv"],
    "report {}": [".html"],
}
ON_THEIR_OWN = {
    "hamilton examples/roads.txt --all": TABLES,
    "hamilton examples/roads.txt --method sat": [".svg"],
    "draw examples/trade.csv --engine dot": [".svg"],
    "knight 6 --closed": [*TABLES, *IMAGES],
    "knight 5 --method recursive": [None],
    "knight 3x4 --count": [".json"],
    "magic 6": [*TABLES, *IMAGES],
    "magic --complete examples/square.txt": [".json"],
    "permute 1123": [*TABLES, ".svg"],
    **{f"maze examples/{name}.txt": [*TABLES, *IMAGES] for name in ("maze", "labyrinth", "rooms")},
    "fill examples/contour.txt --at 3,5": [*TABLES, *IMAGES],
}
SAMPLES = [
    "sample_sites/garden",
    "sample_sites/seven",
    "sample_sites/bakery/docs",
    "examples/trade.csv",
    "examples/advice.csv",
    "examples/islands.xlsx",
    *(f"stored/{path.name}" for path in sorted(ROOT.glob("tests/stored/crawl-*.json"))),
]


def runs(commands, source=""):
    for command, suffixes in commands.items():
        for suffix in suffixes:
            output = ["-o", f"out{suffix}"] if suffix else []
            yield [*shlex.split(command.format(source)), *output]


def write_case(case, home):
    """Put its files into the working folder, and give its source. `home` holds those it copies."""
    files, source = case.get("files", {}), "."
    if "text" in case:
        source = case.get("file", "m.csv")
        files = files | {source: case["text"]}
    if case.get("unpack"):
        shutil.unpack_archive(home / case["copy"], ".", filter="data")
    elif "copy" in case:
        source = Path(shutil.copy(home / case["copy"], ".")).name
    for name, text in files.items():
        data = text.encode(case.get("encoding", {}).get(name, "utf-8"))
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
    for name, target in case.get("symlinks", {}).items():
        Path(name).symlink_to(target)
    return case.get("source", source)


def record_run(arguments, record):
    from click.testing import CliRunner

    from linkgraph.cli import cli

    done = CliRunner().invoke(cli, arguments)
    crash = "" if isinstance(done.exception, SystemExit | None) else repr(done.exception)
    text = f"$ {shlex.join(arguments)}\nexit {done.exit_code} {crash}\n{done.stderr}{done.stdout}"
    record.with_name(f"{record.name}.log").write_text(text, "utf-8", "backslashreplace")
    for written in Path().glob("out.*"):
        shutil.move(written, record.with_name(f"{record.name}.{written.name}"))


def record_all(folder, sites, cases):
    """With whichever linkgraph is first on the path."""
    from linkgraph.cli import cli

    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in ("sample_sites", "examples", "tests/stored"):
            Path(Path(name).name).symlink_to(ROOT / name)
        commands = [["--help"], *([verb, "--help"] for verb in cli.commands), *runs(ON_THEIR_OWN)]
        commands += [run for sample in SAMPLES for run in runs(ON_ANY_GRAPH, sample)]
        for number, site in enumerate(sites, 1):
            Path(f"site{number}").symlink_to(site)
            commands += runs(ON_A_LARGE_SITE, f"site{number}")
        for arguments in commands:
            record_run(arguments, folder / "_".join(arguments).replace("/", "_"))

        for path in sorted(cases.glob("*.toml")) if cases else ():
            for name, case in tomllib.loads(path.read_text("utf-8")).items():
                os.chdir(tempfile.mkdtemp(dir=scratch))
                arguments = [case.get("verb", "export"), write_case(case, cases), "--format=json"]
                record_run([*arguments, *case.get("args", [])], folder / f"{path.stem}_{name}")
        os.chdir(ROOT)


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def recording(commit, inputs):
    """The folder of a commit's record, or of the working tree's. `inputs` are our own flags."""
    name = git("rev-parse", "--short", commit).decode().strip() if commit else "tree"
    recipe = hashlib.sha256(Path(__file__).read_bytes() + repr(inputs).encode()).hexdigest()[:8]
    folder = RECORDINGS / f"{name}-{recipe}"
    if commit and folder.exists():
        return folder
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=RECORDINGS) as scratch:
        if commit:
            with tarfile.open(fileobj=io.BytesIO(git("archive", commit, "linkgraph"))) as archive:
                archive.extractall(scratch, filter="data")
        (draft := Path(scratch, "record")).mkdir()
        environment = os.environ | {"PYTHONPATH": scratch if commit else str(ROOT)}
        command = [sys.executable, __file__, name, "--record-into", draft, *inputs]
        subprocess.run(command, env=environment, check=True)
        draft.rename(folder)
    return folder


def absolute(path):
    return Path(path).resolve()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("old")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--site", type=absolute, action="append", default=[], help="a real site")
    parser.add_argument("--cases", type=absolute, help="TOML files of inputs: see write_case")
    parser.add_argument("--record-into", type=absolute, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.record_into:
        return record_all(given.record_into, given.site, given.cases)
    inputs = [f"--site={site}" for site in given.site]
    inputs += [f"--cases={given.cases}"] if given.cases else []
    RECORDINGS.mkdir(exist_ok=True)
    old, new = (recording(commit, inputs).name for commit in (given.old, given.new))
    print(f"{len(list((RECORDINGS / new).glob('*.log')))} runs", flush=True)
    command = ["git", "--no-pager", "diff", "--no-index", "--stat=160", "--patch", old, new]
    return subprocess.run(command, cwd=RECORDINGS).returncode


if __name__ == "__main__":
    sys.exit(main())
