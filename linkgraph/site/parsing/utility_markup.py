"""What a page's own markup says of its being no ordinary page."""

import re

from linkgraph.attributes import Utility
from linkgraph.site.parsing.extract import Extract

_HEAD_BYTES = 1024
_OUR_REPORT = b'<meta name="generator" content="linkgraph '
_STATEMENT = re.compile(rb"\{%[-+]?\s*(?:extends|macro|block|include|import|load|set|for|if)\b")
_PLACEHOLDER = re.compile(r"\{\{|\{%|<%|<\?php")
_MOST_BYTES_OF_A_REDIRECT = 2048
_SETS_LOCATION = re.compile(rb"\blocation(?:\.replace\(|(?:\.href)?\s*=[^=])")


def utility_kind(markup: bytes, found: Extract) -> Utility | None:
    if is_template(markup, found):
        return "template"
    if is_script_redirect(markup, found):
        return "script"
    if markup.find(_OUR_REPORT, 0, _HEAD_BYTES) >= 0:
        return "generated"
    return None


def is_template(markup: bytes, found: Extract) -> bool:
    """A page that was rendered but for one link is no template: that link is a fault.

    >>> is_template(b"{% extends 'base.html' %}", Extract())
    True
    >>> is_template(b"", Extract(title="Home", hrefs=["{{ site.url }}/a.html"]))
    False
    """
    has_statement = _STATEMENT.search(markup, endpos=_HEAD_BYTES) is not None
    if found.title and _PLACEHOLDER.search(found.title) is None:
        return has_statement and _has_placeholder_href(found)
    return has_statement or _has_placeholder_href(found)


def is_script_redirect(markup: bytes, found: Extract) -> bool:
    """
    >>> is_script_redirect(b"<script>location.replace(moved)</script>", Extract())
    True
    >>> is_script_redirect(b"<script>location.replace(x)</script>", Extract(hrefs=["a.html"]))
    False
    """
    if found.hrefs or found.refresh or len(markup) > _MOST_BYTES_OF_A_REDIRECT:
        return False
    return b"<script" in markup.lower() and _SETS_LOCATION.search(markup) is not None


def _has_placeholder_href(found: Extract) -> bool:
    return _PLACEHOLDER.search(" ".join(found.hrefs)) is not None
