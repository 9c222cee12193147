"""Draw the pictures of gallery.md by running the examples that it shows."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import networkx as nx

import linkgraph

ROOT = Path(__file__).resolve().parent.parent


def main():
    os.chdir(ROOT)
    page = Path("docs/gallery.md").read_text("utf-8")
    jdk = runpy.run_path(str(ROOT / "benchmarks/sites.py"))["site"]("JDK")
    for line in re.findall(r"^linkgraph (.*)", page, re.MULTILINE):
        arguments = [jdk if word == "$JDK" else word for word in shlex.split(line)]
        command = [sys.executable, "-m", "linkgraph", *arguments]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    for example in re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        exec(example, {"linkgraph": linkgraph, "nx": nx})


if __name__ == "__main__":
    main()
