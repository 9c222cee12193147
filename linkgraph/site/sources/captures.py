"""From a WARC record, and the HTTP response in it, to a document."""

import io
import re
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from fastwarc import stream_io
from fastwarc.warc import WarcRecord, WarcRecordType

from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.documents import Document, Revisit, Role
from linkgraph.site.urls import WEB_SCHEMES, joined, normalised

_CAPTURES = (WarcRecordType.response, WarcRecordType.revisit, WarcRecordType.resource)
SEGMENT_NUMBER = "WARC-Segment-Number"
_XHTML_TYPE = "application/xhtml+xml"
_HTML_TYPES = ("text/html", _XHTML_TYPE)
_UNTELLING_TYPES = ("", "application/octet-stream", "unknown/unknown", "*/*")
# Partial content, not modified, and a method such as HEAD that was not allowed.
_STATUSES_OF_NO_VERDICT = (206, 304, 405)
# A stand-in is moved this far back, and a part of a page half as far, so that whole ones win.
_LONG_AGO = 1e11


class Head(NamedTuple):
    status: int
    fields: dict[str, str]
    """By their names in lower case."""
    body_start: bytes = b""
    """What was read past the head."""


class _Block:
    """The content of a record. fastwarc takes one that was cut short for a whole one."""

    def __init__(self, record: WarcRecord) -> None:
        self._record, self._left = record, record.content_length

    def read(self, most: int) -> bytes:
        data: bytes = self._record.reader.read(min(most, self._left)) if self._left else b""
        self._left -= len(data)
        return data

    def skip_the_rest(self) -> int:
        if self._record.consume() < self._left:
            raise ValueError("it ends inside a record")
        return self._left


def capture(record: WarcRecord, options: CrawlOptions) -> Document | None:
    """None for a record that is no answer from the web."""
    block, url = _Block(record), _url(record, "WARC-Target-URI")
    if record.record_type not in _CAPTURES or url is None:
        block.skip_the_rest()
        return None
    if (record.headers.get("Content-Type") or "").lower().startswith("application/http"):
        head = read_head(block.read)
    else:
        head = Head(200, {"content-type": record.headers.get("Content-Type") or ""})
    media_type, charset = _type_and_charset(head.fields.get("content-type", ""))
    location = head.fields.get("location") if 300 <= head.status < 400 else None

    body: bytes | content.Unreadable = b""
    is_html, stored = media_type in _HTML_TYPES, head.body_start
    if head.status < 300 and (is_html or media_type in _UNTELLING_TYPES):
        stored += block.read(content.byte_limit(options.max_page_size) + 1)
        body = decoded_body(stored, head, options.max_page_size)
        is_html = is_html or (isinstance(body, bytes) and content.starts_as_html(body))
    skipped = block.skip_the_rest()
    has_body = bool(stored) or skipped > 0

    if head.status >= 400:
        role = Role.ERROR
    elif (location or is_html) and options.selects(url):
        role = Role.PAGE
    else:
        role = Role.ASSET
    time, revisit = _time(record, "WARC-Date"), None
    is_a_segment = SEGMENT_NUMBER in record.headers
    cut_by = record.headers.get("WARC-Truncated") or ("a lost segment" if is_a_segment else None)
    if head.status in _STATUSES_OF_NO_VERDICT:
        time -= _LONG_AGO
    if head.status < 300 and record.record_type == WarcRecordType.revisit:
        original = _url(record, "WARC-Refers-To-Target-URI") or url
        revisit = Revisit(url, time, original, _time(record, "WARC-Refers-To-Date"))
        time, cut_by = time - _LONG_AGO, None
    elif head.status < 300 and not has_body and head.fields.get("content-length") != "0":
        time -= _LONG_AGO  # An answer to HEAD.
    elif cut_by and role == Role.PAGE and not location:
        time -= _LONG_AGO / 2
    is_xml = media_type == _XHTML_TYPE
    found = Document(url, body, is_xml, role, time, head.status, charset, location, revisit, cut_by)
    is_continued = is_a_segment and role == Role.PAGE
    return found._replace(first_segment=record.record_id) if is_continued else found


class Exchange(NamedTuple):
    """What ties a record to the request or the answer beside it."""

    own_id: str | None
    other_id: str | None

    @classmethod
    def of(cls, record: WarcRecord) -> "Exchange":
        return cls(record.record_id, record.headers.get("WARC-Concurrent-To"))

    def pairs_with(self, other: "Exchange | None") -> bool:
        return other is not None and bool({*self} & {*other} - {None})


def is_no_visit(request: WarcRecord) -> bool:
    """A link is followed with GET, so the answer to a POST is not the page at that URL."""
    block = _Block(request)
    method = block.read(len("OPTIONS ")).partition(b" ")[0]
    block.skip_the_rest()
    return method in (b"POST", b"PUT", b"PATCH", b"DELETE", b"OPTIONS")


def revisited(
    record: WarcRecord, revisits: Mapping[str, Sequence[Revisit]], options: CrawlOptions
) -> Iterator[Document]:
    """A capture once more for each other URL that gave the same content."""
    wanted = revisits.get(_url(record, "WARC-Target-URI") or "", ())
    if not wanted or record.record_type == WarcRecordType.revisit:
        return
    original = capture(record, options)
    if original is None or original.role != Role.PAGE or original.location:
        return
    for revisit in wanted:
        time = revisit.time
        if revisit.original_time not in (0, original.time) or original.cut_by:
            time += 1 - _LONG_AGO  # Another capture than the one meant: better than none.
        if options.selects(revisit.url):
            yield original._replace(name=revisit.url, time=time)


def _type_and_charset(content_type: str) -> tuple[str, str | None]:
    """
    >>> _type_and_charset('Text/HTML; charset="KOI8-R"'), _type_and_charset("image/png")
    (('text/html', 'koi8-r'), ('image/png', None))
    >>> _type_and_charset("TEXT/HTML, text/html")  # A proxy has joined two headers.
    ('text/html', None)
    """
    media_type, _, parameters = content_type.lower().partition(";")
    charset = re.split("[;,]", parameters.partition("charset=")[2])[0]
    return media_type.rpartition(",")[2].strip(), charset.strip("\"' ") or None


def _url(record: WarcRecord, field: str) -> str | None:
    url = joined("about:blank", (record.headers.get(field) or "").strip("<>"))
    return normalised(url) if url and url.startswith(WEB_SCHEMES) else None


def _time(record: WarcRecord, field: str) -> float:
    try:
        return datetime.fromisoformat(record.headers.get(field) or "").timestamp()
    except (ValueError, OverflowError):
        return 0


_FIRST_READ = 1 << 12
_LONGEST_HEAD = 16 << 20
_HEAD_END = re.compile(rb"\n\r?\n")
_STATUS = re.compile(r"\s*HTTP/\S+\s+(\d{3})\b")
_DECODERS = {
    "chunked": stream_io.ChunkedReader,
    "gzip": stream_io.GzipReader,
    "x-gzip": stream_io.GzipReader,
    "br": stream_io.BrotliReader,
    "zstd": stream_io.ZstdReader,
}


def read_head(read: Callable[[int], bytes]) -> Head:
    """The head of the final answer. fastwarc's parser stops at 32 KB, at a bare line feed, and
    at an interim answer such as 103.

    >>> read_head(io.BytesIO(b"HTTP/1.1 103 \\n\\nHTTP/1.1 404 No\\nETag: x\\n\\n<p>").read)
    Head(status=404, fields={'etag': 'x'}, body_start=b'<p>')
    """
    data, start = read(_FIRST_READ), 0
    while True:
        end = _HEAD_END.search(data, start)
        is_head_unfinished = end is None and len(data) < _LONGEST_HEAD
        more = read(len(data)) if is_head_unfinished else b""
        if more:
            data += more
            continue
        stop = end.end() if end else len(data)
        first, *lines = data[start:stop].decode(errors="replace").replace("\0", "").split("\n")
        match = _STATUS.match(first)
        status = int(match[1]) if match else 200
        if not 100 <= status < 200 or end is None:
            break
        start = stop
    fields: dict[str, str] = {}
    for line in lines:
        name, colon, value = line.partition(":")
        if colon:
            fields.setdefault(name.strip().lower(), value.strip())
    return Head(status, fields, data[stop:])


def decoded_body(body: bytes, head: Head, megabytes: int) -> bytes | content.Unreadable:
    """Undo the transfer and content encodings, the last one first."""
    most = content.byte_limit(megabytes) + 1
    codings = ",".join(
        head.fields.get(f"{layer}-encoding", "") for layer in ("content", "transfer")
    )
    for coding in reversed(codings.lower().replace(",", " ").split()):
        if len(body) >= most:
            break
        try:
            if coding == "deflate":  # Servers send it with zlib's header or without.
                has_header = body.startswith(b"\x78")
                window = zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS
                body = zlib.decompressobj(window).decompress(body, most)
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
