"""What a page's own markup says of its being a redirect stub, or a utility page."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_REFRESH = re.compile(
    r"\s*(?=[\d.])0*+(\d*+)[\d.]*+(?:\Z|(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(.*))",
    re.I | re.S | re.A,
)
_LONGEST_DELAY = 10
_MOST_DIGITS = 9


class Refresh(NamedTuple):
    seconds: int
    href: str
    """Empty if the page reloads itself."""
    needs_scripts_off: bool = False


def read_refresh(content: str) -> Refresh | None:
    """None if the value is malformed.

    >>> read_refresh("0; URL='new.html'")[:2], read_refresh("30")[:2], read_refresh("new.html")
    ((0, 'new.html'), (30, ''), None)
    """
    match = _REFRESH.match(content)
    if match is None:
        return None
    href = match[2] or ""
    if href.startswith(("'", '"')):
        href = href[1:].partition(href[0])[0]
    seconds = int(match[1][:_MOST_DIGITS] or 0)
    return Refresh(seconds, href.strip())


def is_redirect(refresh: Refresh, page: int, target: int, linked: Sequence[int]) -> bool:
    """Whether a page is there only to send its visitors on. The numbers are those of addresses.

    A page that times out after an hour is not, but "this page has moved", with its one link, is.

    >>> is_redirect(Refresh(3600, "out.html"), 0, 1, linked=[2, 3])
    False
    >>> is_redirect(Refresh(30, "new.html"), 0, 1, linked=[1])
    True
    """
    if target == page:
        return refresh.seconds == 0 and not refresh.needs_scripts_off
    if refresh.seconds <= _LONGEST_DELAY and not refresh.needs_scripts_off:
        return True
    return set(linked) == {target}


_HEAD_BYTES = 1024
_OUR_REPORT = b'<meta name="generator" content="linkgraph '
_OUR_AUDIT = re.compile(rb"## Link audit\s+[\d,]+ \w+ and [\d,]+ \w+: [\d,]+ (?:new )?finding")
_STATEMENT = re.compile(rb"\{%[-+]?\s*(?:extends|macro|block|include|import|load|set|for|if)\b")
_PLACEHOLDER = re.compile(r"\{\{|\{%|<%|<\?php")
_MOST_BYTES_OF_A_REDIRECT = 2048
_SETS_LOCATION = re.compile(rb"\blocation(?:\.replace\(|(?:\.href)?\s*=[^=])")


def utility_kind(
    markup: bytes, title: str | None, hrefs: list[str], *, refreshes: bool
) -> str | None:
    if _is_template(markup, title, hrefs):
        return "template"
    if not hrefs and not refreshes and _is_script_redirect(markup):
        return "script"
    if markup.find(_OUR_REPORT, 0, _HEAD_BYTES) >= 0:
        return "generated"
    return None


def is_our_audit(markdown: bytes) -> bool:
    return _OUR_AUDIT.match(markdown) is not None


def _is_template(markup: bytes, title: str | None, hrefs: list[str]) -> bool:
    """A page that was rendered but for one link is no template: that link is a fault.

    >>> _is_template(b"{% extends 'base.html' %}", None, [])
    True
    >>> _is_template(b"", "Home", ["{{ site.url }}/a.html"])
    False
    """
    has_statement = _STATEMENT.search(markup, endpos=_HEAD_BYTES) is not None
    if title and _PLACEHOLDER.search(title) is None:
        return has_statement and _has_placeholder(hrefs)
    return has_statement or _has_placeholder(hrefs)


def _has_placeholder(hrefs: list[str]) -> bool:
    return _PLACEHOLDER.search(" ".join(hrefs)) is not None


def _is_script_redirect(markup: bytes) -> bool:
    """
    >>> [_is_script_redirect(b"<script>%s" % code) for code in (b"location=new", b"go(location)")]
    [True, False]
    """
    if len(markup) > _MOST_BYTES_OF_A_REDIRECT:
        return False
    return b"<script" in markup.lower() and _SETS_LOCATION.search(markup) is not None
