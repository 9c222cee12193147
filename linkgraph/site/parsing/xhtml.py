"""Well-formed XHTML respelt as HTML, whose parser would lose all after a ``<script/>``."""

import re
from html.entities import html5

from bs4 import UnicodeDammit
from lxml import etree

from linkgraph.site.parsing.marking import with_positions

_ENTITY = re.compile(r"&(\w+;)")


def as_html(markup: bytes, encoding: str | None, *, positions: bool) -> bytes | None:
    """UTF-8, or None if the page is not well formed."""
    known = [encoding] if encoding else []
    text = UnicodeDammit(markup, known, user_encodings=["utf-8"]).unicode_markup or ""
    if positions:
        text = with_positions(text)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        root = etree.fromstring(_ENTITY.sub(_by_number, text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError:
        return None
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    return etree.tostring(root, method="html", encoding="utf-8")


def _by_number(entity: re.Match[str]) -> str:
    """XML knows ``&eacute;`` only from a DTD, which is never fetched."""
    if entity[1] not in html5:
        return entity[0]
    return "".join(f"&#{ord(character)};" for character in html5[entity[1]])
