"""Bringing the places in a file of positions onto this page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.errors import InputError
from linkgraph.indexed import Mask
from linkgraph.pictures.frame import Area
from linkgraph.pictures.placement.geometry import Points, fitted, kept_within
from linkgraph.pictures.positions import Positions
from linkgraph.text import shorten

_MOST_ELONGATED = 20


@dataclass(frozen=True)
class Pins:
    """The places that the user gave. Without a file of positions, every mark is free."""

    is_free: Mask
    points: Points


def pins_of(
    positions: Positions | None, ids: Sequence[str], width: float, plot: Area, inset: complex
) -> Pins:
    """They stay where they were if the plot holds them. Otherwise they keep their shape."""
    if positions is None:
        return Pins(np.ones(len(ids), bool), np.zeros(len(ids), complex))
    is_pinned = np.array([name in positions.points for name in ids])
    if not is_pinned.any():
        theirs = next(iter(positions.points), None)
        has = "none" if theirs is None else f"names like {shorten(theirs, 60)!r}"
        raise InputError(
            f"{positions.source}: none of its nodes is in this picture; it has {has}, "
            f"and the picture has names like {shorten(ids[0], 60)!r}"
        )

    # All of the file's points count, so that any two figures made from it agree.
    points = np.array(list(positions.points.values())) * width / (positions.width or width)
    is_held = np.allclose(kept_within(points, 0j, plot), points, atol=0.01, rtol=0)
    if positions.width is None or not is_held:
        points = fitted(points, plot, inset, most_stretch=1)
    by_name = dict(zip(positions.points, points.tolist(), strict=True))
    return Pins(~is_pinned, np.array([by_name.get(name, 0j) for name in ids]))


def height_to_hold(positions: Positions | None, width: float, top: float) -> float | None:
    """The height of a plot that ends where theirs did."""
    if positions is None or positions.width is None or positions.plot_bottom is None:
        return None
    height = positions.plot_bottom * width / positions.width - top
    is_sensible = width / _MOST_ELONGATED < height < width * _MOST_ELONGATED
    return height if is_sensible else None
