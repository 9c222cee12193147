"""Which characters draw what, and the guess at a file's alphabet."""

import unicodedata
from collections import Counter
from dataclasses import replace

from linkgraph.puzzles.grid import DIGITS, FINISH_MARKS, START_MARKS, Alphabet


def _box_characters(*sides: str) -> str:
    """Unicode names each by its arms, as in BOX DRAWINGS LIGHT DOWN AND RIGHT."""
    characters = map(chr, range(ord("─"), ord("╿") + 1))
    named = ((character, unicodedata.name(character).split()) for character in characters)
    return "".join(
        character
        for character, words in named
        if "DIAGONAL" not in words and any(side in words for side in sides)
    )


# The characters that lines are drawn with, by the sides through which their ink leaves.
_DASHES, _BARS = "-=–—", "|¦!"

LEFT = _DASHES + _box_characters("LEFT", "HORIZONTAL")
RIGHT = _DASHES + _box_characters("RIGHT", "HORIZONTAL")
UP = _BARS + _box_characters("UP", "VERTICAL")
DOWN = _BARS + _box_characters("DOWN", "VERTICAL")

FLAT = frozenset(LEFT + RIGHT)
UPRIGHT = frozenset(UP + DOWN)
JOINTS = FLAT & UPRIGHT | {"+"}
BARS = UPRIGHT - FLAT
SLANTS = frozenset("/\\╱╲╳")
FLOOR = "_"
STROKES = FLAT | UPRIGHT | JOINTS | SLANTS | {FLOOR, "‾", "¯"}


BLOCKS = "█▓▒■◼▇▉⬛🧱🟥🟦🟧🟨🟪🟫"
HALF_BLOCKS = "▀▄"
WALLS = f"#{BLOCKS}{HALF_BLOCKS}Xx%*@Ww+"
_GROUND = ".·•░□◻⬜"
PASSAGES = f"{_GROUND}_-Ooc"
PUNCTUATION = " \t[]{}()\"',;|"
"""What may stand round and between the cells of a row."""

GLANCE = 1000
"""As many characters of a line as a guess looks at."""

_START_SIGNS = "@🟢🟩🐭🐁"
_FINISH_SIGNS = "X$🟥🔴🏁🚩🧀🎯"
# Passages beside a wall, as in XOOX, and else the ink of a contour.
_RINGS = "Oo"
_FULL_AND_HALVES = f"█{HALF_BLOCKS}"
_KNOWN = frozenset(WALLS + PASSAGES + PUNCTUATION + DIGITS.symbols + _START_SIGNS + _FINISH_SIGNS)


def alphabet_of(lines: list[str]) -> Alphabet:
    """Digits, or else the wall and the passage that are on most lines.

    >>> alphabet_of(["XOOX", "XXOX"]).walls
    'X'
    >>> alphabet_of(["*****", "0110", "0x10"]).walls
    '0'
    """
    ink = _lone_ink(lines)
    if ink:
        return drawn_with(ink, " ")
    known = {line: signs for line in lines if (signs := _signs_in(line)) <= _KNOWN}
    rows = list(known.values())
    wall = _commonest(WALLS, rows) or _commonest(_RINGS, rows) or "#"
    passage = _passage_beside(wall, rows)
    rows_of_digits = sum(not signs.isdisjoint("01") for signs in rows)
    rows_of_signs = sum(not signs.isdisjoint(wall + passage.strip()) for signs in rows)
    if rows_of_digits >= rows_of_signs:
        return DIGITS
    alphabet = drawn_with(_FULL_AND_HALVES if wall in _FULL_AND_HALVES else wall, passage)
    return _with_lone_ends(alphabet, "".join(known))


def _signs_in(line: str) -> set[str]:
    """The point of 1.0 is no passage."""
    head = line[:GLANCE]
    return set(head.replace(".0", "") if "." in head else head)


def _with_lone_ends(alphabet: Alphabet, text: str) -> Alphabet:
    """A sign that is mostly a passage marks an end if it stands just once among others.

    So does the dot that Pac-Man, P, is to eat, and the O from which a route leads to X.

    >>> dots = drawn_with("%", ".")
    >>> "." in _with_lone_ends(dots, "%P .%").finish_marks
    True
    >>> "." in _with_lone_ends(dots, "%P. .%").finish_marks
    False
    """
    lone = (sign for sign in "." + _RINGS if sign not in alphabet.walls and _is_once(sign, text))
    sign = next(lone, None)
    if sign is None or (sign == "." and "P" not in text):
        return alphabet
    if sign == alphabet.passages:
        others = (other for other in PASSAGES.replace(sign, "") + " " if other in text)
        passage = next(others, None)
        if passage is None:
            return alphabet
        alphabet = replace(alphabet, passages=passage)
    if any(mark in text for mark in alphabet.start_marks):
        return replace(alphabet, finish_marks=alphabet.finish_marks + sign)
    cross = "" if "x" in alphabet.walls else "x"
    return replace(
        alphabet,
        start_marks=alphabet.start_marks + sign,
        finish_marks=alphabet.finish_marks + cross,
    )


def _is_once(sign: str, text: str) -> bool:
    return sign in text and text.find(sign) == text.rfind(sign)


def _lone_ink(lines: list[str]) -> str:
    """The one character that a shape is drawn with among spaces, whichever it is; or else none.

    >>> _lone_ink(["ooo", "o o"]), _lone_ink(["o o", "o o"])
    ('o', '')
    """
    if not any(" " in line[:GLANCE].strip() for line in lines):
        return ""
    heads = "\n".join(line[:GLANCE] for line in lines)
    ink = heads.lstrip(" \n")[:1]
    is_alone = heads.count(ink) + heads.count(" ") + heads.count("\n") == len(heads)
    is_a_stroke = 2 * ink in heads and ink not in BLOCKS + HALF_BLOCKS
    return ink if is_alone and is_a_stroke else ""


def _commonest(candidates: str, rows: list[set[str]]) -> str:
    """The first of those that are on most rows; empty if none is on any."""
    rows_with = Counter(sign for signs in rows for sign in signs)
    present = (sign for sign in candidates if rows_with[sign])
    return max(present, key=rows_with.__getitem__, default="")


def _passage_beside(wall: str, rows: list[set[str]]) -> str:
    """A dash is a passage in ``#--#``, but not in the line under a title."""
    walled = [signs for signs in rows if wall in signs]
    return _commonest(PASSAGES.replace(wall, ""), walled) or _commonest(_GROUND, rows) or " "


def drawn_with(walls: str, passages: str) -> Alphabet:
    """The alphabet of a grid that is no digits, with every mark that is still free."""

    def free(marks: str) -> str:
        return "".join(mark for mark in marks if mark not in walls)

    paint = "#" if "*" in walls else "*"
    return Alphabet(
        walls, passages, paint, free(START_MARKS + _START_SIGNS), free(FINISH_MARKS + _FINISH_SIGNS)
    )
