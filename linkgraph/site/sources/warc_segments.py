"""Putting together the pages that a WARC stores in segments, perhaps in several files."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from fastwarc.warc import ArchiveIterator, WarcRecord

from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.captures import SEGMENT_NUMBER
from linkgraph.site.sources.documents import Damaged, Document
from linkgraph.site.sources.warc_records import Slice, captures


class _Segment(NamedTuple):
    fields: dict[str, str]
    block: bytes
    is_last: bool


class Rejoining(NamedTuple):
    """A task that reads its slices until each of the pages is whole."""

    slices: list[Slice]
    first_segments: list[str]
    size: int = 0

    def documents(self, options: CrawlOptions) -> Iterator[Document]:
        most = content.byte_limit(options.max_page_size) + 1
        pages: dict[str, dict[int, _Segment]] = {origin: {} for origin in self.first_segments}

        def completed(records: Iterator[WarcRecord]) -> Iterator[Document]:
            for record in records:
                fields = record.headers
                origin = fields.get("WARC-Segment-Origin-ID") or record.record_id or ""
                number = fields.get(SEGMENT_NUMBER) or ""
                if origin not in pages or not number.isdecimal():
                    continue
                found, is_last = pages[origin], "WARC-Segment-Total-Length" in fields
                found[int(number)] = _Segment(
                    dict(fields.items()), record.reader.read(most), is_last
                )
                numbers = range(1, len(found) + 1)
                if found.keys() == set(numbers) and found[len(found)].is_last:
                    yield from captures(_as_one([found[one] for one in numbers]), options)
                    del pages[origin]

        for piece in self.slices:
            with suppress(Damaged):  # That was reported when it was first read.
                yield from piece.read(completed) if pages else ()


def _as_one(segments: list[_Segment]) -> Iterator[WarcRecord]:
    block = b"".join(segment.block for segment in segments)
    outdated = (SEGMENT_NUMBER.lower(), "content-length")
    fields = [f"{k}: {v}" for k, v in segments[0].fields.items() if k.lower() not in outdated]
    head = "\r\n".join(["WARC/1.1", *fields, f"Content-Length: {len(block)}", "", ""])
    return iter(ArchiveIterator(io.BytesIO(head.encode() + block + b"\r\n\r\n"), parse_http=False))
