"""The standard streams, any of which may be closed, full, or a terminal that obeys escape codes."""

import io
import os
import sys
from typing import TextIO, cast

from linkgraph.text import printable_lines


def stand_in_for_closed() -> None:
    """Or the next file to be opened would take a closed stream's number, and get its output.

    Input and output are opened the wrong way round, so a verb that needs them still fails.
    """
    if sys.stdin is None:
        sys.stdin = _null_stream(os.O_WRONLY, "r")
    if sys.stdout is None:
        sys.stdout = _null_stream(os.O_RDONLY, "w")
    if sys.stderr is None:
        sys.stderr = _null_stream(os.O_WRONLY, "w")


def _null_stream(access: int, mode: str) -> TextIO:
    descriptor = os.open(os.devnull, access)  # The lowest that is free.
    os.set_inheritable(descriptor, True)
    return cast(TextIO, open(descriptor, mode, encoding="utf-8", errors="replace", closefd=False))


def standard_output(form: str) -> TextIO:
    """Standard output: UTF-8 for programs, the terminal's own encoding for people."""
    is_text = form == "text"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if is_text else "utf-8", errors="backslashreplace")
    # Text has colours of our own, and is made inert line by line.
    if sys.stdout.isatty() and not is_text:
        return cast(TextIO, _InertOutput())
    return sys.stdout


class _InertOutput(io.TextIOBase):
    """Standard output without the characters that could steer a terminal."""

    def write(self, text: str) -> int:
        return sys.stdout.write(printable_lines(text))


def tell(text: str) -> None:
    """Write to standard error. That nobody can read it is no reason to withhold the result."""
    try:
        sys.stderr.write(printable_lines(text))
        sys.stderr.flush()
    except OSError:
        _discard(sys.stderr)


def settle(*, is_interrupted: bool) -> None:
    """Leave nothing for Python to flush at exit, where a failure would change the exit code."""
    if is_interrupted and not sys.stdout.seekable():
        _discard(sys.stdout)  # A pipe that nobody reads would hold us up for ever.
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _discard(stream)


def _discard(stream: TextIO) -> None:
    """Send to nowhere what it holds, and all that it is given from now on."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
