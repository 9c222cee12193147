"""What a page's own markup says of its being no ordinary page."""

import re

_HEAD_BYTES = 1024
_OUR_REPORT = b'<meta name="generator" content="linkgraph '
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
