"""How the nodes look in any view: their colours, sizes and labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linkgraph.advice import option
from linkgraph.algorithms.measures import method_of
from linkgraph.algorithms.variables import Numbers, first_text
from linkgraph.errors import InputError
from linkgraph.indexed import Floats, Ints
from linkgraph.pictures import naming, variables
from linkgraph.pictures.analysed_graph import AnalysedGraph
from linkgraph.pictures.coloring import Coloring, coloring
from linkgraph.pictures.frame import EMS_ACROSS_A_ROOMY_PAGE
from linkgraph.pictures.scene import Marks
from linkgraph.pictures.style import Style

# Tooltips take three times the bytes of the dots.
_MOST_TOOLTIPS = 5000
_SQUARE_EMS_FOR_A_LABEL = 75


@dataclass(frozen=True)
class Look:
    analysed: AnalysedGraph
    style: Style
    usual_color: str = "cluster"

    @property
    def color(self) -> str:
        return self.style.color or self.usual_color

    @cached_property
    def coloring(self) -> Coloring:
        return coloring(self.analysed, self.color)

    @cached_property
    def labels(self) -> list[str]:
        return naming.labels(self.analysed, self.style.label)

    @cached_property
    def ranking(self) -> Numbers:
        """What makes a node a leading one."""
        if self.style.size_by is None or self.analysed.measure is not None:
            return variables.usual_ranking(self.analysed)
        return self.sizes or variables.usual_ranking(self.analysed)

    @cached_property
    def scores(self) -> Floats:
        return np.nan_to_num(self.ranking.values, nan=-np.inf)

    @cached_property
    def sizes(self) -> Numbers | None:
        name = self.style.size_by
        if name is None:
            return self.ranking
        column = variables.chosen_column(self.analysed, name, option("size_by"), ["none"])
        if column.name == "none":
            return None
        found = variables.variable(self.analysed, column)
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
        keywords = ["title", "name", "none"]
        columns = (variables.chosen_column(self.analysed, name, "", keywords) for name in chosen)
        names = [column.name for column in columns if not column.is_attribute]
        if self.analysed.measure is not None:
            names.append(self.analysed.measure)
        return method_of(graph, names, self.analysed.budget)

    def check_names(self) -> None:
        """Refuse a mistaken attribute or measure before the slow search for communities."""
        _ = self.sizes, self.labels, self.coloring

    @property
    def suits_boxes(self) -> bool:
        """A box's size is its label's, so it can show no other."""
        return self.style.size_by in (None, "none") and self.style.label != "none"

    @property
    def ems_across(self) -> float:
        page = self.style.presentation.page
        return min((page.width or np.inf) / page.smallest_text, EMS_ACROSS_A_ROOMY_PAGE)

    @property
    def label_room(self) -> int:
        """About how many marks the page can hold with a label each."""
        page = self.style.presentation.page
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
            ids=[graph.names[position] for position in chosen],
            labels=[self.labels[position] for position in chosen],
            coloring=self.coloring.among(positions),
            sizes=sizes,
            priority=self.scores[positions],
            is_ringed=np.isin(positions, self.analysed.route),
            tooltips=[naming.tooltip(graph, position) for position in described],
            urls=[graph.domain.url(graph.names[at]) for at in described if self.style.has_links],
            is_square=None if graph.is_column is None else graph.is_column[positions],
        )
