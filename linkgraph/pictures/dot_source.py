"""A picture as DOT, for those who go on in Graphviz."""

import html
import re
import textwrap

import graphviz
import numpy as np

from linkgraph.formats.graphs.dot import dot_text
from linkgraph.pictures.canvas.fonts import FAMILY
from linkgraph.pictures.frame import ColorBar, LineSample, Swatch
from linkgraph.pictures.palette import INK, LINE, MUTED, NEGATIVE, RED, in_grey, ink_on, is_pale
from linkgraph.pictures.placement import Placement
from linkgraph.pictures.scale import number_text
from linkgraph.pictures.scene import MOST_LABELLED_WEIGHTS, Columns
from linkgraph.pictures.style import Style
from linkgraph.pictures.symbols import CIRCLE, SQUARE, SYMBOLS
from linkgraph.text import printable, shorten

_FONT_SIZE = 14
_POINTS_IN_AN_INCH = 72
_HEADER_COLUMNS = 130
_MOST_NAMED = 500
_MOST_IN_A_SMALL_TREE = 12
_GLYPHS = dict(zip(SYMBOLS, ["●○", "■□", "▲△", "◆◇", "▼▽"], strict=True))
# A quote in a user's text is escaped, so this finds only our own colours.
_COLOR = re.compile(r'(?<=color=")#[0-9a-f]{6}')


def dot_source(placement: Placement, style: Style) -> str:
    """Dots keep their places unless the user chose an engine. Graphviz lays out boxes anew."""
    scene = placement.scene
    lines = placement.scene.lines
    is_our_own_layout = scene.shape != "boxes" and style.engine is None
    is_pinned = style.positions is not None or is_our_own_layout
    is_a_small_tree = lines.has_arrows and len(lines) < len(scene.marks) <= _MOST_IN_A_SMALL_TREE
    has_layers = is_a_small_tree or isinstance(scene.arrangement, Columns)
    engine = style.engine or ("dot" if has_layers else "neato")

    dot = graphviz.Digraph("linkgraph") if lines.has_arrows else graphviz.Graph("linkgraph")
    dot.attr(layout="nop" if is_pinned else engine, pad="0.3", outputorder="edgesfirst")
    dot.attr(fontname=FAMILY, bgcolor="white", forcelabels="false", rankdir="LR")
    if not is_pinned:
        dot.attr(overlap="false", sep="+12")
    page = style.page
    if page.width is not None:
        sides = page.width, page.height or 4 * page.width
        inches = [side * page.points_per_unit / _POINTS_IN_AN_INCH for side in sides]
        dot.attr(size="{:.4f},{:.4f}!".format(*inches))
    header = _header(placement, is_bare=style.bare)
    if header:
        dot.attr(label=header, labelloc="t", labeljust="l")
    shape = {"shape": "circle", "style": "filled", "fixedsize": "true"}
    if scene.shape == "boxes":
        shape = {"shape": "box", "style": "filled,rounded", "height": "0.3", "width": "0.4"}
    dot.attr("node", fontname=FAMILY, color="#00000000", **shape)
    dot.attr("edge", fontname=FAMILY, fontsize="12", fontcolor=MUTED, color=LINE, arrowsize="0.6")

    for place in range(len(scene.marks)):
        dot.node(f"n{place}", _attributes=_mark(placement, place, is_pinned=is_pinned))
    widths = placement.widths.of(lines.weights) * _FONT_SIZE / placement.em
    # The route goes last, to lie on top.
    for line in np.argsort(lines.is_on_route, kind="stable").tolist():
        ends = f"n{lines.sources[line]}", f"n{lines.targets[line]}"
        dot.edge(*ends, _attributes={"penwidth": f"{widths[line]:.2f}"} | _line(placement, line))
    source: str = dot.source
    return _COLOR.sub(lambda color: in_grey(color[0]), source) if style.palette.is_grey else source


def _mark(placement: Placement, place: int, *, is_pinned: bool) -> dict[str, str]:
    marks = placement.scene.marks
    color = placement.colors[place]
    scale = _FONT_SIZE / placement.em
    tooltip = marks.tooltips[place] if marks.tooltips else marks.ids[place]
    attributes = {"label": "", "fillcolor": color, "tooltip": graphviz.nohtml(dot_text(tooltip))}
    label = placement.mark_labels.get(place)
    if label is not None:
        text = graphviz.nohtml("\\n".join(map(dot_text, label.block.lines)))
        if label.has_background:
            attributes |= {"xlabel": text, "fontcolor": INK}
        else:
            attributes |= {"label": text, "fontcolor": ink_on(color)}
    elif len(marks) <= _MOST_NAMED:
        attributes["xlabel"] = graphviz.nohtml(dot_text(marks.labels[place]))
    if placement.scene.shape != "boxes":
        attributes["width"] = f"{2 * placement.halves[place].real * scale / _POINTS_IN_AN_INCH:.3f}"
    if is_pale(color):
        attributes["color"] = MUTED
    if marks.symbols[place] != CIRCLE:
        attributes |= {"shape": marks.symbols[place].replace(SQUARE, "box"), "style": "filled"}
        if placement.scene.shape != "boxes":
            attributes["height"] = attributes["width"]
    if is_pinned:
        centre = placement.centres[place] * scale
        attributes["pos"] = f"{centre.real:.1f},{-centre.imag:.1f}!"
    if marks.is_ringed[place]:
        attributes |= {"color": RED, "penwidth": "2"}
    url = marks.urls[place] if marks.urls else None
    if url and url.startswith(("http://", "https://")):
        attributes["href"] = graphviz.escape(html.escape(printable(url)))
    return attributes


def _line(placement: Placement, line: int) -> dict[str, str]:
    lines = placement.scene.lines
    attributes = {}
    if lines.weight_name is not None and len(lines) <= MOST_LABELLED_WEIGHTS:
        attributes["label"] = f" {number_text(float(lines.weights[line]))} "
    if lines.has_arrows and lines.is_mutual[line]:
        attributes["dir"] = "both"
    if lines.weights[line] < 0:
        attributes |= {"color": NEGATIVE, "style": "dashed"}
    if lines.is_faint[line]:
        attributes["color"] = f"{LINE}50"
    if lines.coloring is not None:
        code = int(lines.coloring.codes[line])
        attributes["color"] = lines.coloring.swatches[code].color
    if lines.is_on_route[line]:
        attributes |= {"color": RED, "penwidth": "3"}
    return attributes


def _header(placement: Placement, *, is_bare: bool) -> str:
    """The heading, the caption and the colours' keys, as one HTML-like label."""
    rows = []
    if not is_bare:
        title = textwrap.wrap(printable(shorten(placement.frame.title, 200)), _HEADER_COLUMNS // 2)
        caption = textwrap.wrap(" ".join(placement.scene.caption), _HEADER_COLUMNS)
        rows += [f"<b>{_text(line, 24, INK)}</b>" for line in title]
        rows += [_text(line, _FONT_SIZE, MUTED) for line in caption]
    for key in placement.keys:
        if isinstance(key, Swatch):
            meaning = _text(f" {shorten(key.name, 80)}{key.note}", _FONT_SIZE, INK)
            filled, hollow = list(_GLYPHS[key.symbol])
            glyph, color = (hollow, INK) if key.color == "#ffffff" else (filled, key.color)
            rows.append(_text(glyph, _FONT_SIZE, color) + meaning)
        elif isinstance(key, LineSample):
            rows.append(_text("▬", _FONT_SIZE, key.color) + _text(f" {key.name}", _FONT_SIZE, INK))
        elif isinstance(key, ColorBar):
            low, high = number_text(key.scale.low), number_text(key.scale.high)
            ramp = "".join(_text("■", _FONT_SIZE, color) for color in key.scale.ramp)
            rows.append(ramp + _text(f" {key.name}, from {low} to {high}", _FONT_SIZE, INK))
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in rows)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>' if rows else ""


def _text(text: str, size: int, color: str) -> str:
    escaped = html.escape(printable(text)).replace("\\", "\\\\")
    return f'<font point-size="{size}" color="{color}">{escaped}</font>'
