"""What the name of a column means, wherever a user gives one."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from linkgraph import attributes
from linkgraph.algorithms.measures import MEASURES
from linkgraph.algorithms.variables import attribute_names
from linkgraph.errors import InputError
from linkgraph.indexed import IndexedGraph
from linkgraph.text import listed

COMPUTED = "computed:"
"""Before a name that an attribute has too, it asks for what linkgraph works out."""
GROUPINGS = ("component", "community", "community_name", "part", "part_name", "folder")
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
    keys = attribute_names(graph)
    columns = {str(key): Column(key, is_attribute=True) for key in keys}
    if "id" in columns:
        columns.setdefault(OTHER_ID, columns["id"])
    if graph.is_site:
        columns.setdefault(attributes.TITLE.key, Column(attributes.TITLE.key, is_attribute=True))
    for name in computed:
        columns[COMPUTED + name] = Column(name, is_attribute=False)
        columns.setdefault(name, columns[COMPUTED + name])

    wanted = str(wanted)
    folded = wanted.strip().casefold()
    alike = [name for name in columns if name.casefold() == folded]
    if wanted in columns or alike:
        return columns[wanted if wanted in columns else alike[0]]
    if graph.is_site and folded in attributes.INDEXING_KEYS:
        raise InputError(f"this saved crawl has no record of {folded}; export its pages again")
    near = difflib.get_close_matches(folded, columns, 1)
    guess = f" (did you mean {near[0]!r}?)" if near else ""
    others = f". Others: {', '.join(computed)}" if computed else ""
    raise InputError(
        f"there is no column {wanted!r}{guess}. "
        f"Attributes: {listed(keys, 40) or 'none (see --nodes)'}{others}"
    )
