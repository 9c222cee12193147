"""The verb matrix."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from linkgraph.algorithms.budget import Budget
from linkgraph.algorithms.measures import method_of
from linkgraph.cli.flags.budget import chance_options
from linkgraph.cli.flags.common import Verb, bundle, digits_option, examples, max_cells_option
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.picture import bare_option, page_options, title_option
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import IMAGE_SUFFIXES, Output, Result, output_options, paragraph
from linkgraph.cli.output.typesetting import Typesetting
from linkgraph.messages import log
from linkgraph.pictures.page import Page, Presentation
from linkgraph.text import counted

if TYPE_CHECKING:
    from linkgraph.algorithms.matrices import Matrix
    from linkgraph.graph import IndexedGraph


_FITS_A_SCREEN = 40
_DIGITS_OF_A_DENSITY = 3


@dataclass(frozen=True)
class _View:
    """Which matrix is wanted."""

    power: int | None
    closure: bool
    distances: bool
    blocks: str | None
    weighted: bool
    normalize: str | None
    laplacian: bool
    spectrum: bool
    order_by_cluster: bool

    def __post_init__(self) -> None:
        of_pairs = [self.closure, self.distances, self.blocks is not None]
        if [*of_pairs, self.power is not None, self.laplacian or self.spectrum].count(True) > 1:
            raise click.UsageError(
                "give only one of --power, --closure, --distances, --blocks and --laplacian or "
                "--spectrum"
            )
        if self.weighted and not (self.distances or self.blocks):
            raise click.UsageError("--weighted applies to --distances and --blocks")
        if self.normalize and any(of_pairs):
            raise click.UsageError(
                "--normalize applies to the matrix, --power, --laplacian and --spectrum"
            )
        if self.order_by_cluster and self.blocks:
            raise click.UsageError("give only one of --order-by-cluster and --blocks")


_view_options = bundle(
    "view",
    _View,
    click.option(
        "--power", type=click.IntRange(0, 10**18), metavar="K", help="Count the walks of K steps."
    ),
    click.option("--closure", is_flag=True, help="Mark every pair that a route joins."),
    click.option("--distances", is_flag=True, help="The steps of the shortest routes."),
    click.option("--blocks", metavar="ATTRIBUTE", help="The density between each two groups."),
    click.option(
        "--weighted",
        is_flag=True,
        help="Add up the weights for --distances, or take their mean for --blocks.",
    ),
    click.option(
        "--normalize", type=click.Choice(["rows"]), help="First divide each row by its sum."
    ),
    click.option("--laplacian", is_flag=True, help="Degrees on the diagonal, less the matrix."),
    click.option(
        "--spectrum", is_flag=True, help="Eigenvalues of the matrix, or of its --laplacian."
    ),
    click.option("--order-by-cluster", is_flag=True, help="Keep each community's nodes together."),
)


@click.command(
    cls=Verb,
    epilog=examples(
        "matrix graph.graphml --format csv",
        "matrix weather.csv --normalize rows --power 3",
        "matrix roads.xlsx --distances --weighted",
        "matrix ties.csv --nodes people.csv --blocks Team -o blocks.pdf",
        "matrix site/ --order-by-cluster -o heat.svg",
    ),
)
@_view_options
@max_cells_option
@digits_option
@chance_options
@output_options(*IMAGE_SUFFIXES)
@title_option
@bare_option
@page_options
@source_options
def matrix(
    source: Source,
    view: _View,
    max_cells: int,
    digits: int | None,
    budget: Budget,
    output: Output,
    title: str | None,
    bare: bool,
    page: Page,
) -> None:
    """Show a matrix, or its powers, distances, blocks or spectrum."""
    graph = source.load(detail_for("communities" if view.order_by_cluster else view.blocks))

    from linkgraph.algorithms import matrices
    from linkgraph.cli.output.matrices import matrix_lines, matrix_rows
    from linkgraph.files import check_cells
    from linkgraph.pictures.canvas.saving import save
    from linkgraph.pictures.plots.heat_map import heat_map

    presentation = Presentation(page, title, bare)
    method = method_of(graph, [], budget)
    communities: list[tuple[int, str]] = []
    remarks: list[str] = []
    test: dict[str, Any] = {}
    if view.order_by_cluster:
        graph, communities = matrices.ordered_by_cluster(graph, budget.clock, budget.seed)
    if view.blocks:
        found, remarks, test = _blocks(graph, view, budget, max_cells)
        digits = _DIGITS_OF_A_DENSITY if digits is None else digits
    else:
        found = _of_nodes(graph, view, budget, max_cells)
    found = replace(found, method=[*method, *found.method])
    if view.spectrum:
        is_symmetric = not graph.directed and not view.normalize
        work = partial(matrices.eigenvalues, found, symmetric=is_symmetric, max_cells=max_cells)
        output.emit(_spectrum(found, budget.clock.wait_for(work), view, presentation))
        return

    is_drawn = output.path is not None and output.path.suffix.lower() in IMAGE_SUFFIXES
    # A heat map of a sparse matrix is drawn without making it dense.
    is_only_drawn = is_drawn and output.format == "text"
    if not is_only_drawn:
        check_cells(len(found.labels) ** 2, max_cells, "the matrix")
    floods_the_screen = output.format == "text" and len(found.labels) > _FITS_A_SCREEN
    if floods_the_screen and output.path is not None:
        output = replace(output, format=None)
    output.emit(
        Result(
            lambda: chain(matrix_lines(found, digits), paragraph(remarks)),
            lambda: {"labels": found.labels, "rows": found.rows(), **test},
            lambda: matrix_rows(found),
            lambda path: save(heat_map(found, communities, presentation), path),
            typesetting=Typesetting(digits=digits),
        )
    )


def _of_nodes(graph: IndexedGraph, view: _View, budget: Budget, max_cells: int) -> Matrix:
    from linkgraph.algorithms import matrices

    if view.closure:
        return matrices.closure(graph, budget.clock, max_cells)
    if view.distances:
        if graph.has_distances and not view.weighted:
            log.info("the steps are counted; add --weighted to add up the distances")
        return matrices.distances(graph, budget.clock, weighted=view.weighted, max_cells=max_cells)
    own = matrices.with_rows_normalized(graph) if view.normalize else graph
    if view.power is not None:
        if graph.weighted and not view.normalize:
            log.info("the weights are multiplied; add --unweighted to count walks")
        found = budget.clock.wait_for(partial(matrices.power, own, view.power, max_cells))
    elif view.laplacian:
        found = matrices.laplacian(own)
    else:
        found = replace(matrices.adjacency(graph), cells=own.adjacency)
    if not view.normalize:
        return found
    title = (
        "Transition matrix"
        if view.power is None
        else f"Transitions in {counted(view.power, 'step')}"
    )
    sentence = f"Each row{' of 1/distance' * graph.has_distances} was divided by its sum."
    return replace(found, title=found.title if view.laplacian else title, method=[sentence])


def _blocks(
    graph: IndexedGraph, view: _View, budget: Budget, max_cells: int
) -> tuple[Matrix, list[str], dict[str, Any]]:
    """With what the text and the JSON say of their test."""
    from linkgraph.algorithms.matrices import block_densities
    from linkgraph.algorithms.partition import Partition
    from linkgraph.cli.output.matrices import denser_blocks, p_values
    from linkgraph.files import check_cells

    groups = Partition(graph, view.blocks or "", seed=budget.seed, clock=budget.clock)
    check_cells(len(groups) ** 2, max_cells, "the table of blocks")
    if graph.weighted and not view.weighted:
        log.info("the %ss are counted; add --weighted for their mean weight", graph.nouns[1])
    found, chance = block_densities(groups, budget, weighted=view.weighted)
    if chance is None:
        return found, list(found.method), {}
    verdict = denser_blocks(
        found, chance, groups.attribute or "", directed=graph.directed, weighted=view.weighted
    )
    test = {"p_values": iter(p_values(found, chance)), "permutations": chance.permutations}
    return found, [verdict, *found.method], test


def _spectrum(
    found: Matrix, values: list[complex], view: _View, presentation: Presentation
) -> Result:
    from linkgraph.cli.output.matrices import complex_json, complex_text
    from linkgraph.pictures.canvas.saving import save
    from linkgraph.pictures.plots.spectrum import spectrum_plot

    name = "transition matrix" if view.normalize else "adjacency matrix"
    heading = f"Spectrum of the {'Laplacian' if view.laplacian else name}"
    return Result(
        lambda: map(complex_text, values),
        lambda: {"labels": found.labels, "eigenvalues": complex_json(values)},
        lambda: [("real", "imaginary"), *((value.real, value.imag) for value in values)],
        lambda path: save(spectrum_plot(values, heading, found.method, presentation), path),
    )
