"""Run every benchmark, or the named ones, and print their tables."""

import argparse
import subprocess
import sys
from pathlib import Path

NAMES = [
    "crawl",
    "crawl_profile",
    "audit",
    "sources",
    "moves",
    "sections",
    "communities",
    "names",
    "suggestions",
    "measures",
    "chance",
    "pictures",
    "small_figures",
    "report",
    "matrices",
    "warc",
    "hamilton",
    "knight",
    "magic",
    "maze",
    "squarehead",
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument(
        "--data", type=Path, help="a folder that holds fhcp/, tsplib/, maps/, matrices/ and docs/"
    )
    arguments = parser.parse_args()
    data = arguments.data
    extras = {}
    if data:
        extras = {"hamilton": [data], "maze": ["--data", data / "maps"]}
        extras["small_figures"] = ["--data", data / "matrices"]
        extras["sources"] = [data / "docs"]
        extras["moves"] = ["--data", data / "docs"]
        extras["sections"] = ["--data", data / "docs"]
    for name in arguments.only:
        if name == "sources" and not data:
            continue
        script = Path(__file__).with_name(f"{name}.py")
        subprocess.run([sys.executable, script, *extras.get(name, [])], check=True)
