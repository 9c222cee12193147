"""Where a reader finds the real pages."""

import os
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from linkgraph.files import StrPath
from linkgraph.notes import log
from linkgraph.reporting.analysis import Analysis


class Addresses(TypedDict):
    published: list[str | None]
    """For each node; empty if it is not known where the site is served."""
    folder: str | None
    """That holds the pages as files."""


def addresses_of(analysis: Analysis, folder: StrPath | None, report: StrPath) -> Addresses:
    graph = analysis.graph
    published = [graph.domain.url(graph.names[position]) for position in analysis.order.tolist()]
    return {
        "published": published if any(published) else [],
        "folder": _way_to(folder, report) if folder is not None and analysis.site else None,
    }


def _way_to(folder: StrPath, report: StrPath) -> str | None:
    """It is relative, so that it holds where the two are moved or served together.

    A report is sent to others, so it names no folder above the site that lies outside the working
    folder, and never the user's home.

    >>> _way_to("out/my site", "out/reports/a.html"), _way_to("/home/ida/site", "/tmp/a.html")
    ('./../my%20site', None)
    """
    site, beside = Path(os.path.abspath(folder)), Path(os.path.abspath(report)).parent
    named = [step for step in (site, *site.parents) if not beside.is_relative_to(step)]
    are_near = all(Path.cwd() in step.parents for step in named[1:])
    if not are_near or Path(os.path.expanduser("~")) in named or Path(site.anchor) in named:
        log.info("the report has no links to the pages' files; for those, write it beside the site")
        return None
    steps = Path(os.path.relpath(site, beside)).as_posix()
    return f"./{quote(os.fsencode(steps))}"
