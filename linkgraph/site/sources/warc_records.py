"""Cutting WARC files into slices, and reading the records of a slice."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, NamedTuple, cast

from fastwarc.warc import ArchiveIterator

from linkgraph.files import GZIP_MAGIC
from linkgraph.options import CrawlOptions
from linkgraph.site.sources.captures import capture, revisited
from linkgraph.site.sources.documents import Damaged, Document, Revisit

_SLICE_RECORDS = 2000
_SLICE_BYTES = 32 << 20
_RECORD_END = b"\r\n\r\n"


class Slice(NamedTuple):
    """The task of a web archive: whole records of one file."""

    path: str
    shown: str
    """The path as the user gave it."""
    start: int
    stop: int
    member: str | None = None
    """The name of the WARC file, if `path` is a WACZ package. It is read whole."""
    revisits: Mapping[str, Sequence[Revisit]] | None = None
    """If given, the slice gives only the documents that these refer to, under their URLs."""

    @property
    def size(self) -> int:
        return self.stop - self.start

    def documents(self, options: CrawlOptions) -> Iterator[Document]:
        try:
            yield from _captures(self, options)
        except (OSError, ValueError, RuntimeError, zipfile.BadZipFile) as error:
            raise Damaged(
                f"{self.shown} is truncated or damaged ({error}); kept what was read"
            ) from error


def slices(path: str, shown: str, *, whole: bool) -> Iterator[Slice]:
    """Cut a file into tasks. That takes a pass over it, so where files are many they stay whole."""
    start, size = 0, os.path.getsize(path)
    # Whatever stops this pass will stop the reader of the last slice too, which reports it.
    with open(path, "rb") as file, open(path, "rb") as probe, suppress(OSError, ValueError):
        records = 0
        for record in () if whole else ArchiveIterator(file, parse_http=False):
            records, offset = records + 1, record.stream_pos
            is_due = records > _SLICE_RECORDS or offset - start > _SLICE_BYTES
            if is_due and offset > start and _starts_record(probe, offset):
                yield Slice(path, shown, start, offset)
                start, records = offset, 0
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

    def __init__(self, file: io.BufferedIOBase, size: int) -> None:
        self._file, self._left = file, size

    def read(self, size: int = -1) -> bytes:
        data = self._file.read(self._left if size < 0 else min(size, self._left))
        self._left -= len(data)
        return data


class _Unpacked:
    """The plain bytes of a slice. fastwarc can unzip too, but takes a cut file for a whole one."""

    def __init__(self, file: io.BufferedReader | zipfile.ZipExtFile, piece: Slice) -> None:
        file.seek(piece.start)
        window = _Window(file, piece.stop - piece.start)
        is_gzip = file.peek(2).startswith(GZIP_MAGIC)
        self._read = gzip.GzipFile(fileobj=window).read1 if is_gzip else window.read
        self._position = 0
        self.tail = _RECORD_END
        self.damage: str | None = None

    def read(self, size: int = -1) -> bytes:
        try:
            data = b"" if self.damage else self._read(size)
        except (OSError, EOFError, zlib.error) as error:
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


def _captures(piece: Slice, options: CrawlOptions) -> Iterator[Document]:
    with ExitStack() as stack:
        stream = _Unpacked(_opened(piece, stack), piece)
        for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
            if piece.revisits is not None:
                yield from revisited(record, piece.revisits, options)
            elif document := capture(record, options):
                yield document
    if stream.damage or not stream.tail.endswith(b"\n"):
        raise ValueError(stream.damage or "it ends inside a record")


def _opened(piece: Slice, stack: ExitStack) -> io.BufferedReader | zipfile.ZipExtFile:
    if piece.member is None:
        return stack.enter_context(open(piece.path, "rb"))
    package = stack.enter_context(zipfile.ZipFile(piece.path))
    return cast(zipfile.ZipExtFile, stack.enter_context(package.open(piece.member)))
