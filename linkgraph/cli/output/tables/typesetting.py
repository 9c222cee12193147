"""A table as columns of text, for a terminal or a document."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, zip_longest

from linkgraph.cells import are_numbers, cell_text, cell_texts
from linkgraph.errors import LimitError

_MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Typesetting:
    has_header: bool = True
    most_rows: int | None = None
    digits: int | None = None
    """Decimal places, if they are not chosen for each column."""


@dataclass(frozen=True)
class SetColumn:
    heading: str
    cells: list[str]
    is_numeric: bool


def set_columns(table: Iterable[Iterable[object]], typesetting: Typesetting) -> list[SetColumn]:
    rows = iter(table)
    headings = list(next(rows, ())) if typesetting.has_header else []
    body, size = [], 0
    for row in islice(rows, typesetting.most_rows):
        body.append(list(row))
        size += len(body[-1])
        if size > _MOST_CELLS:
            raise LimitError(
                f"the table passes {_MOST_CELLS:,} cells, too many for a document; "
                "write it as .csv or .xlsx"
            )
    return [
        SetColumn(cell_text(heading), cell_texts(values, typesetting.digits), are_numbers(values))
        for heading, *values in zip_longest(headings, *body)
    ]
