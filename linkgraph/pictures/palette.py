"""The colours of every picture."""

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

# Brightness runs from 0 to 255.
_DARK = 135
_BRIGHTEST_INK = 70
_PALE = 215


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
