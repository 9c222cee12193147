"""The door through which a Python caller reaches a public function.

It checks the keywords, and has every error, note and warning of the call speak of keywords. The
command imports the functions from their own modules, so its messages keep their flags.
"""

import difflib
import functools
import inspect
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Concatenate, ParamSpec, TypeVar

from linkgraph.errors import LinkgraphError
from linkgraph.keywords import FLAG, KNOWN_FLAGS, READING_DEFAULTS, Call, in_keywords
from linkgraph.notes import log

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Lazy = TypeVar("Lazy", bound="LazyResult")

_CALL: ContextVar[Call | None] = ContextVar("call", default=None)


def public(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as ``linkgraph`` offers it. Its ``**options``, if any, are those of reading."""
    log.addFilter(_reword_note)
    parameters = inspect.signature(function).parameters.values()
    defaults = {each.name: each.default for each in parameters if each.kind != each.VAR_KEYWORD}
    takes_options = any(each.kind == each.VAR_KEYWORD for each in parameters)
    if takes_options:
        defaults |= READING_DEFAULTS
    keywords = frozenset(defaults)
    switches = frozenset(name for name, default in defaults.items() if default is False)
    takes_graph = "graph" in keywords or function.__name__ == "diff"

    @functools.wraps(function)
    def called(*arguments: Any, **given: Any) -> Any:
        _check_keywords(function.__name__, given, list(defaults))
        plain = {
            name: value for name, value in given.items() if isinstance(value, str | float | int)
        }
        users_words = frozenset(_flags_among([*arguments, *given.values()]))
        call = Call(keywords, switches, plain, takes_graph, users_words)
        with _speaking_to(call):
            result = function(*arguments, **given)
        return _with_errors_reworded(result, call) if isinstance(result, Iterator) else result

    called.__module__ = "linkgraph"  # Where pickle finds it.
    return called


class LazyResult:
    """A result whose methods do some of the work, and so may fail after the call has returned."""

    def __init__(self) -> None:
        self._call = _CALL.get()


def part_of_the_call(
    method: Callable[Concatenate[Lazy, Arguments], Returned],
) -> Callable[Concatenate[Lazy, Arguments], Returned]:
    """Have a method of a `LazyResult` speak as the call did that made the result."""

    @functools.wraps(method)
    def called(self: Lazy, /, *arguments: Arguments.args, **given: Arguments.kwargs) -> Returned:
        with _speaking_to(self._call):
            return method(self, *arguments, **given)

    return called


def _check_keywords(function: str, given: Iterable[str], keywords: list[str]) -> None:
    for keyword in given:
        if keyword not in keywords:
            near = difflib.get_close_matches(keyword, keywords, 1)
            advice = f"did you mean {near[0]!r}?" if near else f"it takes {', '.join(keywords)}"
            raise TypeError(f"{function}() has no keyword {keyword!r}; {advice}")


def _flags_among(arguments: Iterable[Any]) -> Iterator[str]:
    """The words of a path or a text, and the nodes of a graph, that look like flags."""
    for argument in arguments:
        if isinstance(argument, str | os.PathLike):
            yield from FLAG.findall(os.fsdecode(argument))
        elif hasattr(argument, "has_node"):
            yield from filter(argument.has_node, KNOWN_FLAGS)


@contextmanager
def _speaking_to(call: Call | None) -> Iterator[None]:
    if call is None or call is _CALL.get():
        yield  # For the command, or in a method that the call itself uses.
        return
    token = _CALL.set(call)
    try:
        yield
    except LinkgraphError as error:
        _reword_error(error, call)
        raise
    finally:
        _CALL.reset(token)


def _with_errors_reworded(items: Iterator[Returned], call: Call) -> Iterator[Returned]:
    try:
        yield from items
    except LinkgraphError as error:
        _reword_error(error, call)
        raise


def _reword_error(error: BaseException | None, call: Call) -> None:
    """Its causes too, as a traceback shows them."""
    while isinstance(error, LinkgraphError):
        error.args = (in_keywords(str(error), call),)
        error = error.__cause__


def _reword_note(record: logging.LogRecord) -> bool:
    call = _CALL.get()
    if call is not None:
        record.msg, record.args = in_keywords(record.getMessage(), call), ()
    return True
