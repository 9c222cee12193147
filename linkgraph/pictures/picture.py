"""The pipeline from an analysed graph to a file."""

import io
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from linkgraph.algorithms.analysed_graph import LAYOUT_FLAG, AnalysedGraph
from linkgraph.errors import InputError
from linkgraph.files import StrPath, write_json
from linkgraph.messages import log, option
from linkgraph.pictures.canvas import Canvas, saving
from linkgraph.pictures.dot_source import dot_source
from linkgraph.pictures.page import page_of
from linkgraph.pictures.painting import painted
from linkgraph.pictures.palette import in_grey
from linkgraph.pictures.placement import Placement
from linkgraph.pictures.placement.boxes import place_boxes
from linkgraph.pictures.placement.dots import place_dots
from linkgraph.pictures.positions import (
    FROM_THE_SOURCE,
    POSITIONS_FORMAT,
    POSITIONS_VERSION,
    positions_of_the_source,
)
from linkgraph.pictures.style import Style
from linkgraph.pictures.views import fallback_scenes, wanted_scene
from linkgraph.pictures.views.appearance import Appearance
from linkgraph.processes.clock import within
from linkgraph.text import counted

_SUFFIXES = ("svg", "png", "pdf", "dot", "json")


class Picture:
    """The result of `draw`. A notebook displays it."""

    def __init__(self, look: Appearance, view: str) -> None:
        self._look = look
        self._view = view
        self._wanted = wanted_scene(look, view)

    @property
    def caption(self) -> str:
        """What the picture shows, and what it leaves out."""
        return self._placement.caption

    @property
    def dot(self) -> str:
        style = self._look.style
        if style.engine is None:
            return dot_source(self._placement, style)
        # The engine is for whoever reads the DOT to run.
        return dot_source(self._placed(replace(style, engine=None, layout_timeout=None)), style)

    @cached_property
    def svg(self) -> str:
        return self._canvas.svg()

    @property
    def positions(self) -> dict[str, Any]:
        """What ``.json`` holds: the page's size, and each node's centre, radius and colour."""
        placement = self._placement
        canvas = self._canvas
        plot = placement.plot
        shapes = placement.centres.round(2).tolist(), placement.halves.imag.round(2).tolist()
        marks = zip(placement.scene.marks.ids, *shapes, placement.colors, strict=True)
        return {
            "format": POSITIONS_FORMAT,
            "version": POSITIONS_VERSION,
            "width": round(canvas.page_width, 3),
            "height": round(canvas.page_height, 3),
            "unit": canvas.page.unit,
            "plot": {"top": round(plot.top, 3), "bottom": round(plot.top + plot.height, 3)},
            "nodes": [
                {"id": name, "x": centre.real, "y": centre.imag, "radius": radius, "color": color}
                for name, centre, radius, color in marks
            ],
        }

    def save(self, path: StrPath) -> None:
        """Write a file whose name ends in ``.svg``, ``.png``, ``.pdf``, ``.dot`` or ``.json``."""
        suffix = saving.suffix_of(path)
        if suffix not in _SUFFIXES:
            raise InputError(f"cannot write {path}: its name must end in .{' .'.join(_SUFFIXES)}")
        if suffix == "png":
            self._look.style.page.check_png()
        if suffix == "dot":
            saving.write(self.dot.encode(), path)
        elif suffix == "json":
            text = io.StringIO()
            write_json(text, self.positions)
            saving.write(text.getvalue().encode(errors="backslashreplace"), path)
        else:
            saving.save(self._canvas, path)

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        title = self._look.style.title
        return f"<Picture: {self._wanted.title if title is None else title}>"

    def __getstate__(self) -> dict[str, Any]:
        """Pickle takes no XML tree, so a copy paints its canvas anew."""
        return {name: value for name, value in vars(self).items() if name != "_canvas"}

    @cached_property
    def _placement(self) -> Placement:
        return self._placed(self._look.style)

    @cached_property
    def _canvas(self) -> Canvas:
        canvas = painted(self._placement)
        if self._look.style.palette.is_grey:
            canvas.recolor(in_grey)
        return canvas

    def _placed(self, style: Style) -> Placement:
        placement = within(style.layout_timeout, partial(self._first_that_fits, style), LAYOUT_FLAG)
        if style.positions is not None:
            scene = placement.scene
            matched = sum(name in style.positions.points for name in scene.marks.ids)
            log.info(
                "%s: %s of the picture's %s matched, of the %s there",
                style.positions.source,
                f"{matched:,}",
                counted(len(scene.marks), *scene.marks.nouns),
                f"{len(style.positions.points):,}",
            )
        return placement

    def _first_that_fits(self, style: Style) -> Placement:
        remarks = self._look.method
        graph = self._look.analysed.graph
        whole = self._look.analysed.whole[0]
        aliases = len(whole) - len(graph)
        if aliases:
            folded = counted(aliases, graph.domain.alias_noun)
            edges = counted(whole.edge_count - graph.edge_count, graph.nouns[1])
            remarks.append(f"Not counted: {folded} and {edges}, folded into the rest.")
        for scene in chain([self._wanted], fallback_scenes(self._look, self._view, self._wanted)):
            caption = [*scene.caption, *scene.marks.meaning_of_shapes, *remarks]
            place = place_boxes if scene.shape == "boxes" else place_dots
            if placement := place(replace(scene, caption=caption), style, self._look.analysed.seed):
                return placement
        raise AssertionError("the last scene has dots, which always fit")


def picture_of(
    analysed: AnalysedGraph, style: Style, *, usual_view: str = "auto", usual_color: str = "cluster"
) -> Picture:
    """The usual view and colour are the verb's own, for when the user chose none."""
    graph = analysed.graph
    if not graph.nodes:
        raise InputError("the graph has no nodes to draw")
    if style.positions is FROM_THE_SOURCE:
        style = replace(style, positions=positions_of_the_source(graph))
    view = usual_view if style.view == "auto" else style.view
    keep = []
    if style.around is not None:
        view = "around"
        keep = [graph.position(style.around)]
    if view == "wave":
        usual_color = "depth"
    # Two sets of colours are hard to read, so the nodes give way unless the user wants theirs.
    gives_way = style.edge_color is not None and not analysed.is_asked_for_clusters
    if usual_color == "cluster" and (gives_way or not analysed.shows_clusters):
        usual_color = "none"
    if not analysed.shows_clusters and (view == "overview" or style.color == "cluster"):
        asked = option("view", "overview") if view == "overview" else option("color", "cluster")
        raise InputError(f"{asked} shows clusters; leave it out, or {option('by', 'none')}")
    if view == "overview" and style.edge_color is not None:
        raise InputError(f"a line of the overview is many edges; leave out {option('edge_color')}")
    variables_shown = style.color or usual_color, style.size_by, style.label
    if view == "wave" or "depth" in variables_shown:
        keep += analysed.wave.order.tolist()  # An alias on the way is a step.
    shown = replace(analysed.without_aliases(keep), layout_timeout=style.layout_timeout)
    look = Appearance(shown, _on_their_page(style), usual_color)
    look.check_names()
    return Picture(look, view)


def _on_their_page(style: Style) -> Style:
    """A picture of no stated size is as wide as the one whose positions it takes."""
    page = style.page
    given = style.positions
    if given is None or given.width is None or page.width is not None:
        return style
    font_size = page.smallest_text * page.points_per_unit if page.is_text_chosen else None
    theirs = page_of(f"{given.width:f}{given.unit}", None, font_size)
    usual_dpi = theirs.dpi if given.unit == "pt" else None
    return replace(style, page=replace(theirs, dpi=page.dpi or usual_dpi))
