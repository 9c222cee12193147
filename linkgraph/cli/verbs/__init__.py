"""The group of all the verbs. A run imports only the verb that it needs."""

import sys
from importlib import import_module
from typing import Any

import click

from linkgraph.cli.flags.common import examples
from linkgraph.cli.process.messages import failures_explained, notes_shown
from linkgraph.errors import LinkgraphError
from linkgraph.messages import spelt_as_flags
from linkgraph.version import __version__

# Each is the function of its name, in the module of its name.
_VERBS = (
    *("cluster", "wave", "rank", "nodes", "audit", "suggest", "links", "diff"),
    *("info", "matrix", "draw", "report", "export"),
    *("hamilton", "knight", "magic", "permute", "maze", "fill", "play"),
)


def _verb(name: str) -> click.Command:
    verb: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
    return verb


class _Verbs(click.Group):
    @property
    def commands(self) -> dict[str, click.Command]:
        return {name: _verb(name) for name in _VERBS}

    @commands.setter
    def commands(self, _none: object) -> None:
        """click starts a group with none."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_VERBS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _verb(cmd_name) if cmd_name in _VERBS else None

    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with failures_explained():
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> None:
        with spelt_as_flags(), failures_explained(), notes_shown():
            try:
                super().invoke(ctx)
            except (SystemExit, LinkgraphError):
                sys.stdout.flush()  # A "no" that could not be printed is a failure too.
                raise
            sys.stdout.flush()


@click.group(
    cls=_Verbs,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("cluster site/ -o clusters.svg", "info matrix.csv", "audit --help"),
)
@click.version_option(__version__, prog_name="linkgraph", message="%(prog)s %(version)s")
def cli() -> None:
    """Cluster, analyse and draw the graph in a folder of pages, a matrix or a grid."""
