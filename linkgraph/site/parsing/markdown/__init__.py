"""A Markdown file as a page of HTML, so that a crawl reads it as it does any other.

`front_matter` takes off the settings, `dialects` makes CommonMark of the rest, and `renderer`
writes the HTML, with the help of `raw_html` and `slugs`.
"""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from linkgraph.errors import InputError
from linkgraph.files import decode
from linkgraph.site.parsing.markdown.front_matter import routes_of, split_front_matter, texts_in
from linkgraph.site.parsing.markdown.renderer import Renderer
from linkgraph.site.parsing.parsers import FastTree
from linkgraph.site.sources.content import Unreadable


@dataclass(frozen=True)
class MarkdownPage:
    markup: bytes
    """In UTF-8. Its text stands on the lines that it has in the file."""
    routes: list[str]
    anchors: set[str] | None
    """Beside those of its raw HTML. None if it may have more than can be seen."""
    headings: list[str]
    warnings: list[str]


class MarkdownTree(FastTree):
    def __init__(self, page: MarkdownPage) -> None:
        super().__init__(page.markup, "utf-8", positions=False)
        self._anchors = page.anchors

    def anchors(self) -> list[str] | None:
        return None if self._anchors is None else [*self._anchors, *(super().anchors() or ())]


def text_of(data: bytes) -> str:
    try:
        text = decode(data, "")
    except InputError as error:
        raise Unreadable("its text is in no known encoding; save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def render(data: bytes, name: str, *, with_text: bool) -> MarkdownPage:
    """Without the text round the links, it takes half as long."""
    settings, text, fault = split_front_matter(text_of(data))
    renderer = Renderer(text, name, with_text=with_text)
    body = renderer.run()
    title = next(texts_in(settings, "title"), renderer.first_heading)
    head = "" if title is None else f"<title>{escape(' '.join(title.split()))}</title>"
    return MarkdownPage(
        f"{head}<main>{body}".encode(errors="replace"),
        routes_of(name, settings),
        renderer.anchors if renderer.is_all_seen else None,
        renderer.anchors.headings,
        [f"{name}, {one}" for one in (fault, renderer.fault) if one],
    )
