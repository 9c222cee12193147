"""A scene as DOT text."""

import html
import textwrap
from dataclasses import replace

import graphviz

from linkgraph.formats.dot import dot_text
from linkgraph.pictures.scene import Arrow, Box, Scene
from linkgraph.text import printable, shorten

FONT = "Liberation Sans"
_INK, _MUTED, _RED = "#1c2430", "#56606e", "#d7191c"
_LINE, _FAINT_LINE = "#98a1ad", "#7d879428"
_MOST_FOR_DOT = 12
_MOST_FOR_NEATO = 3000
_MOST_CURVED = 250
_HEADER_COLUMNS = 130


def default_engine(scene: Scene) -> str:
    """By edge count: dot is the tidiest, and by far the first to take minutes."""
    edges = len(scene.arrows)
    # Only dot makes room for the labels of edges.
    if (scene.ranked and edges <= _MOST_FOR_NEATO) or _has_labels(scene):
        return "dot"
    if scene.directed and edges < len(scene.boxes) <= _MOST_FOR_DOT and not scene.of_clusters:
        return "dot"
    return "neato" if edges <= _MOST_FOR_NEATO and len(scene.boxes) <= 500 else "sfdp"


def _has_labels(scene: Scene) -> bool:
    return any(arrow.label for arrow in scene.arrows)


def dot_source(scene: Scene, engine: str, size: str, *, bare: bool = False) -> str:
    """`size` is Graphviz's attribute of that name. A `bare` picture has no header and no links."""
    dot = graphviz.Digraph("linkgraph") if scene.directed else graphviz.Graph("linkgraph")
    dot.attr(layout=engine, size=size, pad="0.3", bgcolor="white", outputorder="edgesfirst")
    dot.attr(fontname=FONT, tooltip=dot_text(scene.title), **_spacing(scene, engine))
    if not bare:
        dot.attr(label=_header(scene), labelloc="t", labeljust="l")
    shape = {"shape": "circle", "style": "filled", "fixedsize": "true"}
    if not scene.round:
        shape = {"shape": "box", "style": "filled,rounded", "height": "0.3", "width": "0.4"}
    if scene.ranked and not scene.round:
        # In a column of equal boxes no arrow passes behind a neighbour.
        longest = max(len(line) for box in scene.boxes for line in box.lines)
        shape["width"] = f"{0.2 + 0.09 * longest:.2f}"
    dot.attr("node", fontname=FONT, color="#00000040", **shape)
    dot.attr("edge", fontname=FONT, fontsize="12", fontcolor=_MUTED, color=_LINE, arrowsize="0.6")
    for place, box in enumerate(scene.boxes):
        attributes = _box_attributes(replace(box, url=None) if bare else box, scene)
        dot.node(f"n{place}", _label(box), _attributes=attributes)
    if scene.ranked and engine == "dot":
        joined = {end for arrow in scene.arrows for end in (arrow.source, arrow.target)}
        with dot.subgraph(graph_attr={"rank": "sink"}) as last_column:
            for place in sorted(set(range(1, len(scene.boxes))) - joined):
                last_column.node(f"n{place}")
    # The route goes last, to lie on top.
    for arrow in sorted(scene.arrows, key=lambda arrow: (arrow.on_route, not arrow.faint)):
        attributes = _arrow_attributes(arrow, scene, engine)
        dot.edge(f"n{arrow.source}", f"n{arrow.target}", _attributes=attributes)
    source: str = dot.source
    return source


def _spacing(scene: Scene, engine: str) -> dict[str, str]:
    if engine == "dot":
        if scene.ranked:
            return {"rankdir": "LR", "nodesep": "0.07", "ranksep": "1", "splines": "line"}
        return {"nodesep": "0.4", "ranksep": "0.6", "rankdir": "LR" if _has_labels(scene) else "TB"}
    curved = len(scene.arrows) <= _MOST_CURVED and len(scene.boxes) <= _MOST_CURVED
    spacing = {"overlap": "vpsc", "sep": "+11", "esep": "+4", "start": "1", "pack": "24"}
    if scene.of_clusters:
        spacing["sep"] = "+20"
    if engine == "twopi":
        spacing |= {"root": "n0", "ranksep": "1" if scene.round else "2.4"}
    return spacing | {"splines": "true" if curved else "line"}


def _label(box: Box) -> str:
    if not box.note:
        plain: str = graphviz.nohtml("\\n".join(map(dot_text, box.lines)))
        return plain
    ink = "white" if _is_dark(box.fill) else _INK
    rows = [f"<b>{_text(line or ' ', round(14 + 9 * box.size), ink)}</b>" for line in box.lines]
    cells = "".join(f"<tr><td>{row}</td></tr>" for row in [*rows, _text(box.note, 14, ink)])
    return f'<<table border="0" cellspacing="0" cellpadding="1">{cells}</table>>'


def _box_attributes(box: Box, scene: Scene) -> dict[str, str]:
    attributes = {"fillcolor": box.fill, "tooltip": dot_text(box.tooltip)}
    attributes["fontcolor"] = "white" if _is_dark(box.fill) else _INK
    attributes["fontsize"] = f"{14 + (5 if scene.round else 9) * box.size:.1f}"
    if scene.round:
        least = 0.42 + 0.1 * max(max(len(other.lines[0]) for other in scene.boxes[-20:]) - 2, 0)
        attributes["width"] = f"{max(least, 0.22 + 0.15 * len(box.lines[0])) + 0.42 * box.size:.2f}"
    else:
        attributes["margin"] = f"{0.1 + 0.12 * box.size:.2f},{0.04 + 0.12 * box.size:.2f}"
    if scene.of_clusters:
        attributes["width"] = f"{1 + 2 * box.size**2:.2f}"
        attributes["height"] = f"{0.5 + box.size**2:.2f}"
    if box.on_route:
        attributes |= {"color": _RED, "penwidth": "2"}
    if box.url and box.url.startswith(("http://", "https://")):
        attributes["href"] = graphviz.escape(html.escape(printable(box.url)))
    return attributes


def _arrow_attributes(arrow: Arrow, scene: Scene, engine: str) -> dict[str, str]:
    attributes = {}
    if arrow.strength:
        attributes["penwidth"] = f"{1 + 4 * arrow.strength:.1f}"
    if arrow.label:
        attributes["label"] = f" {arrow.label} "
    if scene.directed and (arrow.both_ways or scene.backwards):
        attributes["dir"] = "both" if arrow.both_ways else "back"
    if arrow.on_route:
        attributes |= {"color": _RED, "penwidth": "3"}
    if arrow.faint:
        attributes |= {"color": _FAINT_LINE, "constraint": "false", "arrowsize": "0.3"}
    if engine == "dot" and scene.ranked and arrow.source != arrow.target:
        attributes |= {"tailport": "e", "headport": "w"}
    if engine in ("neato", "fdp"):
        length = 1.25 if scene.round else 2.3 if scene.of_clusters else 1.2
        # Many edges to a node need room to be told apart.
        length *= min(max(len(scene.arrows) / len(scene.boxes) / 1.6, 1), 2)
        attributes["len"] = (
            f"{length * (1.5 if arrow.label else 1) * (3 if arrow.faint else 1):.2f}"
        )
    return attributes


def _is_dark(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue < 125


def _header(scene: Scene) -> str:
    """The title, the caption and the legend, as one HTML-like label."""

    # A crowded picture is scaled down, and its header should not shrink with it.
    scale = 1 if scene.ranked else min(max(len(scene.boxes) / 30, 1) ** 0.5, 6)
    large, small = round(24 * scale), round(14 * scale)

    def row(content: str) -> str:
        return f'<tr><td align="left">{content}</td></tr>'

    title = textwrap.wrap(printable(shorten(scene.title, 200)), _HEADER_COLUMNS // 2)
    caption = textwrap.wrap(" ".join(filter(None, scene.caption)), _HEADER_COLUMNS)
    rows = [row(f"<b>{_text(line, large, _INK)}</b>") for line in title]
    rows += [row(_text(line, small, _MUTED)) for line in caption]
    rows.append('<tr><td height="4"></td></tr>')
    entries: list[list[str]] = [[]]
    used = 0
    for color, meaning in scene.legend:
        if entries[-1] and used + len(meaning) > _HEADER_COLUMNS:
            entries.append([])
            used = 0
        entries[-1].append(f"{_text('■', large, color)}{_text(f' {meaning}     ', small, _INK)}")
        used += len(meaning) + 6
    rows += [row("".join(line)) for line in entries if line]
    rows.append('<tr><td height="14"></td></tr>')
    return f'<<table border="0" cellspacing="0" cellpadding="1">{"".join(rows)}</table>>'


def _text(text: str, size: int, color: str) -> str:
    escaped = html.escape(printable(text)).replace("\\", "\\\\")
    return f'<font point-size="{size}" color="{color}">{escaped}</font>'
