"""The analyses behind a report, each made once, so that a figure has one value throughout."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.wave import UNREACHED, Spread, spread, start_position
from linkgraph.auditing.audit import clicks_from, findings_of, unchecked
from linkgraph.auditing.causes import Cause, by_kind, causes
from linkgraph.graph import IndexedGraph, Ints, Mask, Node
from linkgraph.reporting.audit_sections import Section, section_of
from linkgraph.site.columns import SOURCE_FILE
from linkgraph.site.findings import Place
from linkgraph.site.model import SiteModel, is_meant_to_be_reached, site_of
from linkgraph.site.tables import PageTable
from linkgraph.text import counted, listed, sentence

_MOST_GLOBS = 10


@dataclass(frozen=True)
class Analysis:
    """A *dot* is a node of the map and of the table: any but a redirect stub."""

    graph: IndexedGraph
    """With its stubs. Links, routes and measures are those of this graph, as in the commands."""
    analysed: AnalysedGraph
    """The dots, as `draw` sees them."""
    wave: Spread
    causes: list[Cause]
    scope: list[str]
    """Sentences on what the audit left out, for a reader who did not see the command."""

    @property
    def site(self) -> SiteModel | None:
        return site_of(self.graph)

    @property
    def dots(self) -> Ints:
        """Their positions in `graph`."""
        return self.analysed.whole[1]

    @cached_property
    def stubs(self) -> Ints:
        return np.setdiff1d(np.arange(len(self.graph)), self.dots)

    @property
    def dot_of(self) -> Ints:
        """For each node of `graph`, its own dot or the one that it is folded into."""
        if self.analysed.unfolded is None:
            return self.dots
        return self.analysed.unfolded[1].positions

    @property
    def stub_targets(self) -> Ints:
        return self.dot_of[self.stubs]

    @cached_property
    def order(self) -> Ints:
        """The positions as the script numbers them: the dots, and then the stubs."""
        return np.concatenate([self.dots, self.stubs])

    @property
    def start(self) -> str:
        return self.graph.names[int(self.wave.order[0])]

    @cached_property
    def depths(self) -> Ints:
        """Of the dots. A redirect on the way is a click."""
        return self.wave.steps[self.dots]

    @cached_property
    def is_out_of_reach(self) -> Mask:
        """Of the dots. An error page, which needs no link, is not."""
        is_unreached: Mask = (
            clicks_from(self.graph, int(self.wave.order[0]))[self.dots] == UNREACHED
        )
        return is_unreached & is_meant_to_be_reached(self.graph)[self.dots]

    @cached_property
    def sections(self) -> list[Section]:
        out_of_reach = int(self.is_out_of_reach.sum())
        return [section_of(kind, causes, out_of_reach) for kind, causes in by_kind(self.causes)]

    def finding_counts(self, severity: str) -> list[int]:
        """For each dot, how many places to mend it has of a severity."""
        counts: Counter[str] = Counter()
        for section in self.sections:
            if section.severity == severity:
                for entry in section.entries:
                    counts.update(row.page for row in entry.rows)
        return [counts[name] for name in self.analysed.graph.names]


def analysis_of(
    graph: IndexedGraph,
    start: Node | None,
    max_depth: int,
    ignore: Sequence[str],
    timeout: float | None,
) -> Analysis:
    graph = _without_far_folders(graph)
    position = start_position(graph, start)
    findings = []
    scope = []
    if site := site_of(graph):
        findings = findings_of(graph, graph.nodes[position], max_depth, ignore)
        scope = [*_scope(site, max_depth, ignore), *map(sentence, unchecked(graph))]
    analysed = AnalysedGraph(graph, layout_timeout=timeout).without_aliases()
    wave = spread(graph.adjacency, position)
    return Analysis(graph, analysed, wave, causes(graph, findings), scope)


def _without_far_folders(graph: IndexedGraph) -> IndexedGraph:
    """A report is sent to others, so it does not tell where sources lie that are far from here."""
    site = site_of(graph)
    files = site.pages[SOURCE_FILE] if site else {}
    if site is None or not any(
        os.path.isabs(one) or one.startswith("../") for one in files.values()
    ):
        return graph
    places = [*site.redirect_places, *(place for one in site.findings for place in one.places)]
    every = [*files.values(), *filter(None, (place.get("source_file") for place in places))]
    start = posixpath.commonprefix(every).rfind("/") + 1

    def near(place: Place) -> Place:
        file = place.get("source_file")
        return place | {"source_file": file and file[start:]}

    columns = site.pages.columns | {
        SOURCE_FILE.name: {k: file[start:] for k, file in files.items()}
    }
    return replace(
        site,
        pages=PageTable(site.pages.names, columns),
        findings=[replace(one, places=list(map(near, one.places))) for one in site.findings],
        redirect_places=list(map(near, site.redirect_places)),
    ).describing(graph)


def _scope(site: SiteModel, max_depth: int, ignore: Sequence[str]) -> Iterator[str]:
    if site.has_anchors:
        yield "The audit checks #fragments, but no links to other hosts."
    else:
        yield "The audit checks no #fragments, and no links to other hosts."
    yield f"A page more than {counted(max_depth, 'click')} from the start is too deep."
    if ignore:
        globs = [ignore] if isinstance(ignore, str) else ignore
        yield f"Left out on request: the findings about {listed(globs, _MOST_GLOBS)}."
