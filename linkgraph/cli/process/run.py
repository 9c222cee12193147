"""One run of the command, from its first signal handler to its exit code."""

import gc
import os
import sys

from linkgraph.cli.exit_codes import INTERNAL_ERROR, INTERRUPTED, OUT_OF_TIME
from linkgraph.cli.process import streams
from linkgraph.cli.process.signals import StopSignals
from linkgraph.processes import keep_freed_memory

_SHOW_THE_CURSOR = b"\x1b[?25h"


def run() -> None:
    streams.stand_in_for_closed()
    # Idle BLAS threads spin when numpy and scipy load, on cores that a crawl's workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # A graph is many small objects and few cycles, so most collections would find nothing.
    gc.set_threshold(100_000)
    keep_freed_memory()
    code = _run_a_verb()
    streams.settle(is_interrupted=code == INTERRUPTED)
    from linkgraph.processes.clock import is_work_abandoned

    if code == OUT_OF_TIME or is_work_abandoned():
        from linkgraph.files import discard_drafts

        discard_drafts()
        if sys.stderr.isatty():
            os.write(sys.stderr.fileno(), _SHOW_THE_CURSOR)  # A progress bar hides it.
        # An orderly exit frees each object, and waits for threads whose work may never end.
        os._exit(code)
    gc.freeze()
    sys.exit(code)


def _run_a_verb() -> int:
    stop = StopSignals()
    try:
        with stop:
            from linkgraph.cli.verbs import cli

            # On Windows, click would expand a quoted glob that is meant for --ignore or --exclude.
            cli(prog_name="linkgraph", windows_expand_args=False)
    except BaseException as ending:  # A panic in a library written in Rust is no Exception.
        # An interrupted import or native call may fail with any error of its own.
        if stop.has_come:
            return INTERRUPTED
        if isinstance(ending, SystemExit) and isinstance(ending.code, int):
            return ending.code
        _report_bug(ending)
        return INTERNAL_ERROR
    return 0


def _report_bug(error: BaseException) -> None:
    import traceback

    if sys.flags.dev_mode:
        streams.tell("".join(traceback.format_exception(error)))
    place = traceback.extract_tb(error.__traceback__)[-1]
    streams.tell(
        f"error: internal error, {error!r} in {os.path.basename(place.filename)}, "
        f"line {place.lineno}; please report it, with what PYTHONDEVMODE=1 prints\n"
    )
