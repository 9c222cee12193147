"""From numbers to colours, and to the texts that a reader sees."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.graph import Floats
from linkgraph.pictures.canvas import Pixels
from linkgraph.pictures.palette import BLUES, REDS

# A linear scale gives most values one colour if the largest is this many times the median.
_SKEWED = 50
_RED_TO_BLUE = (*reversed(REDS[1:]), "#f7f7f7", *BLUES[1:])


def is_skewed(sizes: Floats, ratio: float) -> bool:
    """Whether the largest is more than `ratio` times the median."""
    median = np.median(sizes / 2) * 2  # The mean of two huge values would overflow.
    return bool(sizes.max() / ratio > median)


def color_of(pixel: Pixels) -> str:
    return "#" + pixel.tobytes().hex()


@dataclass(frozen=True)
class Scale:
    """Values from `low` to `high` as shares from 0 to 1, and those as colours."""

    low: float
    high: float
    ramp: Sequence[str]
    least: float | None = None
    """On a logarithmic scale, the least size that is not zero."""

    @classmethod
    def of(cls, values: Floats, ramp: Sequence[str], *, from_zero: bool = False) -> "Scale":
        """Values of both signs get red and blue in place of `ramp`, equally deep for equal size."""
        sizes = np.abs(values[values != 0])
        if not len(sizes):
            return cls(0, 0, ramp)
        largest = float(sizes.max())
        low = float(values.min())
        high = float(values.max())
        least = float(sizes.min()) if is_skewed(sizes, _SKEWED) else None
        reaches_zero = high > 0 or from_zero
        if low < 0 and reaches_zero:
            return cls(-largest, largest, _RED_TO_BLUE, least)
        return cls(0 if from_zero else low, high, ramp, least)

    @property
    def name(self) -> str:
        return "linear" if self.least is None else "logarithmic"

    @property
    def has_signs(self) -> bool:
        return self.low < 0 < self.high

    def shares(self, values: Floats) -> Floats:
        low, high = self._stretched(np.array([self.low, self.high]))
        if low == high:
            return np.ones(np.shape(values))
        shares: Floats = (self._stretched(values) - low) / (high - low)
        return shares

    def pixels(self, shares: Floats) -> Pixels:
        stops = np.array([list(bytes.fromhex(color[1:])) for color in self.ramp])
        places = np.linspace(0, 1, len(stops))
        channels = [np.interp(shares, places, channel) for channel in stops.T]
        return np.stack(channels, axis=-1).round().astype(np.uint8)

    def marks(self) -> list[tuple[float, str]]:
        """Shares and their values: the two ends, and then others for which there may be room."""
        values = [self.low, self.high]
        if self.has_signs:
            values.append(0)
        if self.least is not None:
            largest = max(self.high, -self.low)
            powers = range(math.ceil(math.log10(self.least)), math.ceil(math.log10(largest)))
            values += [sign * 10.0**power for power in powers for sign in (1, -1)]
        else:
            values.append(float(f"{self.low / 2 + self.high / 2:.2g}"))
        values = [value for value in dict.fromkeys(values) if self.low <= value <= self.high]
        texts = distinct_texts(values, [number_text(value, 3) for value in values])
        return list(zip(self.shares(np.array(values)).tolist(), texts, strict=True))

    def _stretched(self, values: Floats) -> Floats:
        if self.least is None:
            return values / (max(self.high, -self.low) or 1)
        # Zero lies one step below the least size, as it has no logarithm.
        steps = np.log(np.maximum(np.abs(values), self.least)) - math.log(self.least) + 1
        stretched: Floats = np.sign(values) * steps
        return stretched


def number_text(value: float, digits: int = 4) -> str:
    """A number as a table would print it.

    >>> [number_text(value) for value in (104250, 2024, -897, 0.05, 12.3456, 0.000012, 3e15)]
    ['104,250', '2024', '−897', '0.05', '12.35', '0.000012', '3e+15']
    """
    size = abs(value)
    if 999.5 <= size < 1e12:
        text = f"{value:.0f}" if size < 9999.5 else f"{value:,.0f}"
    elif 1e-6 <= size < 1e-4:
        text = f"{float(f'{value:.3g}'):.8f}".rstrip("0")
    else:
        text = f"{value + 0:.{digits}g}"
    return _with_a_true_minus(text)


def distinct_texts(values: Sequence[float], texts: list[str]) -> list[str]:
    """The texts of different values, with more digits if any two are the same.

    >>> distinct_texts([20000.1, 20000.25], ["20,000", "20,000"])
    ['20,000.1', '20,000.2']
    """
    digits = 2
    while len(set(texts)) < len(set(values)) and digits < 17:
        digits += 1
        texts = [_with_a_true_minus(f"{value:,.{digits}g}") for value in values]
    return texts


def _with_a_true_minus(text: str) -> str:
    return "−" + text[1:] if text.startswith("-") else text
