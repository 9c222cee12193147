"""The HTML. It is a whole document without its script, which adds the means to explore it."""

import base64
import hashlib
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

import jinja2

from linkgraph.auditing.causes import WHERE_FROM, severities
from linkgraph.indexed import IndexedGraph
from linkgraph.pictures.palette import on_dark
from linkgraph.reporting import data, groupings, summary
from linkgraph.reporting.addresses import Addresses
from linkgraph.reporting.analysis import Analysis
from linkgraph.reporting.columns import DotColumn, columns_of, first_sorted
from linkgraph.reporting.linking import linked_script
from linkgraph.reporting.map import figure_of, map_data, placed
from linkgraph.reporting.printing import printed_audit
from linkgraph.text import counted, printable, shorten
from linkgraph.version import __version__

# Later sheets win over earlier ones.
_STYLES = ("base", "overview", "map", "findings", "table", "details", "print", "visibility")
_ROWS_AT_FIRST = 100
_LONGEST_TEXT = 300


def empty_page(title: str, graph: IndexedGraph) -> str:
    return _rendered("empty.html", title=title, graph=graph, script="")


def page(title: str, analysis: Analysis, addresses: Addresses) -> str:
    analysed = analysis.analysed
    placement = placed(analysed)
    sections = analysis.sections
    columns = columns_of(analysis)
    sorted_by = first_sorted(columns)
    communities = groupings.by_community(analysed.communities, placement.colors)
    parts = None if analysed.parts is None else groupings.by_part(analysed.parts)
    steps = groupings.by_steps(analysis)
    every_grouping = [communities, parts, steps, *groupings.others_of(analysis)]
    for_the_script = {
        "graph": data.graph_data(analysis),
        "addresses": addresses,
        "columns": list(map(data.column_data, columns)),
        "firstSorted": sorted_by.key,
        "groupings": [data.grouping_data(one) for one in every_grouping if one is not None],
        "map": map_data(analysed, placement),
        "sections": list(map(data.section_data, sections)),
        "whereFrom": WHERE_FROM,
    }
    return _rendered(
        "report.html",
        title=title,
        graph=analysis.graph,
        analysis=analysis,
        tiles=summary.tiles(analysis),
        notes=list(summary.notes(analysis)),
        figure=figure_of(placement, analysed.seed),
        lines_note=" ".join(placement.scene.caption),
        community_notes=summary.community_notes(analysis),
        communities=list(summary.community_rows(analysis, communities, parts)),
        steps=[group for group in steps.groups if group.count],
        sections=sections,
        severities=severities(analysis.causes),
        printed=printed_audit(sections),
        where_from=WHERE_FROM,
        columns=[column for column in columns if column.is_in_table],
        sorted_by=sorted_by,
        first_dots=_first_dots(analysed.graph, sorted_by),
        data=data.packed(for_the_script),
        script=linked_script(),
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
