"""How the nodes look in any view: their colours, sizes and labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linkgraph.advice import option
from linkgraph.algorithms.analysed_graph import AnalysedGraph
from linkgraph.algorithms.columns import COMPUTED, COMPUTED_COLUMNS, Column, column_named
from linkgraph.algorithms.measures import MEASURES, method_of
from linkgraph.algorithms.variables import Numbers, attribute_values, first_text
from linkgraph.attributes import TITLE
from linkgraph.errors import InputError
from linkgraph.indexed import Floats, Ints
from linkgraph.pictures.coloring import Coloring, coloring_by
from linkgraph.pictures.frame import EMS_ACROSS_A_ROOMY_PAGE
from linkgraph.pictures.naming import heading, names_of, text_of, titles_of, tooltip
from linkgraph.pictures.scene import Marks
from linkgraph.pictures.style import Style

# Tooltips take three times the bytes of the dots.
_MOST_TOOLTIPS = 5000
_LABEL_KEYWORDS = ("title", "name", "none")
_SQUARE_EMS_FOR_A_LABEL = 75


@dataclass(frozen=True)
class Look:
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
        # These are the verbs' own defaults, which an attribute of the same name must not displace.
        is_a_default = self.color in ("none", "cluster", "depth")
        name = COMPUTED + self.color if is_a_default else self.color
        return coloring_by(self._column(name, "color", "none"), self.analysed)

    @cached_property
    def labels(self) -> list[str]:
        graph = self.analysed.graph
        name = self.style.label
        if name is None:
            name = TITLE if TITLE in graph.domain.own_columns else "name"
        column = self._column(name, "label", *_LABEL_KEYWORDS)
        if column.name == "title":
            return titles_of(graph)
        if column.is_attribute:
            values = attribute_values(graph, column.name)
            return ["" if value is None else str(value) for value in values]
        if column.name == "none":
            return [""] * len(graph)
        if column.name == "name":
            return names_of(graph)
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
            return self.ranking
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
        by = f" by {self.coloring.title}" if self.coloring.title else ""
        return heading(graph, graph.domain.graph_noun + by)

    def check_names(self) -> None:
        """Refuse a mistaken attribute or measure before the slow search for communities."""
        _ = self.sizes, self.labels, self.coloring

    @property
    def suits_boxes(self) -> bool:
        """A box's size is its label's, so it can show no other."""
        return self.style.size_by in (None, "none") and self.style.label != "none"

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
