"""The Python front end, as `linkgraph.cli` is the command's.

Each function here takes a caller's networkx graph or path, and converts it once. The puzzles and
games need no conversion, so they are public as they stand.
"""

import difflib
import functools
import inspect
from collections.abc import Callable
from typing import Any

from linkgraph.options import LoadOptions, declared


def public(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` as ``linkgraph`` offers it: a mistyped keyword gets the near one suggested."""
    keywords: list[str] = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.VAR_KEYWORD:
            keywords += [name for name, _, _ in declared(LoadOptions)]
        else:
            keywords.append(parameter.name)

    @functools.wraps(function)
    def called(*arguments: Any, **given: Any) -> Any:
        for keyword in sorted(given.keys() - keywords):
            near = difflib.get_close_matches(keyword, keywords, 1)
            advice = f"did you mean {near[0]!r}?" if near else f"it takes {', '.join(keywords)}"
            raise TypeError(f"{function.__name__}() has no keyword {keyword!r}; {advice}")
        return function(*arguments, **given)

    called.__module__ = "linkgraph"  # Where pickle finds it.
    return called
