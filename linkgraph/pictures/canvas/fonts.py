"""Text: which font shows each character, how wide a text is, and how it is broken into lines.

Our own font has Latin, Greek, Cyrillic and Hebrew letters. The machine's fonts fill its gaps, and
the SVG names the one that was measured.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import category

import uharfbuzz as harfbuzz

from linkgraph.text import printable, shorten

if TYPE_CHECKING:
    import typst


FAMILY = "Liberation Sans"
_FOLDER = Path(__file__).parent / "liberation"
_REGULAR, _BOLD = 400, 700

LINE_HEIGHT = 1.25
_LONGEST_TEXT = 200
# A line may end after a space or a slash, and after any Chinese or Japanese character.
_WORD = re.compile(r"[^ /\u3000-\u9fff]*(?:[ /]+|[\u3000-\u9fff]|$)")
# A name such as "java.util.List" that is too long for a line may be broken after a dot.
_QUALIFIER = re.compile(r"(?:[^\W\d]\w*\.){2,}")


@dataclass(frozen=True)
class Font:
    family: str
    path: str
    index: int = 0

    @cached_property
    def _shaper(self) -> harfbuzz.Font:
        return harfbuzz.Font(harfbuzz.Face(harfbuzz.Blob.from_file_path(self.path), self.index))

    def has(self, character: str) -> bool:
        return bool(self._shaper.get_nominal_glyph(ord(character)))

    def width(self, text: str) -> float:
        """At the size 1, with its letters kerned and joined."""
        glyphs = harfbuzz.Buffer()
        glyphs.add_str(text)
        glyphs.guess_segment_properties()
        harfbuzz.shape(self._shaper, glyphs)
        advance: int = sum(glyph.x_advance for glyph in glyphs.glyph_positions)
        return advance / int(self._shaper.face.upem)

    def subset(self, characters: set[str]) -> bytes:
        """A TrueType file with these characters alone."""
        wanted = harfbuzz.SubsetInput()
        wanted.unicode_set.update(set(map(ord, characters)))
        wanted.flags = harfbuzz.SubsetFlags.NO_HINTING
        return bytes(harfbuzz.subset(self._shaper.face, wanted).blob.data)


@cache
def own_font(bold: bool) -> Font:
    return Font(FAMILY, str(_FOLDER / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf"))


@cache
def font_book(*, with_installed: bool) -> "typst.Fonts":
    import typst

    return typst.Fonts(
        include_system_fonts=with_installed, include_embedded_fonts=False, font_paths=[_FOLDER]
    )


@lru_cache(maxsize=4096)
def runs(text: str, bold: bool) -> list[tuple[Font, str]]:
    """A text, cut where its font changes."""
    own = own_font(bold)
    if text.isascii():
        return [(own, text)]
    fonts: list[Font] = []
    for character in text:
        if fonts and _stays_with_its_word(character, fonts[-1]):
            fonts.append(fonts[-1])
        else:
            fonts.append(_font_for(character, bold) or own)
    grouped = groupby(zip(fonts, text, strict=True), key=lambda pair: pair[0])
    return [(font, "".join(character for _, character in run)) for font, run in grouped]


def _stays_with_its_word(character: str, font: Font) -> bool:
    """A space, an accent or a joiner does, and a letter or a digit does not."""
    if _is_invisible(character):
        return True
    is_letter_or_digit = category(character)[0] in "LN"
    return not is_letter_or_digit and font.has(character)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """How wide `text` is drawn, in the unit of `size`.

    >>> round(text_width("100", 12))
    20
    """
    return size * sum(font.width(run) for font, run in runs(text, bold) if run)


def missing_characters(text: str) -> list[str]:
    """Those that no font on this machine has."""
    if text.isascii():
        return []
    return [each for each in text if not _is_invisible(each) and _font_for(each, False) is None]


def _is_invisible(character: str) -> bool:
    is_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return is_variation_selector or category(character) == "Cf"


@cache
def _font_for(character: str, bold: bool) -> Font | None:
    own = own_font(bold)
    if own.has(character) or _is_invisible(character):
        return own
    return next((font for font in _installed(bold) if font.has(character)), None)


@cache
def _installed(bold: bool) -> list[Font]:
    """The upright fonts of the machine, those that look most like ours first."""

    def unlikeness(font: "typst.FontInfo") -> tuple[object, ...]:
        name = font.family
        # The Chinese, Japanese and Korean cuts of one font share their characters.
        is_regional = name.endswith((" HK", " JP", " KR", " TC"))
        return (
            "Sans" not in name or "Mono" in name,
            not name.startswith("Noto") or "Math" in name,
            is_regional,
            name,
            abs(font.stretch - 1),
            abs(font.weight - (_BOLD if bold else _REGULAR)),
        )

    fonts = sorted(font_book(with_installed=True).fonts(), key=unlikeness)
    return [
        Font(font.family, font.path, font.index)
        for font in fonts
        # A Mac's hidden and last-resort fonts have a box for every character.
        if font.path and font.style == "normal" and not font.family.startswith((".", "LastResort"))
    ]


@dataclass(frozen=True)
class TextBlock:
    """Lines of text that stand together."""

    lines: tuple[str, ...]
    size: float
    bold: bool = False

    @cached_property
    def width(self) -> float:
        return max((text_width(line, self.size, self.bold) for line in self.lines), default=0)

    @property
    def words(self) -> list[str]:
        """The same for two blocks of a text, unless one has broken or lost a word."""
        return [word.strip() for line in self.lines for word in _WORD.findall(line) if word]

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT


def wrapped(
    text: str, size: float, width: float, *, bold: bool = False, most_lines: int | None = None
) -> TextBlock:
    """A text in lines no wider than `width`. Past `most_lines`, it ends in an ellipsis.

    >>> wrapped("guide/install/on-a-server.html", 10, 90).lines
    ('guide/install/', 'on-a-server.html')
    >>> wrapped("Growing fruit on a wall", 10, 70, most_lines=1).lines
    ('Growing fruit…',)
    >>> wrapped("java.util.concurrent.atomic", 10, 100, most_lines=2).lines
    ('java.util.concurrent.', 'atomic')
    """

    def fits(line: str) -> bool:
        return text_width(line.rstrip(), size, bold) <= width

    def fitting_length(line: str) -> int:
        return bisect_right(range(1, len(line) + 1), False, key=lambda end: not fits(line[:end]))

    def line_of(rest: str) -> str:
        line = ""
        for word in _WORD.findall(rest):
            if not fits(line + word):
                break
            line += word
        if line:
            return line
        fitting = rest[: max(fitting_length(rest), 1)]
        qualifier = _QUALIFIER.match(fitting)
        return qualifier[0] if qualifier else fitting

    rest = printable(" ".join(text.split()))
    if most_lines is not None:
        rest = shorten(rest, _LONGEST_TEXT)
    lines: list[str] = []
    while rest:
        line = line_of(rest)
        is_last = len(lines) + 1 == most_lines
        is_one_word_cut = line.isascii() and not line.endswith((" ", "/", "."))
        must_end = is_last or (is_one_word_cut and most_lines is not None)
        if must_end and line != rest:
            lines.append(_cut_short(rest, size, width, bold))
            break
        lines.append(line.rstrip())
        rest = rest[len(line) :]
    return TextBlock(tuple(lines), size, bold)


def one_line(text: str, size: float, width: float) -> str:
    """A text, cut short if it is wider than `width`."""
    return "".join(wrapped(text, size, width, most_lines=1).lines)


def _cut_short(text: str, size: float, width: float, bold: bool) -> str:
    """Words lose their end, at a space. A path loses its middle, as both its ends tell."""

    def is_too_wide(line: str) -> bool:
        return text_width(line, size, bold) > width

    lengths = range(1, len(text) + 1)
    if " " not in text:
        length = bisect_right(lengths, False, key=lambda n: is_too_wide(shorten(text, n)))
        return shorten(text, max(length, 1))
    length = bisect_right(lengths, False, key=lambda n: is_too_wide(text[:n].rstrip() + "…"))
    last_space = text.rfind(" ", 0, length + 1)
    if last_space > length / 2:
        length = last_space
    return text[:length].rstrip(" ,;:-–—|(") + "…"


def balanced(
    text: str, size: float, width: float, *, bold: bool = False, most_lines: int = 2
) -> TextBlock:
    """As `wrapped`, with lines of about one length, which take less room."""
    best = wrapped(text, size, width, bold=bold, most_lines=most_lines)
    while len(best.lines) > 1 and "…" not in "".join(best.lines):
        narrower = wrapped(text, size, best.width - size / 4, bold=bold, most_lines=len(best.lines))
        if narrower.words != best.words or narrower.width >= best.width:
            break
        best = narrower
    return best
