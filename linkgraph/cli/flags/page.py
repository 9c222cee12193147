"""The flags that say what page a picture goes on, which every verb with a picture has."""

import functools
from typing import Any

import click

from linkgraph.cli.flags.common import PICTURES, Command, in_section
from linkgraph.pictures.page import page_of

_PAGE_OPTIONS = [
    click.option(
        "--size", metavar="W[xH]", help="The page's exact size: 1600x900 (pixels), 8.5cm or 6x4in."
    ),
    click.option(
        "--font-size",
        type=float,
        metavar="PT",
        help="The smallest text.  [default: 7 pt on a page that has a length, else 11 px]",
    ),
    click.option("--dpi", type=float, metavar="N", help="A PNG's pixels to the inch."),
]

title_option = click.option("--title", metavar="TEXT", help="The heading; '' for none.")
bare_option = click.option("--bare", is_flag=True, help="No heading and no caption.")


def page_options(command: Command) -> Command:
    """Give the command a `page`, which is checked before any work is done."""

    @functools.wraps(command)
    def run(size: str | None, dpi: float | None, font_size: float | None, **values: Any) -> None:
        page = page_of(size, dpi, font_size)
        if str(click.get_current_context().params["path"]).lower().endswith(".png"):
            page.check_png()
        command(page=page, **values)

    return in_section(PICTURES, _PAGE_OPTIONS)(run)
