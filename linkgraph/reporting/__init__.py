"""The report: one HTML file in which to explore a graph, and which prints as a document."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Sequence
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

import jinja2

from linkgraph.algorithms.titles import home_title
from linkgraph.auditing.causes import WHERE_FROM, severities
from linkgraph.files import StrPath
from linkgraph.graph import IndexedGraph, Node
from linkgraph.pictures.palette import on_dark
from linkgraph.pictures.views.appearance import short_title
from linkgraph.reporting.audit_sections import printed_audit
from linkgraph.reporting.divisions import divisions
from linkgraph.reporting.node_columns import (
    DotColumn,
    by_steps,
    columns_of,
    first_sorted,
    other_groupings,
)
from linkgraph.reporting.overview import (
    figure_of,
    map_data,
    placed,
    summary_notes,
    tiles,
)
from linkgraph.reporting.results import Analysis, analysis_of
from linkgraph.reporting.script_data import (
    Addresses,
    addresses_of,
    column_data,
    graph_data,
    grouping_data,
    packed,
    section_data,
)
from linkgraph.site.columns import SOURCE_FILE
from linkgraph.site.model import site_of
from linkgraph.text import counted, printable, shorten
from linkgraph.version import __version__

# Later sheets win over earlier ones.
_STYLES = ("base", "overview", "map", "findings", "table", "details", "print", "visibility")
_ROWS_AT_FIRST = 100
_LONGEST_TEXT = 300

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def report_html(
    graph: IndexedGraph,
    path: StrPath,
    title: str | None,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    layout_timeout: float | None,
    folder: StrPath | None,
) -> str:
    """What `report` writes. Its links to the pages lead from `path`."""
    if not graph.nodes:
        return _rendered("empty.html", title=title or _title_of(graph), graph=graph, script="")
    analysis = analysis_of(graph, start, max_depth, ignore, layout_timeout)
    addresses = addresses_of(analysis, folder, path)
    return _document(title or _title_of(analysis.analysed.graph), analysis, addresses)


def _title_of(graph: IndexedGraph) -> str:
    name = short_title(home_title(graph))
    if name:
        return name
    return "Site report" if site_of(graph) else "Graph report"


def _document(title: str, analysis: Analysis, addresses: Addresses) -> str:
    """It is whole without its script, which adds the means to explore it."""
    analysed = analysis.analysed
    placement = placed(analysed)
    sections = analysis.sections
    printed = printed_audit(sections)
    sources = analysis.site.pages[SOURCE_FILE] if analysis.site else {}
    columns = columns_of(analysis)
    sorted_by = first_sorted(columns)
    divided = list(divisions(analysis, placement.colors))
    steps = by_steps(analysis)
    of_clusters = [one for each in divided for one in (each.grouping, each.by_part)]
    every_grouping = [*of_clusters, steps, *other_groupings(analysis)]
    for_the_script = {
        "graph": graph_data(analysis),
        "addresses": addresses,
        "columns": list(map(column_data, columns)),
        "firstSorted": sorted_by.key,
        "groupings": [grouping_data(one) for one in every_grouping if one is not None],
        "map": map_data(analysed, placement),
        "sections": list(map(section_data, sections)),
        "mostPrinted": printed.most_rows,
        "sources": list(sources.items()),
        "whereFrom": WHERE_FROM,
    }
    return _rendered(
        "report.html",
        title=title,
        graph=analysis.graph,
        analysis=analysis,
        tiles=tiles(analysis),
        notes=list(summary_notes(analysis)),
        figure=figure_of(placement, analysed.seed),
        lines_note=" ".join(placement.scene.caption),
        divisions=divided,
        size_title=analysed.prominence.title,
        steps=[group for group in steps.groups if group.count],
        sections=sections,
        sources=sources,
        severities=severities(analysis.causes),
        printed=printed,
        where_from=WHERE_FROM,
        columns=[column for column in columns if column.is_in_table],
        sorted_by=sorted_by,
        first_dots=_first_dots(analysed.graph, sorted_by),
        data=packed(for_the_script),
        script=_bundled_script(),
    )


def _first_dots(graph: IndexedGraph, column: DotColumn) -> list[int]:
    by_name = graph.name_order.tolist()
    return sorted(by_name, key=column.values.__getitem__, reverse=True)[:_ROWS_AT_FIRST]


def _rendered(template: str, *, script: str, **values: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"text": _text, "n": "{:,}".format, "css_text": _css_text}
    environment.filters["percent"] = "{:.0%}".format
    environment.globals |= {"counted": counted, "on_dark": on_dark, "address": urlencode}
    styles = files(__package__).joinpath("styles")
    return environment.get_template(template).render(
        version=__version__,
        style="".join(styles.joinpath(f"{name}.css").read_text("utf-8") for name in _STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )


def _text(text: str | None) -> str:
    return printable(shorten(text or "", _LONGEST_TEXT))


def _css_text(text: str) -> str:
    r"""For a string in a style sheet, where an escape is inert whatever it stands for.

    >>> print(_css_text('a"'))
    \000061\000022
    """
    return "".join(f"\\{ord(character):06x}" for character in printable(shorten(text, 80)))


def _bundled_script() -> str:
    """The script's modules as one script, since a page on disk may not import others.

    A module may use ``import { a, b } from "./path.js";`` and put ``export`` before a function, a
    class or a constant. Each keeps its own scope, and may ``await``.
    """
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    pending = ["main.js"]
    while pending:
        path = pending.pop()
        if path not in sources:
            sources[path] = files(__package__).joinpath("script", path).read_text("utf-8")
            imports[path] = [_resolved(path, found[2]) for found in _IMPORT.finditer(sources[path])]
            pending += imports[path]
    modules = [_wrapped(path, sources[path]) for path in TopologicalSorter(imports).static_order()]
    return f'(async () => {{\n"use strict";\nconst modules = {{}};\n{"".join(modules)}}})();'


def _resolved(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _wrapped(path: str, source: str) -> str:
    def as_a_look_up(found: re.Match[str]) -> str:
        return f'const {found[1]} = modules["{_resolved(path, found[2])}"];'

    body = _EXPORT.sub("", _IMPORT.sub(as_a_look_up, source))
    exports = ", ".join(_EXPORT.findall(source))
    return f'modules["{path}"] = await (async () => {{\n{body}return {{ {exports} }};\n}})();\n'
