"""Where a reader finds the real pages."""

import os
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote

from linkgraph.files import StrPath
from linkgraph.pictures.naming import url
from linkgraph.reporting.survey import Survey


class Addresses(TypedDict):
    """Each has an entry for each node, or none at all."""

    published: list[str | None]
    files: list[str]


def addresses_of(survey: Survey, folder: StrPath | None, report: StrPath) -> Addresses:
    graph, order = survey.graph, survey.order.tolist()
    if not graph.is_site:
        return {"published": [], "files": []}
    files = []
    if folder is not None:
        way = _way_to(folder, report)
        files = [f"{way}/{quote(os.fsencode(graph.names[position]))}" for position in order]
    return {"published": [url(graph, position) for position in order], "files": files}


def _way_to(folder: StrPath, report: StrPath) -> str:
    """It is relative, so that it holds where the two are moved or served together.

    >>> _way_to("out/my site", "out/reports/a.html")
    './../my%20site'
    """
    folder, beside = Path(folder).absolute(), Path(report).absolute().parent
    if folder.drive != beside.drive:
        return folder.as_uri()
    steps = Path(os.path.relpath(folder, beside)).as_posix()
    return f"./{quote(os.fsencode(steps))}"
