"""What passes to and from a worker: the plan of a crawl, and a compact batch of pages and links."""

import marshal
import zlib
from array import array
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, partial
from typing import Any, NamedTuple

from linkgraph.options import CrawlOptions
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import Addressing, MarkdownAddressing
from linkgraph.site.sources.documents import Revisit


@dataclass(frozen=True)
class CrawlPlan:
    options: CrawlOptions
    addressing: Addressing
    detail: Detail
    sound_files: Container[str] = frozenset()
    """A relative link to one of these cannot be faulty, so its place need not be noted. That
    spares nine places in ten, and halves what an audit costs beyond a plain crawl.
    """
    sample: Container[str] = frozenset()
    """The pages that are asked where the site is served."""
    suspects: frozenset[str] | None = None
    """In a large folder, only the blocks with a link to one of these addresses are compared."""
    reads_menus: bool = True
    """False in a large folder whose sample shows no sign of sections."""

    @cached_property
    def is_markdown(self) -> bool:
        return isinstance(self.addressing, MarkdownAddressing)

    @cached_property
    def has_places(self) -> bool:
        return Detail.FAULTS in self.detail or self.has_every_place

    @cached_property
    def has_every_place(self) -> bool:
        return bool(self.detail & (Detail.EVERY_LINK | Detail.LINK_TEXTS))

    @cached_property
    def has_regions(self) -> bool:
        return Detail.REGIONS in self.detail


IS_MARKED, IN_A_PAGER, IN_NO_BLOCK = -1, -2, -3


class LinkKind(IntEnum):
    A = 0
    AREA = 1
    FRAME = 2
    IFRAME = 3
    REDIRECT = 4
    REFRESH = 5
    # No visitor follows these, so they are no edges.
    CANONICAL = 6
    ASSET = 7

    @property
    def is_followed(self) -> bool:
        return self < LinkKind.CANONICAL


KIND_WORDS = [kind.name.lower() for kind in LinkKind]


def packed(texts: Iterable[str]) -> bytes:
    """Many texts in a fraction of a list's memory. No HTML parser leaves a NUL in one.

    >>> unpacked(packed(["a", "", "é"]) + packed([]) + packed([""]))
    ['a', '', 'é', '']
    """
    return "\0".join([*texts, ""]).encode(errors="replace")


def unpacked(data: bytes | bytearray) -> list[str]:
    return data.decode().split("\0")[:-1]


@dataclass
class Places:
    """Where links stand and how they are written. The texts are `packed`."""

    rows: "array[int]" = field(default_factory=partial(array, "i"))
    """The links that have one. A link that cannot be faulty may have none."""
    positions: "array[int]" = field(default_factory=partial(array, "i"))
    """A line and a column for each."""
    hrefs: bytearray = field(default_factory=bytearray)
    texts: bytearray = field(default_factory=bytearray)
    rels: bytearray = field(default_factory=bytearray)
    """Empty unless every link is wanted."""

    def compressed(self) -> bytes:
        """A web archive's links all have a place, of which few are ever looked at."""
        columns = (self.rows.tobytes(), self.positions.tobytes(), self.hrefs, self.texts, self.rels)
        return zlib.compress(marshal.dumps(columns), 1)

    @classmethod
    def expanded(cls, data: bytes) -> "Places":
        rows, positions, *texts = marshal.loads(zlib.decompress(data))
        return cls(array("i", rows), array("i", positions), *texts)


@dataclass
class Blocks:
    of_links: "array[int]" = field(default_factory=partial(array, "i"))
    """For each link, its block's number, `IS_MARKED`, `IN_A_PAGER` or `IN_NO_BLOCK`."""
    documents: "array[int]" = field(default_factory=partial(array, "i"))
    signatures: "array[int]" = field(default_factory=partial(array, "I"))
    """Two for each block. Blocks that share either are the same."""


NO_ADDRESS = TOP = -1


class Entry(NamedTuple):
    """Of a menu or a breadcrumb."""

    label: str
    address: int
    """`NO_ADDRESS` for a heading."""
    parent: int
    """The place in its menu of the entry that it stands under, or `TOP`."""


class Menu(NamedTuple):
    entries: tuple[Entry, ...]
    marked: int
    """The address that an earlier menu of the page marks as current, or `NO_ADDRESS`."""
    documents: list[int]
    """Those that carry it."""


@dataclass
class Menus:
    menus: list[Menu] = field(default_factory=list)
    trails: dict[int, list[Entry]] = field(default_factory=dict)
    """The breadcrumb of each document that has one."""
    ups: dict[int, int] = field(default_factory=dict)
    """Likewise, the address of its link up."""
    marks: dict[int, int] = field(default_factory=dict)
    """And that of the last entry that its menus mark as current."""


class PageProse(NamedTuple):
    heading: str
    passages: list[str]
    """With marks round links and code, and a newline for each of the source's."""
    lines: list[int]
    """On which each passage starts."""
    fragments: list[str]
    """For each link of the passages."""

    def packed(self) -> bytes:
        return marshal.dumps(tuple(self))

    @classmethod
    def unpacked(cls, data: bytes) -> "PageProse":
        return cls(*marshal.loads(data))


class PackedProse(NamedTuple):
    text: bytes
    """A `PageProse`, packed."""
    links: "array[int]"
    """An address for each of its links. The merge makes it a target."""


class SampledPage(NamedTuple):
    """A page that is asked where the site is served. It answers in addresses."""

    name: str
    links: set[str]
    """Those that lead away from it."""
    canonical: str | None


@dataclass
class Batch:
    """Documents and addresses are known by their numbers within the batch."""

    size: int
    """That of its task."""
    warnings: list[str] = field(default_factory=list)
    revisits: list[Revisit] = field(default_factory=list)
    first_segments: list[str] = field(default_factory=list)
    """The ids of the records whose page goes on in others."""
    sample: list[SampledPage] = field(default_factory=list)

    # An entry for each document.
    names: list[str] = field(default_factory=list)
    roles: "array[int]" = field(default_factory=partial(array, "b"))
    times: "array[float]" = field(default_factory=lambda: array("d"))
    link_counts: "array[int]" = field(default_factory=partial(array, "i"))

    # An entry for some documents.
    redirects: dict[int, int] = field(default_factory=dict)
    own_fragments: set[int] = field(default_factory=set)
    """The redirects that name a fragment, and so do not pass their visitor's on."""
    canonicals: dict[int, int] = field(default_factory=dict)
    """Empty unless `Detail.FACTS` was asked for."""
    columns: dict[str, dict[int, Any]] = field(default_factory=dict)
    """Those of the table of pages that a worker can fill."""
    statuses: dict[int, int] = field(default_factory=dict)
    """HTTP's, of the errors."""
    anchors: dict[int, bytes] = field(default_factory=dict)
    routes: dict[int, list[str]] = field(default_factory=dict)
    """Of Markdown: the addresses that a generator may give each page."""
    prose: dict[int, PackedProse] = field(default_factory=dict)
    menus: Menus = field(default_factory=Menus)

    # An entry for each link, in the order of the documents. The last three are empty unless wanted.
    links: "array[int]" = field(default_factory=partial(array, "i"))
    kinds: bytearray = field(default_factory=bytearray)
    fragments: "array[int]" = field(default_factory=partial(array, "i"))
    """A number among `fragment_texts`, or 0 if there is nothing to check."""
    places: bytes = b""
    """`Places`, compressed."""
    blocks: Blocks = field(default_factory=Blocks)

    fragment_texts: bytes = b""
    _addresses: bytes = b""

    def store_addresses(self, addresses: Iterable[str], *, compress: bool) -> None:
        """A web archive's addresses would be half of all that is held until the merge."""
        self._addresses = zlib.compress(packed(addresses), 1 if compress else 0)

    def addresses(self) -> list[str]:
        return unpacked(zlib.decompress(self._addresses))
