"""The ``-o`` of a verb whose result is a picture of the graph, or an attribute of its nodes."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from linkgraph.cli.flags.picture import PictureFlags
from linkgraph.cli.output import PICTURE_SUFFIXES

if TYPE_CHECKING:
    from linkgraph.algorithms.analysed_graph import AnalysedGraph
    from linkgraph.graph import IndexedGraph

SUFFIXES = (*PICTURE_SUFFIXES, ".graphml", ".gexf", ".gml")


def save_result(
    path: Path,
    picture: PictureFlags,
    analysed: AnalysedGraph,
    annotated: Callable[[], IndexedGraph],
    *,
    view: str = "auto",
    color: str = "cluster",
) -> None:
    if path.name.lower().endswith(PICTURE_SUFFIXES):
        picture.save(analysed, path, view=view, color=color)
    else:
        from linkgraph.saver import save

        save(annotated(), path)
