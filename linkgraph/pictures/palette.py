"""The colours of every picture, and those that a user chooses in their place."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from linkgraph.errors import InputError
from linkgraph.messages import option
from linkgraph.text import counted, listed, shorten

INK = "#1c2430"
MUTED = "#56606e"
RULE = "#aab2bd"
RED = "#d7191c"
LINE = "#6f7a89"
NEGATIVE = "#c2571a"
GREY = "#b8b8b8"
PLAIN = "#a9c8ea"

# Any two of these and the grey stay apart for a reader who lacks red, green or blue cones. The
# tests simulate each, after Machado, Oliveira and Fernandes (2009).
CATEGORIES = (
    "#3e63b2",
    "#e4831e",
    "#2aa86a",
    "#9261ff",
    "#ffd729",
    "#d83539",
    "#68cfff",
    "#742069",
    "#d67fc4",
    "#174639",
    "#644e0d",
    "#301991",
)
# From low to high. Each runs from light to dark, so it needs no sense of colour at all.
VIRIDIS = ("#f4e126", "#86d549", "#2ab07f", "#25858e", "#38588c", "#440154")
BLUES = ("#f3f8fd", "#c6dbef", "#6baed6", "#2171b5", "#08306b")
REDS = ("#fff5f0", "#fcbba1", "#fb6a4a", "#cb181d", "#67000d")
GREY_RAMP = ("#e0e0e0", "#111111")
GREYS = ("#333333", "#ffffff", "#888888", "#d9d9d9")
_GREYS_OF_LINES = ("#111111", "#777777", "#333333", "#888888")
# With five symbols, more would bring a circle that is too near the grey of the rest.
_MOST_IN_GREY = 10

_HEX = re.compile(r"[0-9a-f]{6}", re.IGNORECASE)
_BETWEEN_COLORS = re.compile(r",(?![^()]*\))")
_PAIR = re.compile(r"(.+?)=([^,=()]*(?:\([^()]*\))?)\s*(?:,|$)")

# Brightness runs from 0 to 255.
_DARK = 135
_BRIGHTEST_INK = 70
_PALE = 215


@dataclass(frozen=True)
class Palette:
    """The colours that categories take, in their order or by their names."""

    colors: Sequence[str] = CATEGORIES
    by_value: Mapping[str, str] = field(default_factory=dict)
    is_given: bool = False
    """Whether the user listed the colours, which must then suffice."""
    is_grey: bool = False
    has_symbols: bool = False
    """Whether categories differ in shape too."""

    @property
    def is_usual(self) -> bool:
        return not (self.is_given or self.is_grey)

    @property
    def of_no_number(self) -> str:
        """The colour that lies off the scale."""
        return "#ffffff" if self.is_grey else GREY

    def colors_of(self, names: Sequence[str], title: str) -> Sequence[str]:
        """One for each category, or for the first few if our own do not suffice."""
        if self.by_value:
            missing = [repr(name) for name in names if name not in self.by_value]
            if missing:
                raise InputError(
                    f"{option('palette')} has no colour for the {title} {listed(missing)}; "
                    f"it names {listed(list(map(repr, self.by_value)))}"
                )
            return [self.by_value[name] for name in names]
        if self.is_given and len(self.colors) < len(names):
            raise InputError(
                f"{option('palette')} has {counted(len(self.colors), 'colour')}, but {title} "
                f"has {counted(len(names), 'value')}: {listed(names)}; give one for each"
            )
        return self.colors[: len(names)]

    def ramp(self, title: str) -> Sequence[str] | None:
        """For a scale, from low to high. None leaves the choice to the scale."""
        if self.is_given and len(self.colors) < 2:
            raise InputError(
                f"{option('palette')} has 1 colour, but the scale of {title} needs two or more, "
                "from low to high"
            )
        return GREY_RAMP if self.is_grey else self.colors if self.is_given else None

    def without(self, used: Collection[str]) -> "Palette":
        """What is left for the lines, once the nodes have these colours."""
        if self.is_grey:
            return Palette(_GREYS_OF_LINES, is_grey=True)
        colors = [color for color in self.colors if color not in used]
        if colors:
            return replace(self, colors=colors)
        return USUAL.without(used) if self.is_given else self


USUAL = Palette()
IN_GREY_ALONE = Palette(GREYS, is_grey=True)
"""Where the shapes are taken, as by the two modes of a graph."""


def palette_of(given: str | Sequence[str] | Mapping[Any, str] | None) -> Palette:
    """
    >>> palette_of("navy, #f80").colors, palette_of("Hi, John=red,B=00aa00").by_value
    (['#000080', '#ff8800'], {'Hi, John': '#ff0000', 'B': '#00aa00'})
    """
    if given is None:
        return USUAL
    if isinstance(given, str):
        if given.strip().lower() in ("grey", "gray"):
            return Palette((GREYS * 3)[:_MOST_IN_GREY], is_grey=True, has_symbols=True)
        pairs = {value.strip(): color for value, color in _PAIR.findall(given)}
        is_all_pairs = bool(pairs) and not _PAIR.sub("", given).strip()
        given = pairs if is_all_pairs else _BETWEEN_COLORS.split(given.strip(", "))
    if isinstance(given, Mapping):
        by_value = {str(value): _chosen_color(color) for value, color in given.items()}
        return Palette(list(by_value.values()), by_value, is_given=True)
    if not isinstance(given, Collection):
        given = [given]
    return Palette(list(map(_chosen_color, given)), is_given=True)


def _chosen_color(given: object) -> str:
    """The # may be left out, as a shell takes it for a comment."""
    text = str(given).strip()
    color = color_in(f"#{text}" if _HEX.fullmatch(text) else text)
    if color is None:
        raise InputError(
            f"{option('palette')}: {shorten(text, 60)!r} is not a colour; "
            "write one such as #aa5500 or navy"
        )
    return color


def color_in(value: object) -> str | None:
    """A colour as CSS writes it, or GML or GEXF, as it looks on white. None if it is none.

    >>> color_in("Navy"), color_in("#00000080"), color_in({"fill": "#f00"}), color_in("#1234")
    ('#000080', '#7f7f7f', '#ff0000', None)
    """
    from PIL.ImageColor import getrgb

    if isinstance(value, Mapping):
        if "r" not in value:
            return color_in(value.get("fill", value.get("color")))
        value = f"rgb({value['r']},{value.get('g')},{value.get('b')})"
    if not isinstance(value, str) or re.fullmatch(r"#\w{4}", value):  # That is an issue's number.
        return None
    try:
        *channels, opacity = (*getrgb(value.strip()), 255)[:4]
        return mixed("#ffffff", f"#{bytes(channels).hex()}", opacity / 255)
    except ValueError:
        return None


def category_color(number: int) -> str:
    return CATEGORIES[number % len(CATEGORIES)]


def mixed(color: str, other: str, share: float) -> str:
    """
    >>> mixed("#000000", "#ffffff", 0.2)
    '#333333'
    """
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (far - own) * share) for own, far in pairs).hex()


def ink_on(color: str) -> str:
    """The colour of text that can be read on `color`."""
    return "#ffffff" if _brightness(color) < _DARK else INK


def as_ink(color: str) -> str:
    """A shade of `color` that is dark enough for text on white."""
    kept = _BRIGHTEST_INK / max(_brightness(color), 1)
    return mixed(color, "#000000", max(1 - kept, 0))


def in_grey(color: str) -> str:
    return "#" + f"{round(_brightness(color)):02x}" * 3


def is_pale(color: str) -> bool:
    """Whether a shape of this colour needs a rim to be seen on white."""
    return _brightness(color) > _PALE


def on_dark(color: str) -> str:
    """A shade of `color` that can be seen on a dark background. Darker colours stay darker.

    >>> on_dark("#ffd729"), on_dark("#174639")
    ('#ffd729', '#4f7369')
    """
    if color == GREY:  # It marks what is of least interest, so it must not shine.
        return LINE
    brightness = _brightness(color)
    lift = 0.6 * max(_DARK - brightness, 0)
    return mixed(color, "#ffffff", lift / max(255 - brightness, 1))


def _brightness(color: str) -> float:
    red, green, blue = bytes.fromhex(color[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue
