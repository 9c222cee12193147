"""Draw the pictures of gallery.md by running the commands that it shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    for arguments in re.findall(r"^linkgraph (.*)", page, re.MULTILINE):
        command = [sys.executable, "-m", "linkgraph", *shlex.split(arguments)]
        subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
