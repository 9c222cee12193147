"""Writing each tag's position into the markup, for lxml, which knows no columns."""

from html.parser import HTMLParser

from linkgraph.site.parsing.tree import POSITION_MARK

_RAW_TEXT_TAGS = ("script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes")


class _TagFinder(HTMLParser):
    CDATA_CONTENT_ELEMENTS = _RAW_TEXT_TAGS  # type: ignore[assignment,misc,unused-ignore]

    def __init__(self) -> None:
        super().__init__()
        self.tags: list[tuple[int, int, str]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if attrs:
            self.tags.append((*self.getpos(), tag))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """A browser takes ``<![…>`` for a comment, where this parser may give up."""
        return self.parse_bogus_comment(i)


def with_positions(text: str) -> str:
    """
    >>> with_positions("<p>\\n <a href=x>")
    '<p>\\n <a data-linkgraph-position="2:1" href=x>'
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    finder = _TagFinder()
    finder.feed(text)
    line_starts = [0]
    for line in text.split("\n"):
        line_starts.append(line_starts[-1] + len(line) + 1)
    parts, copied = [], 0
    for number, column, tag in finder.tags:
        after_name = line_starts[number - 1] + column + len(f"<{tag}")
        parts += [text[copied:after_name], f' {POSITION_MARK}="{number}:{column}"']
        copied = after_name
    return "".join([*parts, text[copied:]])
