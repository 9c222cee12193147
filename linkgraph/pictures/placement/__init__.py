"""Where everything in a scene lies on its page.

`boxes` and `dots` each make a `Placement`. Here is what they share: that result, its caption, and
the marks that the user pinned.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from linkgraph.errors import InputError
from linkgraph.graph import Mask
from linkgraph.pictures.frame import Area, Frame, Key
from linkgraph.pictures.placement.curves import Strokes
from linkgraph.pictures.placement.geometry import Points, fitted, kept_within
from linkgraph.pictures.placement.labels import Label
from linkgraph.pictures.placement.sizes import Widths
from linkgraph.pictures.positions import Positions
from linkgraph.pictures.scene import Scene
from linkgraph.text import counted, shorten

_MOST_ELONGATED = 20
_ASPECTS = 0.3, 1.2


@dataclass(frozen=True)
class Outline:
    rings: Sequence[Points]
    color: str


@dataclass(frozen=True)
class Placement:
    scene: Scene
    frame: Frame
    plot: Area
    keys: Sequence[Key]
    caption: str
    em: float
    """The size of the marks' labels."""
    centres: Points
    halves: Points
    """Half of each mark's extent."""
    colors: Sequence[str]
    strokes: Strokes
    widths: Widths
    mark_labels: Mapping[int, Label]
    other_labels: Sequence[Label] = ()
    """Those of regions and of lines."""
    outlines: Sequence[Outline] = ()


def caption_of(
    scene: Scene,
    touching: int | None,
    marks: int = 0,
    regions: int = 0,
    weights: int = 0,
    *,
    names_parts: bool = False,
) -> str:
    """`touching` lines touch a third mark. The other numbers count labels that were left out."""
    unnamed = [counted(marks, *scene.marks.nouns)] if marks else []
    if regions and scene.regions is not None:
        unnamed.append(counted(regions, *scene.regions.nouns))
    sentences = list(scene.caption)
    if names_parts and scene.regions is not None:
        clusters = scene.regions.nouns[1]
        sentences.append(f"Bold names are {clusters}, and the other coloured names their parts.")
    if touching is None and len(scene.lines):
        many = scene.marks.nouns[1]
        sentences.append(f"Too dense to keep lines clear of the {many} that they pass.")
    elif touching:
        lines = "1 line touches" if touching == 1 else f"{touching:,} lines touch"
        sentences.append(f"Too dense to keep lines clear: {lines} a third {scene.marks.nouns[0]}.")
    if unnamed:
        sentences.append(f"Not labelled: {' and '.join(unnamed)}.")
    if weights:
        sentences.append(f"No room for {counted(weights, 'weight')}.")
    return " ".join(filter(None, sentences))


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
    """The height of a plot that ends where theirs did, or else has the shape of the points."""
    if positions is None or not positions.points:
        return None
    if positions.width is None or positions.plot_bottom is None:
        points = np.array(list(positions.points.values()))
        across, down = np.ptp(points.real), np.ptp(points.imag)
        return width * float(np.clip(down / across, *_ASPECTS)) if across else None
    height = positions.plot_bottom * width / positions.width - top
    is_sensible = width / _MOST_ELONGATED < height < width * _MOST_ELONGATED
    return height if is_sensible else None
