"""The logger of notes and warnings, and how any message names an option.

A message gives an option and its value as data, and the front end that is in use spells them: as a
keyword to a Python caller, and as a flag to the command. So call these functions when the message
is made, and never when a module is imported.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("linkgraph")


_IN_THE_COMMAND = ContextVar("in the command", default=False)


@contextmanager
def spelt_as_flags() -> Iterator[None]:
    token = _IN_THE_COMMAND.set(True)
    try:
        yield
    finally:
        _IN_THE_COMMAND.reset(token)


def flag_name(keyword: str) -> str:
    return "--" + keyword.replace("_", "-")


def option(keyword: str, value: object = None, *, of: str = "", flag: str = "") -> str:
    """`of` is the function that has the keyword, if the caller may have called another.

    >>> option("max_cells"), option("negatives", "drop", of="load")
    ('max_cells=', 'load(..., negatives="drop")')
    >>> with spelt_as_flags():
    ...     option("unweighted", True), option("start", "0,1", flag="--from")
    ('--unweighted', '--from 0,1')
    """
    if _IN_THE_COMMAND.get():
        name = flag or flag_name(keyword)
        return name if value is None or value is True else f"{name} {value}"
    written = f'"{value}"' if isinstance(value, str) else "" if value is None else value
    return f"{of}(..., {keyword}={written})" if of else f"{keyword}={written}"


def options(**values: object) -> str:
    """Several that are given together."""
    return either(" ", ", ").join(option(keyword, value) for keyword, value in values.items())


def either(command: str, library: str = "") -> str:
    """For advice that is no keyword in the library. It may have no counterpart there at all.

    >>> either("--drop-node", "graph.remove_node()"), either("--width")
    ('graph.remove_node()', "the command's --width")
    """
    return command if _IN_THE_COMMAND.get() else library or f"the command's {command}"
