"""The records of WARC files: cutting files into slices, and reading the captures in a slice."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from fastwarc import stream_io
from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from linkgraph.files import GZIP_MAGIC
from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.documents import Damaged, Document, Role
from linkgraph.site.urls import WEB_SCHEMES, joined, normalised

_SLICE_RECORDS = 2000
_SLICE_BYTES = 32 << 20
_LONG_AGO = 1e11
_RECORD_END = b"\r\n\r\n"
_CAPTURES = (WarcRecordType.response, WarcRecordType.revisit, WarcRecordType.resource)
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_UNTELLING_TYPES = ("", "application/octet-stream", "unknown/unknown", "*/*")
_DECODERS = {
    "chunked": stream_io.ChunkedReader,
    "gzip": stream_io.GzipReader,
    "x-gzip": stream_io.GzipReader,
    "br": stream_io.BrotliReader,
    "zstd": stream_io.ZstdReader,
}


class Slice(NamedTuple):
    """The task of a web archive: whole records of one file."""

    path: str
    shown: str
    """The path as the user gave it."""
    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start

    def documents(self, options: CrawlOptions) -> Iterator[Document]:
        try:
            yield from _captures(self, options)
        except (OSError, ValueError) as error:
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

    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file, self._left = file, size

    def read(self, size: int = -1) -> bytes:
        data = self._file.read(self._left if size < 0 else min(size, self._left))
        self._left -= len(data)
        return data


class _Unpacked:
    """The plain bytes of a slice. fastwarc can unzip too, but takes a cut file for a whole one."""

    def __init__(self, file: io.BufferedReader, piece: Slice) -> None:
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
    with open(piece.path, "rb") as file:
        stream = _Unpacked(file, piece)
        for record in ArchiveIterator(stream, parse_http=False, stream_detect=False):
            if capture := _capture(record, options):
                yield capture
    if stream.damage or not stream.tail.endswith(b"\n"):
        raise ValueError(stream.damage or "it ends inside a record")


def _capture(record: WarcRecord, options: CrawlOptions) -> Document | None:
    megabytes = options.max_page_size
    url = joined("about:blank", (record.headers.get("WARC-Target-URI") or "").strip("<>")) or ""
    if record.record_type not in _CAPTURES or not url.startswith(WEB_SCHEMES):
        _finish(record, 0)
        return None
    url = normalised(url)
    if record.is_http:
        with suppress(OSError, ValueError):
            record.parse_http(auto_decode="none")
    http = record.http_headers if record.is_http_parsed else None
    status = (http.status_code if http else None) or 200
    declared = ((http or record.headers).get("Content-Type") or "").lower()
    media_type, _, parameters = declared.partition(";")
    media_type = media_type.strip()
    charset = parameters.partition("charset=")[2].partition(";")[0].strip("\"' ") or None
    location = http.get_bytes(b"Location") if http and 300 <= status < 400 else None

    body: bytes | content.Unreadable = b""
    is_html, stored = media_type in _HTML_TYPES, b""
    if status < 300 and (is_html or media_type in _UNTELLING_TYPES):
        stored = record.reader.read(min(record.content_length, content.byte_limit(megabytes) + 1))
        codings = [http.get(f"{layer}-Encoding") or "" for layer in ("Content", "Transfer") if http]
        body = _decoded(stored, ",".join(codings), megabytes)
        is_html = is_html or (isinstance(body, bytes) and content.starts_as_html(body))
    _finish(record, len(stored))
    try:
        time = record.record_date.timestamp()
    except (AttributeError, ValueError):
        time = 0.0
    # A revisit or a partial answer counts only if its URL has no real capture.
    if record.record_type == WarcRecordType.revisit or status in (206, 304):
        time -= _LONG_AGO
    role = Role.ERROR if status >= 400 else Role.ASSET
    if role == Role.ASSET and (location or is_html) and options.selects(url):
        role = Role.PAGE
    is_xml = media_type == "application/xhtml+xml"
    moved_to = location.decode(errors="replace") if location else None
    return Document(url, body, is_xml, role, time, charset, moved_to)


def _finish(record: WarcRecord, read: int) -> None:
    if read + record.consume() < record.content_length:
        raise ValueError("it ends inside a record")


def _decoded(body: bytes, codings: str, megabytes: int) -> bytes | content.Unreadable:
    """Undo the transfer and content encodings, the last one first."""
    most = content.byte_limit(megabytes) + 1
    for coding in reversed(codings.lower().replace(",", " ").split()):
        if len(body) >= most:
            break
        try:
            if coding == "deflate":  # Servers send it with zlib's header or without.
                body = zlib.decompressobj(15 if body[:1] == b"\x78" else -15).decompress(body, most)
            elif coding in _DECODERS:
                body = _read_at_most(_DECODERS[coding](io.BytesIO(body)), most)
        except (OSError, zlib.error) as error:
            # Some crawlers store the body decoded and leave the header as it was.
            if not body.lstrip().startswith(b"<") and coding != "chunked":
                return content.Unreadable(f"damaged {coding} data: {error}")
    return body


def _read_at_most(reader: stream_io.WarcReader, most: int) -> bytes:
    parts, size = [], 0
    while size < most and (part := reader.read(1 << 16)):
        parts.append(part)
        size += len(part)
    return b"".join(parts)
