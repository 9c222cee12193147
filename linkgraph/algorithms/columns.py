"""What the name of a column means, wherever a user gives one."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from linkgraph.algorithms.measures import MEASURES
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.text import listed

COMPUTED = "computed:"
"""Before a name that an attribute has too, it asks for what linkgraph works out."""
GROUPINGS = ("component", "community", "community_name", "part", "part_name", "folder", "section")
NUMBERED_GROUPINGS = ("component", "community", "part")
"""Their cells count from 1 for the largest."""
COMPUTED_COLUMNS = (*MEASURES, *GROUPINGS, "depth")
OTHER_ID = "other_id"
"""An attribute ``id``, where that is the column of the nodes' names."""


class Column(NamedTuple):
    name: str
    is_attribute: bool


def column_named(
    graph: IndexedGraph, wanted: str, computed: Sequence[str] = COMPUTED_COLUMNS
) -> Column:
    """An attribute, or else one of `computed`. Letter case counts only where it tells two apart."""
    keys = list(graph.node_data)
    columns = {str(key): Column(key, is_attribute=True) for key in keys}
    if "id" in columns:
        columns.setdefault(OTHER_ID, columns["id"])
    for name in computed:
        columns[COMPUTED + name] = Column(name, is_attribute=False)
        columns.setdefault(name, columns[COMPUTED + name])

    wanted = str(wanted)
    folded = wanted.strip().casefold()
    alike = [name for name in columns if name.casefold() == folded]
    if wanted in columns or alike:
        return columns[wanted if wanted in columns else alike[0]]
    if folded in graph.domain.own_columns:
        raise InputError(
            f"{folded} is not recorded in this graph; export its {graph.nouns[0]}s again"
        )
    near = difflib.get_close_matches(folded, columns, 1)
    guess = f" (did you mean {near[0]!r}?)" if near else ""
    attributes = listed(keys, 40) or f"none (see {option('nodes', of='load')})"
    others = f". Others: {', '.join(computed)}" if computed else ""
    raise InputError(f"there is no column {wanted!r}{guess}. Attributes: {attributes}{others}")
