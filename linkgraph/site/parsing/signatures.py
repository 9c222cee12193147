"""What a page is known by in another version of its site: its main text, and its headings.

A signature is a bottom-k sketch: the smallest hashes of the text's shingles, which are its runs of
three words. Saved crawls hold them, so the hash must never change.
"""

import re
import zlib
from base64 import b64encode
from collections.abc import Iterator

import numpy as np
from turbohtml import Document, Element

from linkgraph.site.parsing.regions import MARKED_AS_NAVIGATION
from linkgraph.text.words import UNSPACED, plain

SIGNATURE_SIZE = 64
HASH_TYPE = "<u4"
_RUN = 3
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_SIGN_OR_UNSPACED = re.compile(rf"[\xa0-\xbf\u2000-\u2bff\u3000-\u3004{UNSPACED}]")
_LOWER_LETTERS = bytes(
    byte if byte >= 0x80 or chr(byte).isalnum() else ord(" ") for byte in bytes(range(256)).lower()
)

_MAIN = "main, [role=main]"
_NOT_TEXT = "head, script, style, template, noscript, select, button"
_LINKS_OF_A_MENU = ":not(html, body):is({}) a".format(
    ", ".join(f"[class*={word} i], [id*={word} i]" for word in ("nav", "menu", "side", "toc"))
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_GENERATED = re.compile(r"(?:id|idm|idp|index-|autotoc_md)\d+")


def main_part(document: Document) -> Element | Document:
    """All else is cut out of the document."""
    main = document.select_one(_MAIN)
    if main is None and len(articles := document.select("article")) == 1:
        main = articles[0]
    if main is None:  # Then its menus may have only a name to show for it.
        return document.remove(f"{_NOT_TEXT}, {MARKED_AS_NAVIGATION}, {_LINKS_OF_A_MENU}")
    return main.remove(f"{_NOT_TEXT}, {MARKED_AS_NAVIGATION}")


def signature(text: str) -> str:
    """It is empty for a text of under three words.

    >>> signature("One, two, three!") == signature("one two three") != signature("one three two")
    True
    """
    hashes = np.fromiter(map(zlib.crc32, _words(text)), np.uint64)
    runs = np.zeros(max(len(hashes) - _RUN + 1, 0), np.uint64)
    for place in range(_RUN):
        runs = (runs + hashes[place : place + len(runs)]) * _MULTIPLIER
    ordered = np.sort((runs >> np.uint64(32)).astype(HASH_TYPE))
    is_new = np.diff(ordered, prepend=-1) != 0
    return b64encode(ordered[is_new][:SIGNATURE_SIZE].tobytes()).decode()


def _words(text: str) -> list[bytes]:
    """Where a script has no spaces, each letter is one. `text.words` takes thrice as long."""
    if not text.isascii():
        text = _SIGN_OR_UNSPACED.sub(
            lambda found: f" {found[0]} " if found[0].isalpha() else " ", plain(text)
        )
    return text.encode(errors="replace").translate(_LOWER_LETTERS).split()


def heading_anchors(main: Element | Document) -> list[str]:
    """One for each heading that has any, as a link to it would spell it."""
    found = (next(_anchors_of(heading), None) for heading in main.iter_elements(_HEADINGS))
    return list(dict.fromkeys(one for one in found if one and not _GENERATED.fullmatch(one)))


def _anchors_of(heading: Element) -> Iterator[str]:
    if own := heading.attr("id"):
        yield own
    for inner in heading.select("[id], a[name]"):
        yield inner.attr("id") or inner.attr("name") or ""
    section = heading.closest("section[id], .section[id]")
    if section is not None and next(section.iter_elements(_HEADINGS), None) == heading:
        yield section.attr("id") or ""
