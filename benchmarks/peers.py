"""The commands that a crawl is compared with."""

from measure import BIN


def lychee(folder, *options):
    pages = f"{folder}/**/*.html"
    return [BIN / "lychee", "--offline", "--no-progress", *options, "--root-dir", folder, pages]
