"""A page's running text, as passages in which a link could be made.

Navigation, headings, code listings, bibliographies and what no visitor sees are left out. Links and
code are marked in the tree and inline elements unwrapped, after which each text node is a passage.
So the parser's own code does the walk over the tree.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

import turbohtml
from turbohtml import Document, Element, Text

from linkgraph.site.parsing.records import PageProse
from linkgraph.site.parsing.regions import MAIN, MARKED_AS_NAVIGATION

# No HTML parser leaves a NUL in a page's own text.
LINK_START, LINK_END, CODE_START, CODE_END = "\0<", "\0>", "\0[", "\0]"
_LINE = "\0#"
_LINE_MARK = re.compile(f"{_LINE}([0-9]+);")
_LETTER_OR_LINK = re.compile(rf"\w|{LINK_START}")

_HEADINGS = "h1, h2, h3, h4, h5, h6, th, dt[id], legend, [role=heading]"
_NOT_TEXT = (
    "head, title, script, style, template, noscript, noframes, iframe, object, svg, math, pre, "
    "xmp, textarea, select, datalist, button, label, video, audio, canvas"
)
_HIDDEN = (
    '[hidden], [aria-hidden=true], [style]:is([style*="display:none"], [style*="display: none"], '
    '[style*="visibility:hidden"], [style*="visibility: hidden"])'
)
_BIBLIOGRAPHIES = (
    "[role~=doc-bibliography], [role~=doc-biblioentry], .bibliography, .biblioentry, .bibliomixed, "
    ".citation, .csl-entry, ol.references"
)
_TITLE_OF_A_BIBLIOGRAPHY = re.compile(
    r"[\W\d]*(?:bibliograph\w+|works cited|literatur\w*|r[eé]f[eé]renc\w+|参考文献)\W*",
    re.I,
)
_TITLES = "h1, h2, h3, h4, h5, h6, p.rubric"
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_LEFT_OUT = f"{MARKED_AS_NAVIGATION}, {_BIBLIOGRAPHIES}, {_HEADINGS}, {_NOT_TEXT}, {_HIDDEN}"
_CODE = ("code", "tt", "kbd", "samp")
_INLINE = (
    f"{', '.join(_CODE)}, a, span, font, em, strong, b, i, u, s, q, small, big, mark, var, abbr, "
    "acronym, cite, dfn, time, sub, sup, ins, bdi, nobr, wbr"
)
_SHORT_COMMENT = re.compile(rb"<!--[^<>\n]*-->")  # React puts these between a sentence's words.
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.S)
_ESCAPED_NEWLINE = re.compile(rb"&#(?:0*10|[xX]0*[aA]);")
_WITHIN_A_LINE = rb'(?:[^<>=\n]++|="[^"\n]*+"|=(?!"))*+'
_OVER_LINES = rb'(?:[^<>=]++|="[^"]{0,4000}+"|=)++'
_TAG_OVER_LINES = re.compile(rb"<[/a-zA-Z]" + _WITHIN_A_LINE + _OVER_LINES + rb">")
_END_OF_A_TAG_ALONE = re.compile(rb"\n[^<>\n]*+>")
_EMPTY_XML_ELEMENT = re.compile(rb"<(?!br\b)([\w:-]++)([^<>]*)/>")


def page_text(
    markup: bytes, encoding: str | None, within: str | None, *, is_xml: bool
) -> tuple[PageProse, list[str]]:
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
    _mark_lines(document)
    hrefs = _mark_links_and_code(document)
    document.strip_tags(_INLINE)
    if document.root is not None:
        document.root.normalize()

    passages, lines, line = [], [], 1
    for piece in document.strings:
        if not piece.isspace():
            start = _LINE_MARK.match(piece)
            if start:
                line = int(start[1])
            if _LINE in piece:
                piece = _LINE_MARK.sub("", piece)
            if _LETTER_OR_LINK.search(piece):
                passages.append(piece)
                lines.append(line)
        line += piece.count("\n")
    fragments = [href.partition("#")[2].strip() for href in hrefs]
    return PageProse(heading, passages, lines, fragments), hrefs


def _heading(document: Document) -> str:
    headings = list(document.iter_elements(["h1"]))
    if not headings:
        return ""
    in_main = [heading for heading in headings if heading.closest(MAIN) is not None]
    first = in_main[0] if in_main else headings[0]
    return " ".join(first.text.split())


def _with_tags_on_one_line(markup: bytes) -> bytes:
    """So that the text has a newline for each of the source's, and no other."""
    markup = _ESCAPED_NEWLINE.sub(b" ", markup)
    markup = _COMMENT.sub(_with_newlines_after, _SHORT_COMMENT.sub(b"", markup))
    if _END_OF_A_TAG_ALONE.search(markup):  # Much quicker than the search for such tags.
        return _TAG_OVER_LINES.sub(_with_newlines_after, markup)
    return markup


def _with_newlines_after(tag: re.Match[bytes]) -> bytes:
    return tag[0].replace(b"\r", b"").replace(b"\n", b" ") + b"\n" * tag[0].count(b"\n")


def _cited_works(document: Document) -> Iterator[Element]:
    """What stands under a heading such as "References", if it has a year as a citation does."""
    for title in document.select(_TITLES):
        if _TITLE_OF_A_BIBLIOGRAPHY.fullmatch(title.text):
            following = (one for one in title.next_siblings if isinstance(one, Element))
            below = takewhile(lambda one: not one.matches(_TITLES), following)
            yield from (one for one in below if _YEAR.search(one.text))


def _mark_lines(document: Document) -> None:
    """Empty what is left out. The marks mend the count where the parser dropped a newline."""
    for element in [*_cited_works(document), *document.select(_LEFT_OUT)]:
        location = element.source_location
        if location:
            first = location.start_tag.end_line
            if location.end_tag is None:
                newlines = element.text.count("\n")
            else:
                newlines = location.end_tag.end_line - first
            element.set_text(f"{_LINE}{first};" + "\n" * newlines)
    for block in [document.select_one("body *"), *document.iter_elements(("body", "p"))]:
        if block is not None and block.source_line:
            block.insert(0, Text(f"{_LINE}{block.source_line};"))


def _mark_links_and_code(document: Document) -> list[str]:
    """From the inside out, each becomes one text. So a link round a card stays in one passage."""
    hrefs = []
    for element in reversed(list(document.iter_elements(("a", *_CODE)))):
        if element.tag != "a":
            # A link in code has code's marks inside it too, so that its text can be read alone.
            text = element.text.replace(LINK_START, LINK_START + CODE_START)
            text = text.replace(LINK_END, CODE_END + LINK_END)
            element.set_text(CODE_START + text + CODE_END)
        elif (href := element.attr("href")) is not None:
            hrefs.append(href)
            element.set_text(LINK_START + element.text + LINK_END)
    return hrefs[::-1]
