"""What the sections of a community's pages make of it: one section, or a mixture."""

from collections import Counter
from collections.abc import Iterable

from linkgraph.algorithms.naming import BETWEEN_PHRASES
from linkgraph.graph.domain import Path
from linkgraph.text import cut

_MOST = 2 / 3
_NEARLY_ALL = 0.8
_LEAST_SHARE = 0.1
_ROOM = 60
_ROOM_FOR_EACH_OF_TWO = 21


def section_sizes(paths: Iterable[Path]) -> Counter[Path]:
    """A page counts in its section and in each above it."""
    sizes = Counter[Path]()
    for path, count in Counter(paths).items():
        sizes.update({path[:end]: count for end in range(1, len(path) + 1)})
    return sizes


def good_section(paths: list[Path], sizes: Counter[Path]) -> Path:
    """One that has most of these pages, and few others. Empty if there is none."""
    fits = {
        section: count / (len(paths) + sizes[section])
        for section, count in section_sizes(paths).items()
        if count >= _MOST * len(paths) and count >= sizes[section] / 2
    }
    return max(fits, key=lambda section: (fits[section], len(section)), default=())


def leading_sections(paths: list[Path]) -> list[tuple[str, float]]:
    """With their shares, at the highest level at which the pages differ.

    >>> leading_sections([("Guide", "Loops")] * 3 + [("Guide", "Types")])
    [('Loops', 0.75), ('Types', 0.25)]
    """
    shares = {one: count / len(paths) for one, count in section_sizes(paths).items()}
    holder = max((one for one in shares if shares[one] >= _NEARLY_ALL), key=len, default=())
    below = [one for one in shares if one[:-1] == holder and shares[one] >= _LEAST_SHARE]
    if len(below) < 2 and holder:
        below = [holder]
    return [(one[-1], shares[one]) for one in sorted(below, key=lambda it: (-shares[it], it))]


def mixture(shares: Iterable[tuple[str, float]]) -> str:
    """
    >>> mixture([("Guide", 0.45), ("Reference", 0.3)])
    'Mixed: Guide 45%, Reference 30%'
    """
    leading = list(shares)
    for count, width in [(3, _ROOM), (2, _ROOM), (2, _ROOM_FOR_EACH_OF_TWO)]:
        parts = [f"{cut(name, width)} {share:.0%}" for name, share in leading[:count]]
        text = f"Mixed: {BETWEEN_PHRASES.join(parts)}"
        if len(text) <= _ROOM:
            break
    return text
