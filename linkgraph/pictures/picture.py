"""Choosing a view, and the picture that comes of it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from linkgraph.errors import InputError, LimitError
from linkgraph.files import MAX_CELLS, StrPath, replacing
from linkgraph.indexed import AnyGraph, Node, index
from linkgraph.pictures import node_views
from linkgraph.pictures.dot import default_engine, dot_source
from linkgraph.pictures.layout import rendered
from linkgraph.pictures.overview import overview
from linkgraph.pictures.scene import Scene
from linkgraph.pictures.subject import Subject
from linkgraph.pictures.wave_view import wave_tree
from linkgraph.text import counted

_CHOICES = {
    "view": ("auto", "full", "overview", "top", "wave"),
    "color": (None, "cluster", "depth", "none"),
    "engine": (None, "dot", "neato", "sfdp", "fdp", "twopi", "circo"),
}
_FORMS = ("svg", "png", "pdf", "dot")
# What stays readable at 1600 pixels wide: boxes with names, and circles with numbers.
_LEGIBLE_BOXES, _LEGIBLE_CIRCLES = 70, 130
_LIMITS = {"overview": 24, "top": 40, "wave": 40, "around": 37}
_MOST_IN_FULL = 200_000
_SCREEN_DPI = 96
_WIDEST = 1600
_LONGEST_PNG_SIDE = 32_000


@dataclass(frozen=True)
class Style:
    """Mirrors the command's flags."""

    view: str = "auto"
    around: Node | None = None
    color: str | None = None
    max_boxes: int | None = None
    title: str | None = None
    size: tuple[float, float] | None = None
    """In pixels."""
    dpi: float | None = None
    engine: str | None = None
    timeout: float = 30

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"{name} must be one of: {' '.join(filter(None, choices))}")
        if self.around is not None and self.view != "auto":
            raise InputError("--around is a view of its own; leave out --view")
        numbers = [
            self.timeout,
            *(self.size or ()),
            *(n for n in (self.max_boxes, self.dpi) if n is not None),
        ]
        if not all(0 < number < 1e6 for number in numbers):
            raise InputError("a picture's size, dpi, boxes and timeout must be from 1 to 999,999")


class Picture:
    """The result of `draw`. A notebook displays it."""

    def __init__(self, scene: Scene, style: Style) -> None:
        self._scene = scene if style.title is None else replace(scene, title=style.title)
        self._style = style
        self._engine = style.engine or default_engine(scene)

    @property
    def caption(self) -> str:
        """What the picture shows, and what it leaves out."""
        return " ".join(filter(None, self._scene.caption))

    @property
    def dot(self) -> str:
        return self._source(self._style.dpi or _SCREEN_DPI)

    @cached_property
    def svg(self) -> str:
        return self._bytes("svg").decode()

    def save(self, path: StrPath) -> None:
        """Write a file whose name ends in ``.svg``, ``.png``, ``.pdf`` or ``.dot``."""
        form = os.fspath(path).lower().rpartition(".")[2]
        if form not in _FORMS:
            raise InputError(f"cannot write {path}: its name must end in .{' .'.join(_FORMS)}")
        text = self.svg if form == "svg" else self.dot if form == "dot" else None
        data = self._bytes(form) if text is None else text.encode()
        with replacing(path) as file:
            file.write(data)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self._scene.title}>"

    def _source(self, dpi: float) -> str:
        if self._style.size:
            size = "{:.4f},{:.4f}!".format(*(side / dpi for side in self._style.size))
        else:
            size = f"{_WIDEST / _SCREEN_DPI:.2f},{2 * _WIDEST / _SCREEN_DPI:.2f}"
        return dot_source(self._scene, self._engine, size)

    def _bytes(self, form: str) -> bytes:
        style = self._style
        # A PNG of no stated size is drawn twice as fine as a screen, to stay sharp on a slide.
        dpi = style.dpi or _SCREEN_DPI * (2 if form == "png" and not style.size else 1)
        width, height = style.size or (_WIDEST * dpi / _SCREEN_DPI,) * 2
        if form == "png" and (width * min(width, height) > MAX_CELLS or width > _LONGEST_PNG_SIDE):
            raise LimitError(
                "a PNG may have 100 million pixels; lower --size or --dpi, or write SVG or PDF"
            )
        return rendered(self._source(dpi), self._engine, form, dpi, style.timeout)


def picture_of(subject: Subject, style: Style, *, default_view: str = "auto") -> Picture:
    """`default_view` is the verb's own, for when the user chose none."""
    graph = subject.graph
    if not graph.nodes:
        raise InputError("the graph has no nodes to draw")
    view = default_view if style.view == "auto" else style.view
    if style.around is not None:
        view = "around"
    subject.color = style.color or ("depth" if view == "wave" else subject.color)
    keep = [] if style.around is None else [graph.position(style.around)]
    if subject.color == "depth" or view == "wave":
        keep += subject.wave.order.tolist()  # A redirect on the way is a click.
    subject = subject.without_stubs(keep)
    scene = _scene(subject, style, view)
    if stubs := subject.folded_stubs:
        scene.caption.append(f"Not counted: {counted(stubs, 'redirect')}, folded into the pages.")
    return Picture(scene, style)


def _scene(subject: Subject, style: Style, view: str) -> Scene:
    graph = subject.graph
    if view == "auto":
        short = len(graph) <= _LEGIBLE_CIRCLES and max(map(len, graph.names)) <= 4
        if len(graph) <= (style.max_boxes or (_LEGIBLE_CIRCLES if short else _LEGIBLE_BOXES)):
            return node_views.full(subject, thinned=True)
        view = "top" if subject.route else "overview"
    if view == "full":
        if len(graph) + graph.edge_count > _MOST_IN_FULL:
            raise LimitError(
                f"{graph.totals} are past the limit of {_MOST_IN_FULL:,} together for "
                "--view full; try --view overview or --view top"
            )
        return node_views.full(subject)
    limit = style.max_boxes or _LIMITS[view]
    if view == "around":
        return node_views.around(subject, graph.position(style.around), limit)
    if view == "wave" and not style.max_boxes and len(graph) <= _LEGIBLE_BOXES:
        limit = len(graph)
    return {"overview": overview, "top": node_views.top, "wave": wave_tree}[view](subject, limit)


def draw(
    graph: AnyGraph,
    path: StrPath | None = None,
    *,
    view: str = "auto",
    around: Node | None = None,
    start: Node | None = None,
    route: Iterable[Node] = (),
    color: str | None = None,
    max_boxes: int | None = None,
    title: str | None = None,
    size: tuple[float, float] | None = None,
    dpi: float | None = None,
    engine: str | None = None,
    timeout: float = 30,
) -> Picture:
    """Draw a graph, and save the picture if `path` is given.

    The options are the flags of ``linkgraph draw``. `start` is where depth is counted from,
    `size` is in pixels, and `route` is drawn in red: repeat its first node to close a cycle.
    Raises `TimeLimitError` if the layout takes more than `timeout` seconds.

    >>> import networkx as nx
    >>> picture = draw(nx.cycle_graph(5), route=[0, 1, 2], title="A ring")
    >>> picture, "<svg" in picture.svg
    (<Picture: A ring>, True)
    """
    indexed = index(graph)
    subject = Subject(indexed, start=start, route=list(map(indexed.position, route)))
    style = Style(view, around, color, max_boxes, title, size, dpi, engine, timeout)
    picture = picture_of(subject, style)
    if path is not None:
        picture.save(path)
    return picture
