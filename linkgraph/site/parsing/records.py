"""What a worker sends back: the pages and links of one task, in a compact form."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial


class LinkKind(IntEnum):
    A = 0
    AREA = 1
    FRAME = 2
    IFRAME = 3
    REDIRECT = 4
    REFRESH = 5


def packed(texts: Iterable[str]) -> bytes:
    """Many texts in a fraction of a list's memory. No HTML parser leaves a NUL in one.

    >>> unpacked(packed(["a", "", "é"]) + packed([]) + packed([""]))
    ['a', '', 'é', '']
    """
    return "\0".join([*texts, ""]).encode(errors="replace")


def unpacked(data: bytes | bytearray) -> list[str]:
    return data.decode().split("\0")[:-1]


@dataclass
class Batch:
    """Documents and addresses are known by their numbers within the batch."""

    size: int
    """That of its task."""
    damage: str | None = None

    # An entry for each document.
    names: list[str] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    roles: "array[int]" = field(default_factory=partial(array, "b"))
    times: "array[float]" = field(default_factory=lambda: array("d"))
    link_counts: "array[int]" = field(default_factory=partial(array, "i"))

    # An entry for some documents.
    redirects: dict[int, int] = field(default_factory=dict)
    unreadable: dict[int, str] = field(default_factory=dict)
    anchors: dict[int, bytes] = field(default_factory=dict)

    # An entry for each link, in the order of the documents.
    links: "array[int]" = field(default_factory=partial(array, "i"))
    kinds: bytearray = field(default_factory=bytearray)
    fragments: "array[int]" = field(default_factory=partial(array, "i"))
    """If anchors are checked: its number among `fragment_texts`, or 0 if it needs no check."""

    addresses: bytes = b""
    fragment_texts: bytes = b""
