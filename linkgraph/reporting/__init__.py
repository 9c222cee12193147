"""The report: one HTML file with a graph's figures, clusters, findings and pages."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby
from typing import Any

import jinja2
import numpy as np
from markupsafe import Markup

from linkgraph.algorithms.naming.titles import site_name
from linkgraph.algorithms.redirects import is_meant_to_be_reached
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.auditing.causes import causes
from linkgraph.auditing.findings import audit
from linkgraph.auditing.kinds import KINDS, LINK_KINDS, MAX_DEPTH, Finding
from linkgraph.files import StrPath, replacing_text
from linkgraph.indexed import AnyGraph, Ints, Node, index
from linkgraph.pictures.frame import Format
from linkgraph.pictures.page import page_of
from linkgraph.pictures.palette import category_color
from linkgraph.pictures.picture import Picture, picture_of
from linkgraph.pictures.style import Style
from linkgraph.pictures.subject import Subject
from linkgraph.reporting.data import script_data
from linkgraph.text import counted, printable, shorten
from linkgraph.version import __version__

_DRAWN_WHOLE = 70
_BARS = 14
_FINDINGS_LISTED = 25
_FIGURE_WIDTH = 1000


def report(
    graph: AnyGraph,
    path: StrPath,
    *,
    title: str | None = None,
    start: Node | None = None,
    max_depth: int = MAX_DEPTH,
    ignore: Sequence[str] = (),
    timeout: float | None = None,
) -> None:
    """Write one HTML file that opens offline. `timeout` limits the layout of each picture.

    >>> import networkx as nx
    >>> report(nx.karate_club_graph(), "club.html", title="A karate club")
    """
    whole = Subject(index(graph), start=start)
    whole.start = whole.graph.nodes[whole.wave.order[0]]
    findings = audit(whole.graph, start=whole.start, max_depth=max_depth, ignore=ignore)
    whole.chosen_partition = whole.communities
    subject = whole.without_stubs()
    indexed, partition = subject.graph, subject.partition
    # Depths stay those of the whole graph, where a redirect on the way is a click.
    steps = whole.wave.steps[[whole.graph.positions[node] for node in indexed.nodes]]
    pictures = {"clusters": _picture(subject, "overview", timeout)}
    if len(indexed) <= _DRAWN_WHOLE:
        pictures["nodes"] = _picture(subject, "auto", timeout)

    folder = files(__name__)
    script, style = (
        folder.joinpath(name).read_text("utf-8") for name in ("report.js", "report.css")
    )
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"text": lambda text: printable(shorten(text, 200)), "n": "{:,}".format}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = environment.from_string(folder.joinpath("report.html").read_text("utf-8")).render(
        title=title or site_name(indexed) or "Graph report",
        version=__version__,
        graph=indexed,
        places={name: position for position, name in enumerate(indexed.names)},
        start=str(whole.start),
        stubs=subject.folded_stubs,
        deepest=int(steps.max()),
        unreachable=int((steps[is_meant_to_be_reached(indexed)] == UNREACHED).sum()),
        partition=partition,
        clusters=[
            partition.cluster(n) for n in range(len(pictures["clusters"].positions["nodes"]))
        ],
        color=category_color,
        counted=counted,
        figures={name: _figure(picture) for name, picture in pictures.items()},
        bars=_bars(steps),
        kinds=_kinds(causes(whole.graph, findings)),
        data=script_data(subject, steps, findings),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        style=Markup(style),
    )
    with replacing_text(path) as file:
        file.write(page)


def _picture(subject: Subject, view: str, timeout: float | None) -> Picture:
    form = Format(page_of(_FIGURE_WIDTH, font_size=10), bare=True)
    return picture_of(subject, Style(form, view, has_links=False, timeout=timeout))


def _figure(picture: Picture) -> dict[str, Any]:
    return {"svg": Markup(picture.svg), "caption": picture.caption}


def _bars(steps: Ints) -> list[tuple[str, int]]:
    """How many nodes lie at each depth, or in each range of depths if there are many."""
    deepest = int(steps.max())
    span = deepest // _BARS + 1
    counts = np.bincount(steps[steps != UNREACHED] // span).tolist()
    bars = []
    for low, count in zip(range(0, deepest + 1, span), counts, strict=True):
        high = min(low + span - 1, deepest)
        bars.append((f"{low:,}" + f"–{high:,}" * (high > low), count))
    return bars


def _kinds(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    groups = {kind: list(group) for kind, group in groupby(findings, lambda found: found.kind)}
    return [
        KINDS[kind]._asdict()
        | {"name": kind, "count": len(group), "listed": group[:_FINDINGS_LISTED]}
        | {"of_links": kind in LINK_KINDS}
        for kind, group in groups.items()
    ]
