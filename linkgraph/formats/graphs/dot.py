"""Users' text in DOT."""

import graphviz

from linkgraph.text import printable, shorten

MAX_TEXT = 200


def dot_text(text: str, width: int = MAX_TEXT) -> str:
    """A value that Graphviz shows as it is: no escape sequence, entity or HTML label.

    >>> print(dot_text("a\\\\N & <b>"))
    a\\\\N &amp; <b>
    """
    escaped: str = graphviz.escape(printable(shorten(text, width)).replace("&", "&amp;"))
    return escaped
