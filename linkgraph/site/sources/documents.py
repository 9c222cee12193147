"""What every source has in common: it is cut into tasks, and a task gives documents."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, Protocol, TypeAlias

from linkgraph.options import CrawlOptions
from linkgraph.site.sources.content import Unreadable

# A path for the worker to read, the bytes themselves, or why there are none.
Body: TypeAlias = str | bytes | Unreadable


class Role(IntEnum):
    PAGE = 0
    ASSET = 1
    ERROR = 2


class Revisit(NamedTuple):
    """A capture that was not stored, because an earlier one had the same content."""

    url: str
    time: float
    original: str
    original_time: float


class Document(NamedTuple):
    """A file, or a capture of a URL. Only a capture can be other than a page."""

    name: str
    body: Body
    is_xml: bool = False
    role: Role = Role.PAGE
    time: float = 0
    """Of several documents with one name, the latest counts."""
    status: int = 200
    charset: str | None = None
    location: str | None = None
    """Where HTTP redirected to."""
    revisit: Revisit | None = None
    cut_by: str | None = None
    """Why the capture holds only the start of the page, if it does."""
    first_segment: str | None = None
    """The id of its record, if others continue that."""


class Damaged(Exception):
    """The rest of a task cannot be read. The argument is the warning."""


class Task(Protocol):
    @property
    def size(self) -> int:
        """Its share of the source's `size`."""

    def documents(self, options: CrawlOptions) -> Iterable[Document]: ...
