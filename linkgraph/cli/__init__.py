"""The ``linkgraph`` command.

This module imports next to nothing, so that Ctrl-C is quiet from the start. The others import the
library inside their commands, so that ``--help`` costs only click.
"""

import sys

from linkgraph.cli.exit_codes import INTERRUPTED


def main() -> None:
    try:
        from linkgraph.cli.process.run import run

        run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def __getattr__(name: str) -> object:
    """`cli` is the click group, for running the verbs within a process."""
    if name != "cli":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from linkgraph.cli.verbs import cli

    return cli
