"""The commands that a crawl is compared with."""

import compileall
import io
import subprocess
import sys
import tarfile
from pathlib import Path

from measure import BIN
from sites import DATA

FIRST_RELEASE = "6b1a331"


def lychee(folder, *options):
    pages = f"{folder}/**/*.html"
    return [BIN / "lychee", "--offline", "--no-progress", *options, "--root-dir", folder, pages]


def first_release():
    """Its code comes from this repository's history, and runs on today's libraries."""
    home = DATA / FIRST_RELEASE
    if not home.exists():
        command = ["git", "archive", FIRST_RELEASE, "linkgraph"]
        packed = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
        with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
            archive.extractall(home, filter="data")
        (home / "__main__.py").write_text("from linkgraph.cli import main\nmain()\n")
        compileall.compile_dir(home, quiet=1)
    return [sys.executable, home]
