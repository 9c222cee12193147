"""A table as GitHub and Pandoc read it."""

import re
from collections.abc import Iterator

from linkgraph.cli.output.tables.typesetting import SetColumn

# An underscore within a word is no emphasis. The last two would start a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~^$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_WIDEST_PADDING = 40


def markdown(columns: list[SetColumn]) -> Iterator[str]:
    for cells in zip(*map(_padded, columns), strict=True):
        yield f"| {' | '.join(cells)} |"


def _padded(column: SetColumn) -> list[str]:
    heading, *cells = map(escaped, [column.heading, *column.cells])
    width = min(max(3, *map(len, [heading, *cells])), _WIDEST_PADDING)
    if column.is_numeric:
        return [cell.rjust(width) for cell in (heading, "-" * (width - 1) + ":", *cells)]
    return [cell.ljust(width) for cell in (heading, "-" * width, *cells)]


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("a|b <i> __init__ in_sitemap"))
    a\|b \<i\> \_\_init\_\_ in_sitemap
    """
    return _MARKUP.sub(r"\\\g<0>", text)
