"""The HTML and the components in a Markdown file, put so that no tag swallows what follows it."""

import re
from collections.abc import Callable

from linkgraph.site.parsing.parsers import POSITION_MARK

_MARKUP = re.compile(
    rb"(?P<hidden><!--.*?-->|<\?.*?\?>|<(?P<code>(?-i:script|style))\b.*?</(?P=code)>)"
    rb"|(?P<unclosed>\A\s*<(?:!--|\?|(?:script|style|textarea)\b|pre\b(?!.*</pre>)).*)"
    rb"|<(?:!--|\?|(?-i:script|style)\b).*"
    rb"|<(?P<end>/?)(?P<tag>[a-z][\w.:-]*+)"
    rb"""(?P<attributes>(?:=\s*"[^"]*+"|=\s*'[^']*+'|\{[^{}]*+\}|[^<>])*+)>|<""",
    re.S | re.I,
)
_COMPONENT = re.compile(rb"[A-Z].*[a-z].*|.*[.-].*")
_LINKING = re.compile(rb"""(?<=\s)(?:href|(?:to|link)(?!=["'](?:[\d.]*\d%?|true|false)["']))=""")
_ADDRESS = re.compile(rb"(?<=\s)(?:href|to|link|src)=")
_HOLDING_TEXT = re.compile(
    rb"title|textarea|script|style|xmp|no(?:embed|frames|script)|plaintext|template|select|base|main"
)


class RawHtml:
    def __init__(self, position_of: Callable[[int], str]) -> None:
        self.unclosed: int | None = None
        """The offset of a comment or a script that takes the rest of the file."""
        self._position_of = position_of
        self._links: set[bytes] = set()

    def mended(self, source: bytes, start: int, end: int, *, is_a_block: bool) -> str:
        def mend(found: re.Match[bytes]) -> bytes:
            if found["unclosed"] and is_a_block:
                self.unclosed = start
            if found["tag"]:
                return self._tag(found, start + found.start())
            return b"\n" * found[0].count(b"\n")

        return _MARKUP.sub(mend, source[start:end]).decode(errors="replace")

    def _tag(self, found: re.Match[bytes], offset: int) -> bytes:
        tag, attributes = found["tag"], found["attributes"]
        if _COMPONENT.fullmatch(tag):
            attributes, is_a_link = _LINKING.subn(b"href=", attributes)
            if is_a_link:
                self._links.add(tag)
            tag = b"a" if tag in self._links else b"span"
        elif _HOLDING_TEXT.fullmatch(tag.lower()):
            tag = b"span"
        if found["end"]:
            return b"</%b%b>" % (tag, attributes)
        if b"=" in attributes:
            address = _ADDRESS.search(found[0])
            if address and b"\n" in found[0][: address.start()]:  # The line to edit has that.
                offset += address.start()
            attributes = f" {POSITION_MARK}={self._position_of(offset)} ".encode() + attributes
        is_empty = attributes.endswith(b"/") or tag.lower() == b"iframe"
        return b"<%b%b>%b" % (tag, attributes, b"</%b>" % tag if is_empty else b"")
