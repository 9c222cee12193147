"""What a run says on standard error: notes, warnings, and one line for a failure."""

import errno
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import click

from linkgraph.cli.exit_codes import BAD_INPUT, INTERRUPTED, OUT_OF_TIME, PIPE_CLOSED
from linkgraph.cli.process.streams import tell
from linkgraph.errors import LinkgraphError, TimeLimitError
from linkgraph.messages import log
from linkgraph.text import printable


class _Notes(logging.Handler):
    """Each is said once, though two versions of a site may both call for it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        kind = "warning" if record.levelno >= logging.WARNING else "note"
        line = f"{kind}: {printable(record.getMessage())}\n"
        if line not in self._said:
            self._said.add(line)
            tell(line)


@contextmanager
def notes_shown() -> Iterator[None]:
    """Print the library's notes and warnings."""
    notes = _Notes()
    log.setLevel(logging.INFO)
    log.addHandler(notes)
    try:
        yield
    finally:
        log.removeHandler(notes)


@contextmanager
def failures_explained() -> Iterator[None]:
    """End a failure in a message and an exit code, before click can end it in 1."""
    try:
        yield
    except TimeLimitError as error:
        _fail(str(error), OUT_OF_TIME)
    except LinkgraphError as error:
        _fail(str(error))
    except MemoryError:
        _fail("out of memory; try a smaller input or a larger machine")
    except EOFError as error:
        _fail(f"an input ended too soon ({error}); check that it is whole")
    except OSError as error:
        if _is_a_closed_pipe(error):
            sys.exit(PIPE_CLOSED)
        if error.errno == errno.EBADF and error.filename is None:
            _fail("standard output is closed; send it to a file, or to the null device")
        _fail(f"{error.filename or 'output'}: {error.strerror or error}")
    except click.ClickException as error:
        usage = io.StringIO()
        error.show(usage)
        tell(usage.getvalue())
        sys.exit(BAD_INPUT)
    except (KeyboardInterrupt, click.Abort):
        sys.exit(INTERRUPTED)


def _is_a_closed_pipe(error: OSError) -> bool:
    as_windows_says = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or as_windows_says


def _fail(message: str, code: int = BAD_INPUT) -> NoReturn:
    tell(f"error: {printable(message)}\n")
    sys.exit(code)
