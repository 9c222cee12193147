"""What the script knows. ``script/types.d.ts`` describes each key."""

import base64
import gzip
import json
import os
from itertools import pairwise
from pathlib import Path
from typing import Any, TypedDict
from urllib.parse import quote

import numpy as np

from linkgraph.algorithms.titles import ShortTitles
from linkgraph.algorithms.variables import is_missing, value_text
from linkgraph.files import StrPath
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log
from linkgraph.pictures.frame import ColorBar
from linkgraph.pictures.palette import on_dark
from linkgraph.reporting.audit_sections import ListedCause, Section
from linkgraph.reporting.node_columns import DotColumn, Grouping
from linkgraph.reporting.results import Analysis
from linkgraph.site.findings import KINDS
from linkgraph.site.model import site_of

_NO_PARENT = -1
_GZIP_LEVEL = 5


def packed(data: dict[str, Any]) -> str:
    """As Base64 it cannot end the element that holds it, and gzip more than pays for that."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    # A file's name may hold bytes that are no text.
    compressed = gzip.compress(text.encode(errors="replace"), _GZIP_LEVEL, mtime=0)
    return base64.b64encode(compressed).decode()


def graph_data(analysis: Analysis) -> dict[str, Any]:
    graph = analysis.graph.subgraph(analysis.order)
    node, edge = graph.nouns
    titles = ShortTitles(graph)
    numbers = np.argsort(analysis.order)
    parents = analysis.wave.parents[analysis.order]
    return {
        "nouns": {"node": node, "edge": edge, "step": graph.domain.step_noun},
        "isSite": analysis.site is not None,
        "isDirected": graph.directed,
        "hasDistances": graph.has_distances,
        "names": graph.names,
        "titles": [titles[position] for position in range(len(graph))],
        "dotsByName": analysis.analysed.graph.name_order.tolist(),
        "redirectTargets": analysis.stub_targets.tolist(),
        "start": int(numbers[analysis.wave.order[0]]),
        "parents": np.where(parents < 0, _NO_PARENT, numbers[parents.clip(0)]).tolist(),
        "edges": _edges(graph),
    }


def _edges(graph: IndexedGraph) -> dict[str, Any]:
    adjacency = graph.adjacency
    has_attributes = bool(graph.edge_data) and not site_of(graph)
    return {
        "starts": adjacency.indptr.tolist(),
        "targetGaps": np.diff(adjacency.indices, prepend=0).tolist(),
        "weights": adjacency.data.tolist() if graph.weighted else [],
        "notes": _edge_notes(graph) if has_attributes else [],
    }


def _edge_notes(graph: IndexedGraph) -> list[str]:
    """Such as "kind: friend, since: 2019"."""
    notes = {}
    for source, target, record in graph.edge_records():
        record.pop("weight", None)
        known = [(key, value) for key, value in record.items() if not is_missing(value)]
        notes[source, target] = ", ".join(f"{key}: {value_text(value)}" for key, value in known)
        if not graph.directed:
            notes[target, source] = notes[source, target]
    nodes = graph.nodes
    targets = graph.adjacency.indices.tolist()
    rows = zip(nodes, pairwise(graph.adjacency.indptr.tolist()), strict=True)
    return [
        notes[node, nodes[target]] for node, (low, high) in rows for target in targets[low:high]
    ]


def column_data(column: DotColumn) -> dict[str, Any]:
    is_text = all(value is None or isinstance(value, str) for value in column.values)
    return {
        "key": column.key,
        "heading": column.heading,
        "values": column.values,
        "texts": None if is_text else column.texts,
        "isNumeric": column.is_numeric,
        "isInTable": column.is_in_table,
        "isAttribute": column.is_attribute,
        "grouping": column.grouping,
        "severity": column.severity,
    }


def grouping_data(grouping: Grouping) -> dict[str, Any]:
    return {
        "key": grouping.key,
        "title": grouping.title,
        "codes": grouping.codes.tolist(),
        "groups": [
            {"name": group.name, "count": group.count, "shade": shade(group.color)}
            for group in grouping.groups
        ],
        "isScattered": grouping.is_scattered,
        "bar": grouping.bar and _bar_data(grouping.bar),
    }


def shade(color: str) -> dict[str, str]:
    return {"light": color, "dark": on_dark(color)}


def _bar_data(bar: ColorBar) -> dict[str, Any]:
    (_, low), *others = bar.scale.marks()
    high = others[0][1] if others else low
    shades = list(map(shade, bar.scale.ramp))
    return {"title": str(bar.name), "low": low, "high": high, "shades": shades}


def section_data(section: Section) -> dict[str, Any]:
    return {
        "kind": section.kind,
        "severity": section.severity,
        "heading": section.heading,
        "meaning": section.meaning,
        "remark": section.remark,
        "tally": section.tally,
        "isOfPages": section.is_of_pages,
        "entries": list(map(_entry_data, section.entries)),
    }


def _entry_data(entry: ListedCause) -> dict[str, Any]:
    cause = entry.cause
    return {
        "subject": entry.subject,
        "detail": cause.detail,
        "suggestion": cause.suggestion,
        "command": entry.command,
        "findings": [
            {
                "kind": finding.kind,
                "label": KINDS[finding.kind].label,
                "subject": finding.subject,
                "detail": finding.detail,
                "suggestion": finding.suggestion,
            }
            for finding in cause.findings
        ],
        "rows": entry.rows,
    }


class Addresses(TypedDict):
    root: str | None
    """Where the site is served."""
    published: list[str | None]
    """For each node; empty if it is not known where the site is served."""
    folder: str | None
    """That holds the pages as files."""


def addresses_of(analysis: Analysis, folder: StrPath | None, report: StrPath) -> Addresses:
    graph = analysis.graph
    published = [graph.domain.url(graph.names[position]) for position in analysis.order.tolist()]
    return {
        "root": graph.domain.url(""),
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
