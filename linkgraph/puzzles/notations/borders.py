"""Tables with borders, in Markdown or in a box, whose lines set the cells apart."""

import re

from linkgraph.puzzles.notations.numbered_lines import Line, note_skipped
from linkgraph.puzzles.notations.signs import WALLS
from linkgraph.puzzles.notations.strokes import BARS, FLAT, JOINTS

_RULE_SIGNS = "".join(FLAT | JOINTS | BARS) + ": "
_SOLID_RUNS = ("--", "==", "──", "|-|", ":-")
_AS_BARS = str.maketrans(dict.fromkeys(BARS - {"!"}, "|"))
_MARKDOWN_RULE = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+\|)++(?:\s*+:?-++:?)?\s*+")
_CELL_OF_DIGITS = re.compile(r"\|[\s,SEFG]*+[01][01\s,SEFG]*+\|")
_CELL_OF_A_SIGN = re.compile(rf"\|\s*+[{re.escape(WALLS.replace('+', ''))}.]\s*+(?=\|)")


def is_rule(line: Line) -> bool:
    """
    >>> is_rule(Line(1, "|:-:|---|")), is_rule(Line(1, "├─┼─┤")), is_rule(Line(1, "| - | - |"))
    (True, True, False)
    """
    text = line.head
    if text.strip(_RULE_SIGNS):
        return False
    return not JOINTS.isdisjoint(text) or any(run in text for run in _SOLID_RUNS)


def without_rules(lines: list[Line]) -> list[Line]:
    """The rows of a table, with plain bars between their cells."""
    return [Line(line.number, line.text.translate(_AS_BARS)) for line in lines if not is_rule(line)]


def barred_cells(line: Line) -> list[str]:
    inner = line.text.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().removeprefix("**").removesuffix("**") for cell in inner.split("|")]


def is_numbering(cells: list[str]) -> bool:
    """
    >>> is_numbering(["1", "2", "3"]), is_numbering(["0", "1"])
    (True, False)
    """
    numbers = list(map(str, range(len(cells) + 1)))
    return "2" in cells and cells in (numbers[:-1], numbers[1:])


def is_ruled_table(lines: list[Line]) -> bool:
    """Whether the lines set cells apart, and are not themselves the walls.

    >>> def lines(text): return [Line(1, row) for row in text.split()]
    >>> is_ruled_table(lines("+-+-+ |0|1| |1|1|")), is_ruled_table(lines("+-+-+ |S|F| +-+-+"))
    (True, False)
    """
    rules = [line for line in lines if is_rule(line)]
    if not rules:
        return False
    if len(rules) == 1 and _MARKDOWN_RULE.fullmatch(rules[0].head):
        return True
    rows = [line.head for line in without_rules(lines) if "|" in line.head]
    rows_of_digits = sum(bool(_CELL_OF_DIGITS.search(row)) for row in rows)
    if rows_of_digits > max(1, len(rows) / 2):
        return True
    has_every_bar = len({row.count("|") for row in rows}) == 1 and rows[0].count("|") > 2
    return has_every_bar and sum(len(_CELL_OF_A_SIGN.findall(row)) for row in rows) > 1


def table_rows(lines: list[Line], name: str) -> list[Line]:
    """Without the rules, and without the numbers of the columns and of the rows."""
    lines = without_rules(lines)
    heading = next((line for line in lines if "|" in line.text), None)
    if heading is None:
        return lines
    corner, *names = barred_cells(heading)
    has_row_names = not corner and is_numbering(names)
    if not has_row_names and not is_numbering([corner, *names]):
        return lines
    note_skipped([heading], name)
    rows = [line for line in lines if line is not heading]
    return list(map(_without_first_cell, rows)) if has_row_names else rows


def _without_first_cell(line: Line) -> Line:
    if "|" not in line.text:
        return line
    return Line(line.number, f"|{'|'.join(barred_cells(line)[1:])}|")
