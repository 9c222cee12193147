"""Cutting WARC files into slices, and reading the records of a slice."""

import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, islice
from typing import IO, BinaryIO, NamedTuple, TypeVar

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from linkgraph.files import GZIP_MAGIC
from linkgraph.options import CrawlOptions
from linkgraph.site.sources.archive import members_of
from linkgraph.site.sources.captures import (
    Exchange,
    capture,
    is_no_visit,
    revisited,
)
from linkgraph.site.sources.documents import Damaged, Document, Revisit
from linkgraph.site.sources.members import DAMAGE

_SLICE_RECORDS = 2000
_SLICE_BYTES = 32 << 20
_RECORD_END = b"\r\n\r\n"

Read = TypeVar("Read")


class Slice(NamedTuple):
    """The task of a web archive: whole records of one file."""

    path: str
    shown: str
    """The path as the user gave it."""
    start: int
    stop: int
    members: frozenset[str] = frozenset()
    """If the file is a zip or a tar, the WARC files in it to read, which are `stop` bytes."""
    revisits: Mapping[str, Sequence[Revisit]] | None = None
    """If given, the slice gives only the documents that these refer to, under their URLs."""

    @property
    def size(self) -> int:
        return self.stop - self.start

    def documents(self, options: CrawlOptions) -> Iterator[Document]:
        if self.revisits is None:
            return self.read(lambda records: captures(records, options))
        wanted = self.revisits
        return self.read(
            lambda records: chain.from_iterable(revisited(one, wanted, options) for one in records)
        )

    def read(self, reader: Callable[[Iterator[WarcRecord]], Iterable[Read]]) -> Iterator[Read]:
        damage = None
        try:
            for window in self._windows():
                try:
                    yield from reader(_records(_Unpacked(window)))
                except DAMAGE as error:  # The next member may well be whole.
                    damage = damage or error
        except DAMAGE as error:
            damage = error
        if damage:
            raise Damaged(f"{self.shown} is truncated or damaged ({damage}); kept what was read")

    def _windows(self) -> Iterator["_Window"]:
        with ExitStack() as stack:
            if not self.members:
                file = stack.enter_context(open(self.path, "rb"))
                file.seek(self.start)
                yield _Window(file, self.size)
                return
            wanted = (one for one in members_of(self.path, stack) if one.name in self.members)
            for member in islice(wanted, len(self.members)):
                packed = None if member.open is None else member.open()
                if packed:
                    yield _Window(packed, member.size)


def slices(path: str, shown: str) -> Iterator[Slice]:
    """Cut a file into tasks, which takes a pass over it."""
    start, size = 0, os.path.getsize(path)
    # Whatever stops this pass will stop the reader of the last slice too, which reports it.
    with open(path, "rb") as file, open(path, "rb") as probe, suppress(OSError, ValueError):
        records, last = 0, None
        for record in ArchiveIterator(file, parse_http=False):
            records += 1
            offset = record.stream_pos
            if records > _SLICE_RECORDS or offset - start > _SLICE_BYTES:
                exchange = Exchange.of(record)  # A request stays with its answer.
                if last and not exchange.pairs_with(last) and _starts_record(probe, offset):
                    yield Slice(path, shown, start, offset)
                    start, records = offset, 0
                last = exchange if records else None
    yield Slice(path, shown, start, size)


def _starts_record(file: BinaryIO, offset: int) -> bool:
    """False inside a file that was gzipped as a whole, not record by record."""
    file.seek(offset)
    head = file.read(512)
    with suppress(zlib.error):
        head = zlib.decompressobj(wbits=31).decompress(head, 8)
    return head.startswith(b"WARC/")


class _Window(io.RawIOBase):
    """A slice of a file, as a file."""

    def __init__(self, file: IO[bytes], size: int) -> None:
        self._start = file.read(min(len(GZIP_MAGIC), size))
        self._file, self._left = file, size - len(self._start)
        self.is_gzip = self._start == GZIP_MAGIC

    def read(self, size: int = -1) -> bytes:
        start, self._start = self._start, b""
        data = self._file.read(self._left if size < 0 else min(size - len(start), self._left))
        self._left -= len(data)
        return start + data


class _Unpacked:
    """The plain bytes of a slice. fastwarc can unzip too, but takes a cut file for a whole one."""

    def __init__(self, window: _Window) -> None:
        self._read = gzip.GzipFile(fileobj=window).read1 if window.is_gzip else window.read
        self._position = 0
        self.tail = _RECORD_END
        self.damage: str | None = None

    def read(self, size: int = -1) -> bytes:
        try:
            data = b"" if self.damage else self._read(size)
        except DAMAGE as error:
            data, self.damage = b"", str(error)
        self._position += len(data)
        self.tail = (self.tail + data[-4:])[-4:]
        return data

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = 0) -> int:
        raise io.UnsupportedOperation("seek")

    def close(self) -> None:
        pass


def _records(stream: _Unpacked) -> Iterator[WarcRecord]:
    yield from ArchiveIterator(stream, parse_http=False, stream_detect=False)
    if stream.damage or not stream.tail.endswith(b"\n"):
        raise ValueError(stream.damage or "it ends inside a record")


def captures(records: Iterator[WarcRecord], options: CrawlOptions) -> Iterator[Document]:
    """Some crawlers write a request before its answer and some after, so each answer waits."""
    waiting: tuple[Document, Exchange] | None = None
    no_visit = None
    try:
        for record in records:
            if record.record_type == WarcRecordType.request:
                no_visit = Exchange.of(record) if is_no_visit(record) else None
                if waiting and waiting[1].pairs_with(no_visit):
                    waiting = None
            elif document := capture(record, options):
                if waiting:
                    yield waiting[0]
                exchange = Exchange.of(record)
                waiting = None if exchange.pairs_with(no_visit) else (document, exchange)
    except DAMAGE:
        yield from waiting[:1] if waiting else ()
        raise
    yield from waiting[:1] if waiting else ()
