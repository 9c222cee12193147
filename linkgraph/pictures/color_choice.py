"""The colours that a user chooses: by a palette, or in the values of an attribute."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from linkgraph.errors import InputError
from linkgraph.messages import option
from linkgraph.pictures.palette import CATEGORIES, GREY, mixed
from linkgraph.text import counted, listed, shorten

_GREYS = ("#333333", "#ffffff", "#888888", "#d9d9d9")
# With five symbols, more would bring a circle that is too near the grey of the rest.
_MOST_IN_GREY = 10
# A line in the yellow is hard to see, and one in the red would pass for a route.
_FOR_LINES = tuple(color for color in CATEGORIES if color not in ("#ffd729", "#d83539"))

_BARE_HEX = re.compile(r"[0-9a-f]{6}", re.IGNORECASE)
_BETWEEN_COLORS = re.compile(r",(?![^()]*\))")
_PAIR = re.compile(r"(.+?)=([^,=()]*(?:\([^()]*\))?)\s*(?:,|$)")


@dataclass(frozen=True)
class Palette:
    """The colours that categories take, in their order or by their names."""

    colors: Sequence[str] = CATEGORIES
    by_value: Mapping[str, str] = field(default_factory=dict)
    ramp: Sequence[str] = ()
    """For a scale, from low to high. Without it, the scale chooses."""
    is_given: bool = False
    """Whether the user listed the colours, which must then suffice."""
    is_grey: bool = False
    has_symbols: bool = False
    """Whether categories differ in shape too."""
    name: str = ""
    """In a message, if it is not the whole of what the user gave."""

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
            values = listed(list(map(repr, names)))
            raise self._too_short(f"{title} has {len(names)} values: {values}; give one for each")
        return self.colors[: len(names)]

    def ramp_of(self, title: str) -> Sequence[str]:
        if len(self.ramp) == 1:
            raise self._too_short(f"the scale of {title} needs two or more, from low to high")
        return self.ramp

    def for_lines(self, of_nodes: Collection[str], values: Iterable[str]) -> "Palette":
        """The colours that are left once the nodes have theirs, or else the usual ones."""
        if self.is_grey:
            greys = "#555555", "#999999", "#222222", "#777777"
            return Palette(greys, ramp=("#bbbbbb", "#111111"), is_grey=True)
        taken = [color for color in self.colors if color in of_nodes]
        if self.is_given and (not taken or not self.by_value.keys().isdisjoint(values)):
            return self
        left = self.colors[len(set(taken)) :]
        if self.is_given and left and not self.by_value:
            name = f"after the nodes' colours, {option('palette')}"
            return replace(self, colors=left, ramp=left, name=name)
        return Palette([color for color in _FOR_LINES if color not in of_nodes] or _FOR_LINES)

    def _too_short(self, need: str) -> InputError:
        has = counted(len(self.colors), "colour")
        return InputError(f"{self.name or option('palette')} has {has}, but {need}")


USUAL = Palette()
IN_GREY_ALONE = Palette(_GREYS, ramp=("#e0e0e0", "#111111"), is_grey=True)
"""Where the shapes are taken, as by the two modes of a graph."""


def palette_of(given: Any) -> Palette:
    """From the text of the flag, a list of colours, or a mapping from values to colours.

    >>> palette_of("navy, #f80").colors, palette_of("Hi, John=red,B=00aa00").by_value
    (['#000080', '#ff8800'], {'Hi, John': '#ff0000', 'B': '#00aa00'})
    """
    if given is None:
        return USUAL
    if isinstance(given, str):
        if given.strip().lower() in ("grey", "gray"):
            return replace(IN_GREY_ALONE, colors=(_GREYS * 3)[:_MOST_IN_GREY], has_symbols=True)
        pairs = {value.strip(): color for value, color in _PAIR.findall(given)}
        is_all_pairs = bool(pairs) and not _PAIR.sub("", given).strip()
        given = pairs if is_all_pairs else _BETWEEN_COLORS.split(given.strip(", "))
    if hasattr(given, "items"):
        by_value = {_as_named(value): _chosen_color(color) for value, color in given.items()}
        return Palette(list(by_value.values()), by_value, is_given=True)
    colors = list(map(_chosen_color, given if isinstance(given, Collection) else [given]))
    return Palette(colors, ramp=colors, is_given=True)


def _as_named(value: object) -> str:
    """As a legend has it."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _chosen_color(given: object) -> str:
    """The # may be left out, as a shell takes it for a comment."""
    text = str(given).strip()
    color = color_in(f"#{text}" if _BARE_HEX.fullmatch(text) else text)
    if color is None:
        raise InputError(
            f"{option('palette')}: {shorten(text, 60)!r} is not a colour; "
            "write one such as #aa5500 or navy"
        )
    return color


def color_in(text: str) -> str | None:
    """A colour as CSS, R or Pajek writes it, as it looks on white. None if it is none.

    >>> [color_in(text) for text in ("Navy", "#00000080", "grey20", "RGB5555FF", "#1234")]
    ['#000080', '#7f7f7f', '#333333', '#5555ff', None]
    """
    from PIL.ImageColor import getrgb

    text = text.strip().lower()
    if re.fullmatch(r"#\w{4}", text):  # That is more often an issue's number.
        return None
    text = re.sub(r"^gr[ae]y(\d+)$", r"rgb(\1%,\1%,\1%)", text)
    text = re.sub(r"^rgb(?=[0-9a-f]{6}$)", "#", text)
    try:
        *channels, opacity = (*getrgb(text), 255)[:4]
        return mixed("#ffffff", f"#{bytes(channels).hex()}", opacity / 255)
    except ValueError:
        return None


def color_among_looks(looks: Mapping[str, Any]) -> object:
    """That in GML's ``graphics`` or GEXF's ``viz``, if they have one."""
    color = looks.get("fill", looks.get("color"))
    if not isinstance(color, Mapping):
        return color
    return color.get("hex") or f"rgb({color.get('r')},{color.get('g')},{color.get('b')})"
