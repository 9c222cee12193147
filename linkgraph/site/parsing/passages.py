"""A page's running text, as passages in which a link could be made.

Menus, headings, code listings and what no visitor sees are left out. Marks are put into the tree,
whose text is then taken in one call: a walk over its nodes in Python takes four times as long.
"""

import marshal
import re
from typing import NamedTuple

import turbohtml
from turbohtml import Document, Text

from linkgraph.site.parsing.regions import LANDMARKS, MAIN

# No HTML parser leaves a NUL in a page's own text.
LINK_START, LINK_END, CODE_START, CODE_END, BLOCK_END = "\0<", "\0>", "\0[", "\0]", "\0|"
_LINE = "\0#"
_PASSAGE = re.compile(f"{_LINE}([0-9]+);")
_LETTER = re.compile(r"\w")

_HEADINGS = "h1, h2, h3, h4, h5, h6, th, dt[id], legend, [role=heading]"
_NOT_TEXT = (
    "head, title, script, style, template, noscript, noframes, iframe, object, svg, math, pre, "
    "xmp, textarea, select, button, label, [hidden], [aria-hidden=true]"
)
_LEFT_OUT = f"{LANDMARKS}, [role~=menu], [role~=menubar], {_HEADINGS}, {_NOT_TEXT}"
_CODE = "code, tt, kbd, samp"
_INLINE = (
    f"{_CODE}, a, span, font, em, strong, b, i, u, s, q, small, big, mark, var, abbr, acronym, "
    "cite, dfn, time, sub, sup, ins, bdi, nobr, wbr"
)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.S)
_ESCAPED_NEWLINE = re.compile(rb"&#(?:0*10|[xX]0*[aA]);")
_TAG_OVER_LINES = re.compile(rb"<[/a-zA-Z][^<>\n]*+\n[^<>]*+>")
_END_OF_A_TAG_ALONE = re.compile(rb"\n[^<>\n]*+>")
_EMPTY_XML_ELEMENT = re.compile(rb"<(?!br\b)([\w:-]++)([^<>]*)/>")


class PageText(NamedTuple):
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
    def unpacked(cls, data: bytes) -> "PageText":
        return cls(*marshal.loads(data))


def page_text(
    markup: bytes, encoding: str | None, within: str | None, *, is_xml: bool
) -> tuple[PageText, list[str]]:
    """With the href of each link. Turbohtml reads the text, whichever parser read the links."""
    if is_xml:  # HTML would take all that follows a <script/> for the script.
        markup = _EMPTY_XML_ELEMENT.sub(rb"<\1\2></\1>", markup)
    document = turbohtml.parse(
        _with_tags_on_one_line(markup),
        encoding=encoding,
        detect_encoding=True,
        source_locations=True,
        allow_declarative_shadow_roots=False,
    )
    heading = _heading(document)
    if within is not None:
        document.prune(within)
    _mark_blocks(document)
    hrefs = _mark_links_and_code(document)

    start, *pieces = _PASSAGE.split(document.text)
    passages, lines = [], []
    for line, passage in zip(["1", *pieces[::2]], [start, *pieces[1::2]], strict=True):
        if _LETTER.search(passage) or LINK_START in passage:
            passages.append(passage)
            lines.append(int(line))
    fragments = [href.partition("#")[2].strip() for href in hrefs]
    return PageText(heading, passages, lines, fragments), hrefs


def _heading(document: Document) -> str:
    headings = list(document.iter_elements(["h1"]))
    in_main = [heading for heading in headings if heading.closest(MAIN) is not None]
    return " ".join((in_main or headings)[0].text.split()) if headings else ""


def _with_tags_on_one_line(markup: bytes) -> bytes:
    """So that the text has a newline for each of the source's, and no other."""
    markup = _COMMENT.sub(_with_newlines_after, _ESCAPED_NEWLINE.sub(b" ", markup))
    if _END_OF_A_TAG_ALONE.search(markup):  # Ten times as quick as the search for such tags.
        return _TAG_OVER_LINES.sub(_with_newlines_after, markup)
    return markup


def _with_newlines_after(tag: re.Match[bytes]) -> bytes:
    return tag[0].replace(b"\r", b"").replace(b"\n", b" ") + b"\n" * tag[0].count(b"\n")


def _mark_blocks(document: Document) -> None:
    """Each starts a passage, and so does the end of what is left out."""
    document.strip_tags(f"a[href] :not({_CODE})")  # A link round a card stays in one passage.
    for element in document.select(_LEFT_OUT):
        location = element.source_location
        if location is None:
            element.extract()
        elif location.end_tag is None:
            element.replace_with(_start_of_a_passage(location.start_tag.end_line))
        else:
            element.replace_with(_start_of_a_passage(location.end_tag.end_line))
    for element in document.select(f":not({_INLINE})"):
        if line := element.source_line:
            element.insert(0, _start_of_a_passage(line))
        element.append(Text(BLOCK_END))


def _start_of_a_passage(line: int) -> Text:
    return Text(f"{_LINE}{line};")


def _mark_links_and_code(document: Document) -> list[str]:
    """A link in code has code's marks inside it too, so that its text can be read alone."""
    for element in document.select(f"{_CODE}, :is({_CODE}) a[href]"):
        element.insert(0, Text(CODE_START))
        element.append(Text(CODE_END))
    links = document.select("a[href]")
    for element in links:
        element.insert(0, Text(LINK_START))
        element.append(Text(LINK_END))
    return [element.attr("href") or "" for element in links]
