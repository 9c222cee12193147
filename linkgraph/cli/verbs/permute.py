"""The verb permute."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from linkgraph.cli.flags.common import examples
from linkgraph.cli.flags.picture import page_options
from linkgraph.cli.output import Output, Result, output_options
from linkgraph.cli.output.searches import allow_long_numbers, limit_option
from linkgraph.cli.output.typesetting import Typesetting
from linkgraph.messages import log
from linkgraph.pictures.page import Page


@click.command(
    epilog=examples(
        "permute 1234",
        "permute 1,2,10",
        "permute 1234 --order antilex -o orders.svg",
        "permute mississippi --count",
    )
)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--characters", is_flag=True, help="Permute commas and spaces too, and read no list.")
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
    words: tuple[str, ...],
    characters: bool,
    order: str,
    limit: int | None,
    counting: bool,
    output: Output,
    page: Page,
) -> None:
    """List the distinct permutations of the characters of TEXT, or of a list such as 1,2,3."""
    from linkgraph.puzzles.permutations import ItemList, count_permutations, typed_items

    typed = ItemList(list(" ".join(words)), "") if characters else typed_items(words)
    if typed.separator:
        log.info("read a list of %d items; --characters permutes each character", len(typed.items))
    elif not characters and not set(", ").isdisjoint(typed.items):
        log.info("permuted each character, spaces and commas too; write a list as a,b,c")

    def arranged() -> Iterator[Sequence[str]]:
        return islice(typed.arrangements(order), limit)

    def draw(path: Path) -> None:
        from linkgraph.pictures.plots.permutation_tiles import draw_permutations

        draw_permutations(arranged(), typed.separator, path, page)

    if counting:
        allow_long_numbers()
        count = count_permutations(typed.items)
        result = Result(
            lambda: [str(count)], lambda: {"count": count}, lambda: [["count"], [count]], draw
        )
    else:
        result = Result(
            text=lambda: map(typed.separator.join, arranged()),
            json=lambda: {"permutations": arranged()},
            csv=arranged if typed.separator else lambda: zip(arranged()),
            save=draw,
            typesetting=Typesetting(has_header=False),
        )
    output.emit(result)
