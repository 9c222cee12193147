"""The ``linkgraph`` command.

Modules here import the library inside their commands, so that ``--help`` costs only click.
"""

import gc
import logging
import os
import signal
import sys

import click

from linkgraph.algorithms.search import is_work_abandoned
from linkgraph.cli import grid_verbs, search_verbs
from linkgraph.cli.audit_verb import audit
from linkgraph.cli.cluster_verb import cluster
from linkgraph.cli.diff_verb import diff
from linkgraph.cli.export_verbs import draw, export, report
from linkgraph.cli.info_verb import info
from linkgraph.cli.links_verb import links
from linkgraph.cli.matrix_verb import matrix
from linkgraph.cli.nodes_verb import nodes
from linkgraph.cli.options import examples
from linkgraph.cli.output import BAD_INPUT, OUT_OF_TIME, Notes
from linkgraph.cli.rank_verb import rank
from linkgraph.cli.suggest_verb import suggest
from linkgraph.cli.wave_verb import wave
from linkgraph.errors import LinkgraphError, TimeLimitError
from linkgraph.text import printable
from linkgraph.version import __version__

INTERRUPTED = 130
PIPE_CLOSED = 141
_GRAPH_VERBS = [
    *(cluster, wave, rank, nodes, audit, suggest, links, diff),
    *(info, matrix, draw, report, export),
]


class Verbs(click.Group):
    """Lists the verbs in the order given, and ends every failure in one line and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> None:
        logger, notes = logging.getLogger("linkgraph"), Notes()
        logger.setLevel(logging.INFO)
        logger.addHandler(notes)
        try:
            try:
                super().invoke(ctx)
            finally:
                logger.removeHandler(notes)
                sys.stdout.flush()
        except LinkgraphError as error:
            _fail(str(error), OUT_OF_TIME if isinstance(error, TimeLimitError) else BAD_INPUT)
        except MemoryError:
            _fail("out of memory; try a smaller input or a larger machine", BAD_INPUT)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except OSError as error:
            # Python flushes again as it exits, and would complain of the same stream.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(PIPE_CLOSED)
            _fail(f"{error.filename or 'output'}: {error.strerror or error}", BAD_INPUT)


def _fail(message: str, code: int) -> None:
    click.echo(f"error: {printable(message)}", err=True)
    sys.exit(code)


@click.group(
    cls=Verbs,
    commands=[*_GRAPH_VERBS, *search_verbs.COMMANDS, *grid_verbs.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("cluster site/ -o clusters.svg", "info matrix.csv", "audit --help"),
)
@click.version_option(__version__, prog_name="linkgraph", message="%(prog)s %(version)s")
def cli() -> None:
    """Cluster, analyse and draw the graph in a folder of HTML pages, a matrix or a grid."""


def main() -> None:
    # A polite kill cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Idle BLAS threads spin when numpy and scipy load, on cores that a crawl's workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # A graph is many small objects and few cycles, so most collections would find nothing.
    gc.set_threshold(100_000)
    try:
        # On Windows, click would expand a quoted glob that is meant for --ignore or --exclude.
        cli(prog_name="linkgraph", windows_expand_args=False)
    except SystemExit as ending:
        if ending.code in (OUT_OF_TIME, INTERRUPTED) and is_work_abandoned():
            # An orderly exit waits for the threads of BLAS, and they for work that never ends.
            os._exit(int(ending.code))
        raise
    finally:
        gc.freeze()
