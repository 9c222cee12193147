"""What a crawl must gather for the columns, measures and clusters that a verb's flags name."""

from linkgraph.site.columns import COLUMNS
from linkgraph.site.detail import Detail

_NEEDS = {
    "content_in": Detail.REGIONS,
    "duplicates": Detail.SIGNATURES | Detail.FACTS,
    **dict.fromkeys(
        ["sections", "section", "communities", "community", "community_name", "part", "part_name"],
        Detail.CLUSTERS,
    ),
    **{name: column.needs for name, column in COLUMNS.items()},
}


def detail_for(*names: str | None) -> Detail:
    """Each may be a list of names with commas."""
    detail = Detail.GRAPH
    for name in ",".join(filter(None, names)).casefold().split(","):
        detail |= _NEEDS.get(name.strip().removeprefix("computed:"), Detail.GRAPH)
    return detail
