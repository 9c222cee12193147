"""A cluster's name."""

from collections.abc import Iterable
from typing import NamedTuple

BETWEEN_PHRASES = ", "
"""Unlike "and", it suits every language."""
_ROOM_FOR_EXAMPLES = 44


class Name(NamedTuple):
    text: str
    listed: int = 0
    """How many members it lists, if it does nothing else."""


def as_many_as_fit(labels: Iterable[str]) -> list[str]:
    """The first, and those after it that leave the name short.

    >>> as_many_as_fit(["Valjean", "Javert", "a name that would take up all the room"])
    ['Valjean', 'Javert']
    """
    kept: list[str] = []
    for label in dict.fromkeys(labels):
        if kept and len(BETWEEN_PHRASES.join([*kept, label])) > _ROOM_FOR_EXAMPLES:
            break
        kept.append(label)
    return kept
