"""From the events of pulldown-cmark to HTML, in which each link has its place in the file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import pyromark

from linkgraph.site.parsing.markdown import dialects
from linkgraph.site.parsing.markdown.raw_html import RawHtml
from linkgraph.site.parsing.markdown.slugs import Anchors
from linkgraph.site.parsing.parsers import AS_WRITTEN, POSITION_MARK
from linkgraph.site.sources.listing import decoded

if TYPE_CHECKING:
    from pyromark.event import LinkDef, Range


_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_WIKILINKS
)
_STARTS = {"Paragraph": "<p>", "Item": "<p>", "TableCell": "<p>", "TableHead": "<div role=heading>"}
_ENDS = {"Paragraph": "</p>", "Item": "</p>", "TableHead": "</div>"}
_REFERENCES = ("Reference", "Collapsed", "Shortcut")
_BARE_URL = re.compile(r"(https?://\w(?:[^\s<>()\"]|\([^\s<>()]*\))*(?<![.,:;!?'*_~]))")
# Text with none of these has no id, includes no file and holds no address.
_TELLING = re.compile("[{^=/<]")
# Most links are such. As none can be faulty, an audit needs neither their text nor their place.
_SOUND = re.compile(r"https?://[a-z0-9.-]+\.[a-z]+(?:/[\w/.,:;=?&%+@~!()-]*)?")
_LABEL_ALONE = re.compile(rb"\[[^\n\]]*\]:[ \t]*\n[ \t>]*")
_CLOSING_FENCE = re.compile(rb"\n[ \t>]*+(?:```|~~~)[`~]*+\s*+\Z")
# Obsidian embeds a note as it does a picture.
_FILE = re.compile(r"\.(?!md\b)[a-z][a-z0-9]{1,5}(?:#|$)", re.I)
_NO_NOTE = re.compile(r"[#/]|\w+:")
_END_OF_AN_IMAGE = '">'


class Renderer:
    def __init__(self, text: str, name: str, *, with_text: bool) -> None:
        self.anchors = Anchors()
        self.first_heading: str | None = None
        self.is_all_seen = not dialects.documents_a_module(text)
        self.fault: str | None = None
        self._text = dialects.as_commonmark(text, name)
        self._source = self._text.encode(errors="replace")
        self._positions = _Positions(self._source, text)
        self._with_text = self._takes_text = with_text
        self._raw = RawHtml(self._positions.mark)
        self._html: list[str] = []
        self._line = 1
        self._heading: list[str] | None = None
        self._open_links: list[str] = []
        """What ends each. An image's text is its ``alt``."""

    def run(self) -> str:
        events: Any = _PARSER.events_with_range(self._text, merge_text=True)
        for event, span in events:
            if "Text" in event:
                if self._takes_text or _TELLING.search(event["Text"]):
                    self._add_text(event["Text"], span["start"])
            elif "End" in event:
                if self._takes_text:
                    self._end(event["End"])
            elif "Start" in event:
                tag = event["Start"]
                if self._with_text or tag == "HtmlBlock" or not isinstance(tag, str):
                    self._start(tag, span, events)
            elif "Code" in event:
                if self._takes_text:
                    self._add_words(event["Code"], span["start"], "code")
            elif "InlineHtml" in event:
                self._add_raw(span, is_a_block=False)
            elif "InlineMath" in event:  # Two dollar signs may have HTML between them.
                self.anchors.update(dialects.ids_in(event["InlineMath"]))
                self._add_words(event["InlineMath"], span["start"], "code")
            elif self._takes_text and isinstance(event, str):
                self._add_words(" ", span["start"])
        if self._raw.unclosed is not None:
            self._note_unclosed("tag or comment", self._raw.unclosed)
        return "".join(self._html)

    def _add(self, html: str, offset: int) -> None:
        if self._with_text:
            lines_missing = max(self._positions.line(offset) - self._line, 0)
            html = "\n" * lines_missing + html
            self._line += html.count("\n")
        self._html.append(html)

    def _start(self, tag: Any, span: Range, events: Iterator[tuple[Any, Range]]) -> None:
        if tag == "HtmlBlock":
            _skip_block(events)
            self._add_raw(span, is_a_block=True)
        elif isinstance(tag, str):
            if tag in _STARTS:
                self._add(_STARTS[tag], span["start"])
        elif "CodeBlock" in tag:
            _skip_block(events)
            self._check_code(tag["CodeBlock"], span)
        elif "Heading" in tag:
            self._heading, self._takes_text = [], True
            if self._with_text:
                self._add(f"<{tag['Heading']['level']}>", span["start"])
        elif "Link" in tag and not self._takes_text and _SOUND.fullmatch(tag["Link"]["dest_url"]):
            self._html.append(f'<a href="{tag["Link"]["dest_url"].replace("&", "&amp;")}"></a>')
        elif link := tag.get("Link") or tag.get("Image"):
            self._start_link(link, span, is_image="Image" in tag)
        elif label := tag.get("FootnoteDefinition"):
            self.anchors.update([f"fn:{label}", f"fnref:{label}", f"fn-{label}"])

    def _end(self, tag: Any) -> None:
        if tag == "Link" or tag == "Image":
            self._html.append(self._open_links.pop())
        elif self._heading is not None and "Heading" in tag:
            heading = dialects.as_written("".join(self._heading))
            self._heading = None
            self._end_heading(heading)
            if self._with_text:
                self._html.append(f"</{tag['Heading']}>")
        elif self._with_text and isinstance(tag, str):
            self._html.append(_ENDS.get(tag, ""))
        self._takes_text = self._with_text or bool(self._open_links) or self._heading is not None

    def _end_heading(self, heading: str) -> None:
        words = dialects.without_attributes(heading)
        if self.first_heading is None:
            self.first_heading = words
        if "#" in heading.strip()[len(words) :]:  # It has an id of its own.
            self.anchors.add_own(set(dialects.ids_in(heading)))
        elif "{{" in words:  # A macro writes it.
            self.is_all_seen = False
        else:
            self.anchors.add_heading(words)

    def _add_text(self, text: str, offset: int) -> None:
        if _TELLING.search(text):
            self.anchors.update(dialects.ids_in(text))
            self.is_all_seen &= not dialects.includes_text(text)
        if "://" not in text or self._open_links:
            self._add_words(text, offset)
            return
        # The odd pieces are bare addresses, which most generators make links.
        for number, piece in enumerate(_BARE_URL.split(text)):
            if number % 2:
                offset = max(self._source.find(piece.encode(), offset), offset)
                self._open_link("a", piece, piece, offset, offset)
            self._add_words(piece, offset)
            if number % 2:
                self._end("Link")

    def _add_words(self, text: str, offset: int, tag: str = "") -> None:
        if self._heading is not None and _END_OF_AN_IMAGE not in self._open_links:
            self._heading.append(text)
        if self._with_text or self._open_links:
            html = escape(dialects.as_written(text))
            is_marked = tag and _END_OF_AN_IMAGE not in self._open_links
            self._add(f"<{tag}>{html}</{tag}>" if is_marked else html, offset)

    def _add_raw(self, span: Range, *, is_a_block: bool) -> None:
        start, end = span["start"], span["end"]
        html = self._source[start:end].decode(errors="replace")
        is_a_macro = self._heading == [] and html.startswith("<!--")  # It writes the heading.
        if is_a_macro or dialects.includes_text(html):
            self.is_all_seen = False
        if _END_OF_AN_IMAGE not in self._open_links:
            self._add(self._raw.mended(self._source, start, end, is_a_block=is_a_block), start)

    def _check_code(self, kind: Any, span: Range) -> None:
        if kind == "Indented":
            return
        if dialects.includes_text(kind["Fenced"]):
            self.is_all_seen = False
        is_last = span["end"] >= len(self._source) - 1
        if is_last and not _CLOSING_FENCE.search(self._source, span["start"]):
            self._note_unclosed("code fence", span["start"])

    def _note_unclosed(self, what: str, offset: int) -> None:
        line = self._positions.line(offset)
        self.fault = f"line {line}: this {what} hides the rest of the file; close it"
        self.is_all_seen = False

    def _start_link(self, link: dict[str, Any], span: Range, *, is_image: bool) -> None:
        start = offset = span["start"]
        kind, written = link["link_type"], dialects.as_written(link["dest_url"])
        is_wikilink, defined = not isinstance(kind, str), None
        if is_wikilink:
            written = written.removesuffix("\\").strip()  # In a table, its bar is escaped.
            is_image = is_image and _FILE.search(written) is not None
            if definition := self._definitions.get(_label(written)):
                if _NO_NOTE.match(definition["dest"]):  # A citation in two brackets.
                    written, is_wikilink = definition["dest"], False
                else:  # Foam writes down where each leads.
                    defined = decoded(definition["dest"])
        elif kind in _REFERENCES and (definition := self._definitions.get(_label(link["id"]))):
            offset = definition["span"]["start"]
            if label := _LABEL_ALONE.match(self._source, offset):
                offset = label.end()
        elif kind == "Email":
            written = f"mailto:{written}"
        elif b"\n" in self._source[start : span["end"]]:  # The line to edit has the destination.
            offset = max(self._source.rfind(b"](", start, span["end"]) + len("]("), start)
        href = dialects.href_of(defined or written, is_wikilink=is_wikilink)
        written = f"[[{written}]]" if is_wikilink else written
        self._open_link("img" if is_image else "a", href, written, start, offset)

    def _open_link(self, tag: str, href: str | None, written: str, start: int, place: int) -> None:
        self._takes_text = True
        if _END_OF_AN_IMAGE in self._open_links or (href is None and tag == "a"):
            self._open_links.append("")
            return
        marks = f"{POSITION_MARK}={self._positions.mark(place)}"
        if href != written:
            marks += f' {AS_WRITTEN}="{escape(written)}"'
        if tag == "a":
            self._add(f'<a {marks} href="{escape(href or "")}">', start)
        else:
            self._add(f'<img {marks} src="{escape(href or "")}" alt="', start)
        self._open_links.append("</a>" if tag == "a" else _END_OF_AN_IMAGE)

    @cached_property
    def _definitions(self) -> dict[str, LinkDef]:
        found = _PARSER.reference_definitions(self._text)
        return {_label(label): definition for label, definition in found.items()}


def _label(text: str) -> str:
    return " ".join(text.casefold().split())


def _skip_block(events: Iterator[tuple[Any, Range]]) -> None:
    for event, _ in events:
        if "End" in event:
            return


class _Positions:
    """From an offset in what the parser was given to a place in the file."""

    def __init__(self, source: bytes, written: str) -> None:
        self._source = source
        self._written_lines = written.split("\n")
        self._offset, self._line = 0, 1

    def line(self, offset: int) -> int:
        self._line += self._source.count(b"\n", self._offset, offset)
        self._line -= self._source.count(b"\n", offset, self._offset)
        self._offset = offset
        return self._line

    def mark(self, offset: int) -> str:
        line, end = self.line(offset), self._source.find(b"\n", offset)
        rest = self._source[offset : None if end < 0 else end].decode(errors="replace")
        column = len(self._written_lines[line - 1]) - len(rest) + rest.count(dialects.UNSEEN)
        return f"{line}:{max(column, 0)}"
