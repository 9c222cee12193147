"""Grids pasted from a program or from JSON, whose rows or cells are strings."""

import re
from collections.abc import Iterator

from linkgraph.notes import log
from linkgraph.puzzles.notations.numbered_lines import Line

_OPENING_LINES = 10
_KEY = r'"[^"]*+"\s*+:'
_LIST_OF_STRINGS = re.compile(rf"""(?:[\[{{(]\s*+)++(?!{_KEY})["']""")
_LIST_IN_AN_OBJECT = re.compile(rf"""{_KEY}\s*+(?=\[\s*+["\[])""")
_TOKEN = re.compile(r""""[^"]*+"|'[^']*+'|[\[\]{}()]|(?:#|//).*|[\w.]++""")
_QUOTES = r"\"{3}|'{3}"
_LONG_STRING_ENDS = re.compile(
    rf"^(?:[\w :]*+=\s*+r?(?:{_QUOTES}|`)|{_QUOTES})\\?|(?:{_QUOTES}|`;)$"
)


def rows_in_code(lines: list[Line], name: str) -> list[Line] | None:
    """A row for each long string, or for each bracket of cells; None if there is no such list.

    >>> [row.text for row in rows_in_code([Line(1, 'maze = ["# #", "#  "]')], "")]
    ['# #', '#  ']
    >>> rows_in_code([Line(1, '"#","."')], "") is None
    True
    """
    opening = "\n".join(line.head for line in lines[:_OPENING_LINES])
    found = _LIST_IN_AN_OBJECT.search(opening)
    if found:
        log.info("%s: read its first list of rows, and no other key", name)
        start = found.end()
    elif found := _LIST_OF_STRINGS.search(opening):
        start = found.start()
    else:
        return None
    *before, indent = opening[:start].split("\n")
    first = lines[len(before)]
    tokens = list(
        _tokens([Line(first.number, first.text[len(indent) :]), *lines[len(before) + 1 :]])
    )
    values = [token for token in tokens if token.text not in "[]{}()"]
    if all(_is_long_string(value.text) for value in values):
        return [Line(number, text[1:-1]) for number, text in values]
    return list(_bracketed_rows(tokens))


def without_long_quotes(line: Line) -> Line:
    """Without the quotes that open or close a string of several lines."""
    if line.text != line.head:
        return line
    return Line(line.number, _LONG_STRING_ENDS.sub("", line.text))


def _tokens(lines: list[Line]) -> Iterator[Line]:
    """The values and brackets of the first list, and of any that follow it at once."""
    depth = 0
    for number, text in lines:
        for token in _TOKEN.findall(text):
            if token.startswith(("#", "//")):
                continue
            if token in "[{(":
                depth += 1
            elif depth == 0:
                return
            elif token in "]})":
                depth -= 1
            yield Line(number, token)


def _is_long_string(token: str) -> bool:
    return token[0] in "\"'" and len(token[1:-1]) > 1


def _bracketed_rows(tokens: list[Line]) -> Iterator[Line]:
    cells: list[str] = []
    for number, token in tokens:
        if token not in "[]{}()":
            cells.append(token)
        elif cells:
            yield Line(number, ",".join(cells))
            cells = []
    if cells:
        yield Line(tokens[-1].number, ",".join(cells))
