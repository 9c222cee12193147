"""Values as Python prints them, read without running anything."""

import ast
import re
from typing import Any

_WORDS = {"inf": float("inf"), "nan": float("nan"), "true": True, "false": False, "null": None}
_ONE_WEIGHT = re.compile(r"\{'weight': (-?[0-9]{1,15}(?:\.[0-9]+)?)\}")


class RepeatedKey(ValueError):
    """The argument is the key."""


def python_value(text: str) -> Any:
    """Raises `SyntaxError` or `ValueError`. What is no literal stays text, as a bare name does.

    >>> python_value("{'weight': np.float64(2.5), A: [-inf], 'day': date(2024, 5, 1)}")
    {'weight': 2.5, 'A': [-inf], 'day': 'date(2024, 5, 1)'}
    """
    if text == "{}":
        return {}
    weight = _ONE_WEIGHT.fullmatch(text)
    if weight:
        return {"weight": float(weight[1])}
    try:
        return _value(ast.parse(text, mode="eval").body)
    except (RecursionError, MemoryError, TypeError) as error:
        raise ValueError("it is no plain value") from error


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value=None | str() | int() | float() as value):
            return value
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            values = list(map(_value, items))
            return tuple(values) if isinstance(node, ast.Tuple) else values
        case ast.Dict(keys=keys, values=items):
            return without_repeats(list(zip(map(_value, keys), map(_value, items), strict=True)))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.Name(id=name):
            return _WORDS.get(name, name)
        case ast.Attribute(value=ast.Name(id="np"), attr="True_" | "False_" as truth):
            return truth == "True_"
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np")), args=[argument]):
            return _value(argument)
        case ast.Call(func=ast.Name(id="set" | "list"), args=[] | [_] as arguments):
            return _value(arguments[0]) if arguments else []
    return ast.unparse(node) if node else None


def without_repeats(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for key, value in pairs:
        if key in found:
            raise RepeatedKey(key)
        found[key] = value
    return found
