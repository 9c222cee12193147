"""The verb matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.flags.budget import time_limit_option
from linkgraph.cli.flags.common import Verb, examples, max_cells_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import bare_option, page_options, title_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import IMAGE_SUFFIXES, Output, Result, columns, output_options
from linkgraph.messages import log
from linkgraph.pictures.page import Page, Presentation
from linkgraph.text import printable, shorten

if TYPE_CHECKING:
    from linkgraph.algorithms.matrices import Matrix


_FITS_A_SCREEN = 40
_SHORT_LABEL = 12


@click.command(
    cls=Verb,
    epilog=examples(
        "matrix graph.graphml --format csv",
        "matrix matrix.csv --power 3",
        "matrix roads.xlsx --distances --weighted",
        "matrix site/ --order-by-cluster -o heat.svg",
    ),
)
@click.option(
    "--power", type=click.IntRange(0, 10**18), metavar="K", help="Count the walks of K steps."
)
@click.option("--closure", is_flag=True, help="Mark every pair that a route joins.")
@click.option("--distances", is_flag=True, help="The steps of the shortest routes.")
@click.option("--weighted", is_flag=True, help="With --distances: add up the weights.")
@click.option("--laplacian", is_flag=True, help="Degrees on the diagonal, less the matrix.")
@click.option("--spectrum", is_flag=True, help="Eigenvalues of the matrix, or of its --laplacian.")
@click.option("--order-by-cluster", is_flag=True, help="Keep each community's nodes together.")
@max_cells_option
@time_limit_option
@output_options(*IMAGE_SUFFIXES)
@title_option
@bare_option
@page_options
@source_options
def matrix(
    source: Source,
    power: int | None,
    closure: bool,
    distances: bool,
    weighted: bool,
    laplacian: bool,
    spectrum: bool,
    order_by_cluster: bool,
    max_cells: int,
    timeout: float | None,
    output: Output,
    title: str | None,
    bare: bool,
    page: Page,
) -> None:
    """Show a graph's matrix, or its powers, distances or spectrum."""
    views = [power is not None, closure, distances, laplacian or spectrum]
    if views.count(True) > 1:
        raise click.UsageError(
            "give only one of --power, --closure, --distances and --laplacian or --spectrum"
        )
    if weighted and not distances:
        raise click.UsageError("--weighted applies to --distances")
    graph = source.load(detail_for("communities" if order_by_cluster else None))

    from linkgraph.algorithms import matrices
    from linkgraph.files import check_cells
    from linkgraph.pictures.canvas.saving import save
    from linkgraph.pictures.plots.matrix_plots import heat_map, spectrum_plot

    presentation = Presentation(page, title, bare)
    budget = Budget(timeout)
    clock = budget.clock
    method = method_of(graph, [], budget)
    blocks: list[tuple[int, str]] = []
    if order_by_cluster:
        graph, blocks = matrices.ordered_by_cluster(graph, clock)
    if power is not None:
        if graph.weighted:
            log.info("the weights are multiplied; add --unweighted to count walks")
        found = clock.wait_for(partial(matrices.power, graph, power, max_cells))
    elif closure:
        found = matrices.closure(graph, clock, max_cells)
    elif distances:
        if graph.has_distances and not weighted:
            log.info("the steps are counted; add --weighted to add up the distances")
        found = matrices.distances(graph, clock, weighted=weighted, max_cells=max_cells)
    else:
        found = matrices.laplacian(graph) if laplacian else matrices.adjacency(graph)

    if spectrum:
        values = clock.wait_for(
            partial(matrices.eigenvalues, found, symmetric=not graph.directed, max_cells=max_cells)
        )
        heading = f"Spectrum of the {'Laplacian' if laplacian else 'adjacency matrix'}"
        result = Result(
            lambda: map(_complex_text, values),
            lambda: {"labels": found.labels, "eigenvalues": _complex_json(values)},
            lambda: [("real", "imaginary"), *((value.real, value.imag) for value in values)],
            lambda path: save(spectrum_plot(values, heading, method, presentation), path),
        )
    else:
        is_drawn = output.path is not None and output.path.suffix.lower() in IMAGE_SUFFIXES
        # A heat map of a sparse matrix is drawn without making it dense.
        is_only_drawn = is_drawn and output.format == "text"
        if not is_only_drawn:
            check_cells(len(graph) ** 2, max_cells, "the matrix")
        floods_the_screen = output.format == "text" and len(graph) > _FITS_A_SCREEN
        if floods_the_screen and output.path is not None:
            output = replace(output, format=None)
        result = Result(
            lambda: _text(found),
            lambda: {"labels": found.labels, "rows": found.rows()},
            lambda: _csv(found),
            lambda path: save(heat_map(replace(found, method=method), blocks, presentation), path),
        )
    output.emit(result)


def _text(found: Matrix) -> Iterator[str]:
    """Long labels stand on the rows alone, with numbers for the columns."""
    labels = heads = [printable(shorten(label, 60)) for label in found.labels]
    if max(map(len, labels)) > _SHORT_LABEL:
        heads = [str(number) for number in range(1, len(labels) + 1)]
        labels = list(columns(list(zip(heads, labels, strict=True)), "><"))

    def cells() -> Iterator[list[str]]:
        return (list(map(_cell_text, row)) for row in found.rows())

    # Two passes, as the cells of a large matrix would not fit in memory as text.
    widths, margin = list(map(len, heads)), max(map(len, labels))
    for row in cells():
        widths = list(map(max, widths, map(len, row)))
    for label, row in zip(["", *labels], chain([heads], cells()), strict=True):
        yield "  ".join([label.ljust(margin), *map(str.rjust, row, widths)])


def _cell_text(cell: float | None) -> str:
    if cell is None:
        return "-"
    return str(cell) if isinstance(cell, int) else f"{cell:.6g}"


def _csv(found: Matrix) -> Iterator[Sequence[object]]:
    yield ["", *found.labels]
    yield from ([label, *row] for label, row in zip(found.labels, found.rows(), strict=True))


def _complex_text(value: complex) -> str:
    real = f"{value.real: .6g}"
    if not value.imag:
        return real
    sign = "-" if value.imag < 0 else "+"
    return f"{real} {sign} {abs(value.imag):.6g}i"


def _complex_json(values: list[complex]) -> list[object]:
    if any(value.imag for value in values):
        return [[value.real, value.imag] for value in values]
    return [value.real for value in values]
