"""The verb permute."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from linkgraph.cli.options import examples
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.cli.page_flags import page_options
from linkgraph.cli.searching import allow_long_numbers, limit_option
from linkgraph.cli.table_formats.typesetting import Typesetting
from linkgraph.pictures.page import Page


@click.command(
    epilog=examples(
        "permute 1234",
        "permute 1234 --order antilex -o orders.svg",
        "permute mississippi --count",
    )
)
@click.argument("text")
@click.option(
    "--order",
    type=click.Choice(["lex", "swap", "antilex"]),
    default="lex",
    show_default=True,
    help="lex is dictionary order, antilex changes the front fastest, swap is the recursive way.",
)
@limit_option
@click.option("--count", "counting", is_flag=True, help="Print only how many there are.")
@output_options(".svg", ".png", ".pdf")
@page_options
def permute(
    text: str, order: str, limit: int | None, counting: bool, output: Output, page: Page
) -> None:
    """List the distinct permutations of the characters of TEXT."""
    from linkgraph.puzzles.permutations import count_permutations, permutations

    def listed() -> Iterator[str]:
        return islice(permutations(text, order=order), limit)

    def draw(path: Path) -> None:
        from linkgraph.pictures.plots.permutations import draw_permutations

        draw_permutations(listed(), path, page)

    if counting:
        allow_long_numbers()
        count = count_permutations(text)
        result = Result(
            lambda: [str(count)], lambda: {"count": count}, lambda: [["count"], [count]], draw
        )
    else:
        result = Result(
            listed,
            lambda: {"permutations": listed()},
            lambda: zip(listed()),
            draw,
            setting=Typesetting(has_header=False),
        )
    output.emit(result)
