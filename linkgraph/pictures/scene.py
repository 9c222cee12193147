"""What a picture of a graph shows, before anything has a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from linkgraph.algorithms.variables import Numbers
from linkgraph.algorithms.weights import strengths_of
from linkgraph.graph import Floats, Ints, Mask
from linkgraph.pictures.coloring import Coloring
from linkgraph.pictures.symbols import CIRCLE, SQUARE, SYMBOLS, reach_of

MOST_IN_A_FIGURE = 150
"""Among so many marks, lines keep out of them, and labels off them and off the arrowheads."""
MOST_WITH_EVERY_LABEL = 600
"""Among more marks, only the leading ones are labelled."""
MOST_WITH_TRUE_LINES = 500
"""Among so many marks, a reader can follow a line. Among more, lines only hint at the ties."""
MOST_LABELLED_WEIGHTS = 40


@dataclass(frozen=True)
class Marks:
    """Each sequence has an entry for each mark."""

    nouns: tuple[str, str]
    """What a reader calls one mark, and several."""
    ids: Sequence[str]
    labels: Sequence[str]
    """Empty for a mark that has none."""
    coloring: Coloring
    sizes: Numbers | None
    priority: Floats
    """Where room is short, the label of the higher goes first."""
    is_ringed: Mask
    tooltips: Sequence[str] = ()
    urls: Sequence[str | None] = ()
    notes: Sequence[str] = ()
    """What follows a label, and is never cut."""
    is_square: Mask | None = None
    """The columns of a two-mode graph."""

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def symbols(self) -> list[str]:
        if self.is_square is not None:
            return [SQUARE if is_square else CIRCLE for is_square in self.is_square.tolist()]
        of_codes = [swatch.symbol for swatch in self.coloring.swatches]
        return [of_codes[code] for code in self.coloring.codes.tolist()]

    @cached_property
    def reach(self) -> Floats:
        """How many times its radius each dot's corners lie from its centre."""
        of_symbols = {symbol: reach_of(symbol) for symbol in SYMBOLS}
        return np.array([of_symbols[symbol] for symbol in self.symbols])

    @property
    def meaning_of_shapes(self) -> list[str]:
        """A sentence for the caption, if there are two shapes."""
        if self.is_square is None:
            return []
        return ["Round marks are the table's rows, and square ones its columns."]


@dataclass(frozen=True)
class Lines:
    """Each array has an entry for each line. The ends are places among the marks."""

    sources: Ints
    targets: Ints
    weights: Floats
    is_mutual: Mask
    is_on_route: Mask
    is_faint: Mask
    has_arrows: bool
    weight_name: str | None = None
    """None if the weights are not shown."""
    are_distances: bool = False
    route_name: str = "route"
    coloring: Coloring | None = None
    is_grey: bool = False

    @cached_property
    def has_patterns(self) -> bool:
        """Whether categories differ in their dashes too. A negative weight has those first."""
        has_categories = self.coloring is not None and not self.coloring.is_ordered
        return self.is_grey and has_categories and not (self.weights < 0).any()

    @property
    def strengths(self) -> Floats:
        return strengths_of(self.weights) if self.are_distances else self.weights

    def __len__(self) -> int:
        return len(self.sources)


@dataclass(frozen=True)
class Columns:
    """Marks that stand in columns, with their lines running from side to side."""

    columns: Ints
    rows: Floats
    """Two marks of one column are at least 1 apart."""


@dataclass(frozen=True)
class Springs:
    """Marks that are drawn to those they are tied to, and to their group."""

    ties: csr_array
    distances: Floats | None = None
    """Between each two marks, if the weights are distances. They then decide alone."""
    groups: Ints | None = None


@dataclass(frozen=True)
class NamedParts:
    codes: Ints
    """For each mark, its part."""
    names: Mapping[int, str]
    """By code, the largest first. A region that stays whole has no entry."""


@dataclass(frozen=True)
class Regions:
    """Clusters whose area is tinted."""

    codes: Ints
    """For each mark, its cluster. Only the first `count` clusters have a region."""
    count: int
    names: Sequence[str]
    """Empty if the legend, or their members' labels, name them."""
    nouns: tuple[str, str]
    colors_marks: bool
    """Whether the marks have their region's colour."""
    repeats_colors: bool
    """Whether a colour only sets a region apart from its neighbours, and has no key."""
    parts: NamedParts | None = None


@dataclass(frozen=True)
class Scene:
    title: str
    caption: Sequence[str]
    """Sentences: what is shown, and what was left out."""
    shape: Literal["boxes", "dots", "bubbles"]
    """A box holds its label. A bubble is a dot whose area is in proportion to its size."""
    marks: Marks
    lines: Lines
    arrangement: Columns | Springs
    regions: Regions | None = None

    @property
    def groups(self) -> Ints | None:
        return self.arrangement.groups if isinstance(self.arrangement, Springs) else None

    @property
    def distances(self) -> Floats | None:
        """If the marks are to lie to scale."""
        return self.arrangement.distances if isinstance(self.arrangement, Springs) else None
