"""What ``--color``, ``--size-by`` and ``--label`` may name: a value for each node."""

import difflib
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from linkgraph.algorithms.measures import MEASURES
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.wave import UNREACHED
from linkgraph.errors import InputError
from linkgraph.indexed import Floats, Ints
from linkgraph.pictures.canvas.lettering import figure
from linkgraph.pictures.subject import Subject
from linkgraph.text import listed

NO_VALUE = -1
_CLUSTERS = ("cluster", "community", "component", "folder")
_MOST_CODES = 12
# Among numbers only: among names, NA may be North America.
_NO_NUMBER = ("na", "n/a", "#n/a", "null", "none", "-", "?")


@dataclass(frozen=True)
class Numbers:
    title: str
    values: Floats
    """NaN for a node that has none."""

    def text(self, position: int) -> str:
        value = float(self.values[position])
        return "" if math.isnan(value) else figure(value)


@dataclass(frozen=True)
class Categories:
    title: str
    codes: Ints
    """Each node's place in `names`, or `NO_VALUE`."""
    names: Sequence[str]

    def text(self, position: int) -> str:
        code = int(self.codes[position])
        return "" if code == NO_VALUE else self.names[code]


Variable: TypeAlias = Numbers | Categories


def variable(subject: Subject, name: str, flag: str, keywords: Sequence[str]) -> Variable:
    """An attribute comes before a measure of its name. `keywords` are what else `flag` takes."""
    graph = subject.graph
    if name in graph.node_data:
        column = graph.node_data[name]
        return _attribute(name, [column.get(node) for node in graph.nodes])
    if name in MEASURES:
        return measure(subject, name)
    if name == "depth":
        steps = subject.wave.steps
        return Numbers("depth", np.where(steps == UNREACHED, np.nan, steps))
    if name in _CLUSTERS:
        partition = partition_named(subject, name)
        return Categories(partition.nouns[0], partition.labels, partition.names)

    attributes, others = list(map(str, graph.node_data)), [*MEASURES, "depth", *_CLUSTERS]
    near = difflib.get_close_matches(str(name).lower(), [*attributes, *others, *keywords], 1)
    raise InputError(
        f"{flag}: there is no attribute or measure {name!r}"
        + (f" (did you mean {near[0]!r}?)" if near else "")
        + f". Attributes: {listed(attributes, 40) or 'none'}."
        + f" Others: {', '.join(dict.fromkeys([*others, *keywords]))}"
    )


def measure(subject: Subject, name: str) -> Numbers:
    graph, kept = subject.whole
    return Numbers(MEASURES[name].title, MEASURES[name].of(graph)[kept].astype(np.float64))


def prominence(subject: Subject) -> Numbers:
    """What the nodes are ranked by where the user names nothing."""
    if subject.measure is not None:
        return measure(subject, subject.measure)
    has_negatives = (subject.graph.adjacency.data < 0).any()
    return Numbers("PageRank, unweighted" if has_negatives else "PageRank", subject.prominence)


def partition_named(subject: Subject, name: str) -> Partition:
    if name == "cluster":
        return subject.partition
    if name == "community":
        return subject.communities
    return Partition(subject.graph, "components" if name == "component" else name)


def as_categories(numbers: Numbers) -> Categories:
    is_known = ~np.isnan(numbers.values)
    distinct = np.unique(numbers.values[is_known])
    codes = np.where(is_known, np.searchsorted(distinct, numbers.values), NO_VALUE)
    return Categories(numbers.title, codes, [f"{value:.0f}" for value in distinct.tolist()])


def are_codes(values: Floats) -> bool:
    """Whether numbers only tell a few groups apart.

    >>> are_codes(np.array([1, 2, 3, 2.0])), are_codes(np.array([18, 19, 40.0]))
    (True, False)
    """
    distinct = np.unique(values[~np.isnan(values)])
    if not 0 < len(distinct) <= _MOST_CODES or distinct[0] not in (0, 1):
        return False
    return bool((np.diff(distinct) == 1).all())


def first_text(found: Categories) -> str | None:
    """A value that keeps an attribute from being numbers."""
    return next((name for name in found.names if _as_number(name) is None), None)


def _attribute(name: str, values: list[Any]) -> Variable:
    numbers = list(map(_as_number, values))
    if None not in numbers and not np.isnan(np.array(numbers)).all():
        return Numbers(name, np.array(numbers, np.float64))
    texts = [None if _is_missing(value) else str(value) for value in values]
    counts = Counter(text for text in texts if text is not None)
    names = sorted(counts, key=lambda text: (-counts[text], text))
    codes: dict[str | None, int] = {text: code for code, text in enumerate(names)}
    return Categories(name, np.array([codes.get(text, NO_VALUE) for text in texts]), names)


def _as_number(value: Any) -> float | None:
    """NaN for a missing value, and None for one that is no number. A list counts its entries."""
    if _is_missing(value) or (isinstance(value, str) and value.strip().lower() in _NO_NUMBER):
        return math.nan
    if isinstance(value, list):
        return len(value)
    if isinstance(value, bool) or not isinstance(value, str | Real):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else math.nan


def _is_missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or (isinstance(value, str) and not value.strip())
