"""What every source has in common: it is cut into tasks, and a task gives documents."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple, Protocol

from linkgraph.options import CrawlOptions
from linkgraph.site.sources.content import Unreadable

_TASKS_PER_WORKER = 12
_MAX_TASK_PAGES = 400
_MAX_TASK_BYTES = 4 << 20


class Role(IntEnum):
    PAGE = 0
    ASSET = 1
    ERROR = 2


class Revisit(NamedTuple):
    """A capture that was not stored, because another URL had given the same content."""

    url: str
    time: float
    original: str
    original_time: float


class Document(NamedTuple):
    """A file, or a capture of a URL. Only a capture can be other than a page."""

    name: str
    body: str | bytes | Unreadable
    """A path for the worker to read, the bytes themselves, or why there are none."""
    is_xml: bool = False
    role: Role = Role.PAGE
    time: float = 0
    """Of several documents with one name, the latest counts."""
    status: int = 200
    charset: str | None = None
    location: str | None = None
    """Where HTTP redirected to."""
    revisit: Revisit | None = None


class Damaged(Exception):
    """The rest of a task cannot be read. The argument is the warning."""


class Task(Protocol):
    @property
    def size(self) -> int:
        """Its share of the source's `size`."""

    def documents(self, options: CrawlOptions) -> Iterable[Document]: ...


class Files(NamedTuple):
    """The task of a folder or an archive."""

    pages: list[Document]

    @property
    def size(self) -> int:
        return len(self.pages)

    def documents(self, options: CrawlOptions) -> Iterable[Document]:
        return self.pages


def file_tasks(
    pages: Iterable[tuple[str, str | bytes | Unreadable]], count: int, workers: int
) -> Iterator[Files]:
    """Share out `count` pages, each given as its name and its body."""
    most = min(count // (workers * _TASKS_PER_WORKER) + 1, _MAX_TASK_PAGES)
    documents, held = [], 0
    for name, body in pages:
        documents.append(Document(name, body, name.lower().endswith((".xhtml", ".xhtml.gz"))))
        if isinstance(body, bytes):
            held += len(body)
        if len(documents) == most or held > _MAX_TASK_BYTES:
            yield Files(documents)
            documents, held = [], 0
    if documents:
        yield Files(documents)
