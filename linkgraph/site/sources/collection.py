"""What a folder and an archive of one have in common: a listing, and tasks for the workers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from linkgraph.messages import log
from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.documents import Body, Document, Task
from linkgraph.site.sources.ignoring import GitIgnore
from linkgraph.site.sources.listing import Listing

_XHTML_SUFFIXES = (".xhtml", ".xhtml.gz")
_SHARES_PER_WORKER = 4
_FEWEST_PAGES, _MOST_PAGES = 4, 1000
_MOST_BYTES = 4 << 20


class FileTask(NamedTuple):
    pages: list[tuple[str, Body]]
    """Plain pairs, which are pickled several times as fast as documents."""

    @property
    def size(self) -> int:
        return len(self.pages)

    def documents(self, options: CrawlOptions) -> Iterator[Document]:
        for name, body in self.pages:
            yield Document(name, body, is_xml=name.lower().endswith(_XHTML_SUFFIXES))


def file_tasks(pages: Iterable[tuple[str, Body]], count: int, workers: int) -> Iterator[FileTask]:
    """Share out `count` pages, each given as its name and its body."""
    left, wanted = count, _task_size(count, workers)
    taken: list[tuple[str, Body]] = []
    bytes_held = 0
    for name, body in pages:
        taken.append((name, body))
        if isinstance(body, bytes):
            bytes_held += len(body)
        if len(taken) == wanted or bytes_held > _MOST_BYTES:
            yield FileTask(taken)
            left -= len(taken)
            wanted = _task_size(left, workers)
            taken, bytes_held = [], 0
    if taken:
        yield FileTask(taken)


def _task_size(pages_left: int, workers: int) -> int:
    """A large task repeats few addresses, but the last must be small for all to end together.

    >>> [_task_size(pages_left, workers=2) for pages_left in (30_000, 4000, 20)]
    [1000, 500, 4]
    """
    share = pages_left // (workers * _SHARES_PER_WORKER)
    return min(max(share, _FEWEST_PAGES), _MOST_PAGES)


_FEW_PAGES = 100
_MEGABYTES_OF_A_SIDE_FILE = 50  # The limit that the sitemap protocol sets.


class Collection(ABC):
    listing: Listing
    path: str
    """As the user gave it."""
    name: str
    """That of the folder itself, which for a mirror is its host. A checkout has none."""
    shared_paths: Sequence[str] = ()
    """The paths that the workers read for themselves."""
    is_markdown = False
    ignore: GitIgnore | None = None

    def is_ignored(self, name: str) -> bool:
        """Whether it would be left out of the listing, as what a build makes is."""
        return self.ignore is not None and self.ignore(name)

    @property
    def size(self) -> int:
        return len(self.listing.pages)

    @property
    def is_small(self) -> bool:
        return self.size < _FEW_PAGES

    def tasks(self, workers: int) -> Iterator[Task]:
        return file_tasks(self.bodies(), self.size, workers)

    @abstractmethod
    def bodies(self) -> Iterator[tuple[str, Body]]:
        """Each page's name, with its body."""

    @abstractmethod
    def read(self, name: str, most: int) -> bytes:
        """The start of any file of the listing. Raises `Unreadable`."""

    def side_file(self, name: str) -> bytes | None:
        """A file such as a sitemap, unpacked; None if there is none, or after a warning."""
        if name not in self.listing.files:
            return None
        limit = content.byte_limit(_MEGABYTES_OF_A_SIDE_FILE)
        try:
            data = content.unzipped(self.read(name, limit + 1), limit)
        except content.Unreadable as reason:
            log.warning("skipped %s: %s", name, reason)
            return None
        if len(data) > limit:
            log.warning(
                "skipped %s: larger than the limit of %d MB; split it",
                name,
                _MEGABYTES_OF_A_SIDE_FILE,
            )
            return None
        return data

    def side_text(self, name: str) -> str | None:
        data = self.side_file(name)
        if not data:
            return None

        from bs4 import UnicodeDammit

        return UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or ""
