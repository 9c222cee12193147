"""How the nodes look in any view: their colours, sizes and labels."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.columns import COMPUTED, COMPUTED_COLUMNS, Column, column_named
from linkgraph.algorithms.measures import MEASURES, method_of
from linkgraph.algorithms.titles import ShortTitles, home_title
from linkgraph.algorithms.variables import (
    NO_VALUE,
    Numbers,
    Variable,
    attribute_values,
    first_text,
    value_text,
)
from linkgraph.errors import InputError
from linkgraph.graph import Floats, IndexedGraph, Ints
from linkgraph.graph.attributes import TITLE
from linkgraph.graph.merged_values import MergedValues, each_value
from linkgraph.messages import option
from linkgraph.pictures.color_choice import IN_GREY_ALONE, Palette
from linkgraph.pictures.coloring import Coloring, by_attribute, by_variable, coloring_by
from linkgraph.pictures.frame import EMS_ACROSS_A_ROOMY_PAGE
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.scene import MOST_IN_A_FIGURE, Marks
from linkgraph.pictures.style import DEFAULT_COLORS, Style
from linkgraph.text import listed, shorten

# Tooltips take three times the bytes of the dots.
_MOST_TOOLTIPS = 5000
_LABEL_KEYWORDS = ("title", "name", "none")
_SQUARE_EMS_FOR_A_LABEL = 75
_ALIKE = 0.05
"""Sizes that differ by less show nothing, so a legend must not say that they do."""

_HOST = re.compile(r"[a-z]+://[^/]*/")
_BETWEEN_PARTS = re.compile(r" [-–—|·•»] ")
_LONGEST_HEADING = 60
# A title that more of the nodes share does not tell them apart.
_COMMON_TITLE = 0.02
_LONG_TITLE = 30
_CROWDED = 150


@dataclass(frozen=True)
class Appearance:
    analysed: AnalysedGraph
    style: Style
    usual_color: str = "cluster"

    @property
    def color(self) -> str:
        return self.style.color or self.usual_color

    def _column(self, name: str, flag: str, *keywords: str) -> Column:
        """`keywords` are what `flag` takes beside the columns of `nodes`."""
        computed = [*COMPUTED_COLUMNS, "cluster", *keywords]
        try:
            return column_named(self.analysed.graph, name, computed)
        except InputError as error:
            raise InputError(f"{option(flag)}: {error}") from None

    @cached_property
    def coloring(self) -> Coloring:
        name = COMPUTED + self.color if self.color in DEFAULT_COLORS else self.color
        return coloring_by(self._column(name, "color", "none"), self.analysed, self.palette)

    @property
    def palette(self) -> Palette:
        """The nodes'."""
        has_two_modes = self.analysed.graph.is_column is not None
        return IN_GREY_ALONE if self.style.palette.is_grey and has_two_modes else self.style.palette

    def coloring_of_edges(self, sources: Ints, targets: Ints, weights: Floats) -> Coloring | None:
        if self.edge_attribute is None or not len(sources):
            return None
        graph, name = self.analysed.graph, self.edge_attribute
        for_lines = partial(self.style.palette.for_lines, set(self.coloring.colors))
        if name not in graph.edge_data:
            return by_variable(Numbers(name, weights), for_lines(map(value_text, weights.tolist())))
        values = [_value_between(graph, name, *ends) for ends in zip(sources, targets, strict=True)]
        texts = (value_text(one) for value in values for one in each_value(value))
        return by_attribute(name, values, for_lines(texts))

    @cached_property
    def edge_attribute(self) -> str | None:
        wanted, graph = self.style.edge_color, self.analysed.graph
        names = [*graph.edge_data, *(["weight"] if graph.weighted else [])]
        if wanted is None or wanted in names:
            return wanted
        for name in names:
            if str(name).casefold() == wanted.strip().casefold():
                return name
        raise InputError(
            f"{option('edge_color')}: the {graph.nouns[1]}s have no attribute {wanted!r}; "
            f"they have {listed(names, 40) or 'none'}"
        )

    @property
    def shows_regions(self) -> bool:
        """A small graph that is no site has them only on request."""
        analysed = self.analysed
        is_usual = analysed.graph.domain.has_menu or len(analysed.graph) > MOST_IN_A_FIGURE
        is_wanted = is_usual or analysed.is_asked_for_clusters
        return is_wanted and analysed.shows_clusters and self.color != "none"

    @cached_property
    def labels(self) -> list[str]:
        graph = self.analysed.graph
        name = self.style.label
        if name is None:
            name = TITLE if TITLE in graph.domain.own_columns else "name"
        column = self._column(name, "label", *_LABEL_KEYWORDS)
        if column.name == "title":
            return _titles_of(graph)
        if column.is_attribute:
            values = attribute_values(graph, column.name)
            return ["" if value is None else str(value) for value in values]
        if column.name == "none":
            return [""] * len(graph)
        if column.name == "name":
            return _names_of(graph)
        found = self.analysed.variable(column)
        return [text_of(found, position) for position in range(len(graph))]

    @cached_property
    def ranking(self) -> Numbers:
        """What makes a node a leading one: the verb's measure, or else the size of its dot."""
        analysed = self.analysed
        if analysed.measure in MEASURES:
            return analysed.numbers(analysed.measure)
        if analysed.measure is not None:
            found = analysed.variable(self._column(analysed.measure, "by"))
            if isinstance(found, Numbers):
                return found
        elif self.style.size_by is not None and self.sizes is not None:
            return self.sizes
        return analysed.prominence

    @cached_property
    def scores(self) -> Floats:
        return np.nan_to_num(self.ranking.values, nan=-np.inf)

    @cached_property
    def sizes(self) -> Numbers | None:
        name = self.style.size_by
        if name is None:
            known = self.ranking.values[~np.isnan(self.ranking.values)]
            are_alike = len(known) > 1 and np.ptp(known / 2) <= _ALIKE * np.abs(known / 2).max()
            return None if are_alike else self.ranking
        column = self._column(name, "size_by", "none")
        if column.name == "none":
            return None
        found = self.analysed.variable(column)
        if not isinstance(found, Numbers):
            text = first_text(found)
            has = "none" if text is None else f"text, such as {text!r}"
            raise InputError(
                f"{option('size_by')} needs numbers, but {name} has {has}; try {option('color')}"
            )
        return found

    @property
    def method(self) -> list[str]:
        """Sentences on how the graph was made from its source, and how it was measured."""
        graph = self.analysed.whole[0]
        style = self.style
        chosen = [name for name in (style.color, style.size_by, style.label) if name]
        columns = (self._column(name, "label", *_LABEL_KEYWORDS) for name in chosen)
        names = [column.name for column in columns if not column.is_attribute]
        if self.analysed.measure is not None:
            names.append(self.analysed.measure)
        return method_of(graph, names, self.analysed.budget)

    @property
    def title(self) -> str:
        """Of a picture that shows every node."""
        graph = self.analysed.graph
        if self.color == "cluster":
            return heading(graph, self.analysed.partition.tally)
        shown = self.coloring.title or self.edge_attribute
        by = f" by {shown}" if shown else ""
        return heading(graph, graph.domain.graph_noun + by)

    def check_names(self) -> None:
        """Refuse a mistaken attribute or measure before the slow search for communities."""
        _ = self.edge_attribute, self.sizes, self.labels, self.coloring
        if self.style.palette.is_given and self.color == "none" and self.edge_attribute is None:
            raise InputError(f"{option('palette')} has nothing to colour; add {option('color')}")

    @property
    def suits_boxes(self) -> bool:
        """A box's size is its label's, so it can show no other. Nor can it take a symbol."""
        has_no_size = self.style.size_by in (None, "none")
        return has_no_size and self.style.label != "none" and not self.coloring.has_symbols

    @property
    def ems_across(self) -> float:
        page = self.style.page
        return min((page.width or np.inf) / page.smallest_text, EMS_ACROSS_A_ROOMY_PAGE)

    @property
    def label_room(self) -> int:
        """About how many marks the page can hold with a label each."""
        page = self.style.page
        if page.width is None:
            return len(self.analysed.graph)
        area = page.width * (page.height or page.width) / page.smallest_text**2
        return max(int(area / _SQUARE_EMS_FOR_A_LABEL), 2)

    def marks(self, positions: Ints) -> Marks:
        graph = self.analysed.graph
        chosen = positions.tolist()
        described = chosen if len(chosen) <= _MOST_TOOLTIPS else []
        sizes = None
        if self.sizes is not None:
            sizes = Numbers(self.sizes.title, self.sizes.values[positions])
        return Marks(
            nouns=(graph.nouns[0], f"{graph.nouns[0]}s"),
            ids=[graph.names[position] for position in chosen],
            labels=[self.labels[position] for position in chosen],
            coloring=self.coloring.among(positions),
            sizes=sizes,
            priority=self.scores[positions],
            is_ringed=np.isin(positions, self.analysed.route),
            tooltips=[tooltip(graph, position) for position in described],
            urls=[graph.domain.url(graph.names[at]) for at in described if self.style.has_links],
            is_square=None if graph.is_column is None else graph.is_column[positions],
        )


def _value_between(graph: IndexedGraph, name: str, source: int, target: int) -> object:
    """An undirected edge may have been two opposite ones, each with its own value."""
    column, ends = graph.edge_data[name], (graph.nodes[source], graph.nodes[target])
    there, back = column.get(ends), None if graph.directed else column.get(ends[::-1])
    if there is None or back is None or str(there) == str(back):
        return back if there is None else there
    return MergedValues([*each_value(back), *each_value(there)])


def heading(graph: IndexedGraph, text: str) -> str:
    """`text`, after the title of the start node if it has one."""
    name = short_title(home_title(graph))
    return f"{name}: {text}" if name else text[0].upper() + text[1:]


def short_title(title: str) -> str:
    """A title with no part said twice, and no more parts than fit.

    >>> short_title("Welcome to Acme's docs! — Acme")
    "Welcome to Acme's docs!"
    >>> short_title("Home - Acme")
    'Acme'
    """
    parts: list[str] = []
    for part in sorted(_BETWEEN_PARTS.split(title), key=len, reverse=True):
        says_nothing = part.lower() in ("home", "index")
        is_said = _words(part) <= _words(" ".join(parts))
        fits = len(" ".join([*parts, part])) <= _LONGEST_HEADING
        if fits and not is_said and not says_nothing:
            parts.append(part)
    if not parts and len(title) > _LONGEST_HEADING:
        return title[:_LONGEST_HEADING].rsplit(" ", 1)[0] + "…"
    return " – ".join(sorted(parts, key=title.index))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def tooltip(graph: IndexedGraph, position: int) -> str:
    title = graph.node_data.get(TITLE, {}).get(graph.nodes[position])
    name = shorten(graph.names[position], 200)
    return f"{name} – {shorten(str(title), 200)}" if title else name


def _titles_of(graph: IndexedGraph) -> list[str]:
    """A node whose title is missing, or common, shows its name. On a crowded map, a long title
    shows its first part.
    """
    short = ShortTitles(graph)
    titles = [short[position] for position in range(len(graph))]
    names = _names_of(graph)
    index = graph.domain.index_name
    counts = Counter(titles)
    most = max(_COMMON_TITLE * len(graph), 3)
    is_crowded = len(graph) > _CROWDED
    shown = []
    for title, name in zip(titles, names, strict=True):
        if not title or counts[title] > most:
            shown.append(name.replace(f"/{index}", "/"))
        elif is_crowded and len(title) > _LONG_TITLE:
            shown.append(_BETWEEN_PARTS.split(title)[0])
        else:
            shown.append(title)
    return shown if is_crowded else _made_distinct(shown, names, index)


def _made_distinct(titles: list[str], names: list[str], index: str) -> list[str]:
    """Nodes with one title get the part of their path that the others lack.

    >>> _made_distinct(["Setup", "Setup"], ["setup/index", "de/setup/index"], "index")
    ['Setup', 'Setup (de)']
    """
    paths = [[part for part in name.split("/") if part not in ("", index)] for name in names]
    shared: dict[str, set[str]] = {}
    for title, path in zip(titles, paths, strict=True):
        shared[title] = shared.get(title, set(path)) & set(path)
    distinct = []
    for title, path in zip(titles, paths, strict=True):
        own = "/".join(part for part in path if part not in shared[title])
        distinct.append(f"{title} ({own})" if own else title)
    return distinct


def _names_of(graph: IndexedGraph) -> list[str]:
    """Without a host that all the nodes share."""
    host = _HOST.match(graph.names[0])
    if host is None or not all(name.startswith(host[0]) for name in graph.names):
        return graph.names
    return [name[host.end() - 1 :] for name in graph.names]


def text_of(found: Variable, position: int) -> str:
    if isinstance(found, Numbers):
        value = float(found.values[position])
        return "" if math.isnan(value) else number_text(value)
    code = int(found.codes[position])
    return "" if code == NO_VALUE else found.names[code]
