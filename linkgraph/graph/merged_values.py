"""The attributes of edges that were merged into one. A picture shows all, and a file the last."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class MergedValues:
    values: list[Any]


def add_value(column: dict[Any, Any], edge: object, value: object) -> None:
    if edge not in column:
        column[edge] = value
    elif isinstance(column[edge], MergedValues):
        column[edge].values.append(value)
    else:
        column[edge] = MergedValues([column[edge], value])


def each_value(value: object) -> list[Any]:
    return value.values if isinstance(value, MergedValues) else [value]


def last_value(value: object) -> Any:
    return each_value(value)[-1]


def joined(values: list[Any]) -> str:
    """
    >>> joined(["trade", "kin", "trade"])
    'kin and trade'
    """
    return " and ".join(sorted(set(map(str, values))))
