"""What a crawl must gather for the columns, measures and clusters that a verb's flags name."""

from linkgraph.attributes import INDEXING_KEYS
from linkgraph.site.detail import Detail

_NEEDS = {
    "content_in": Detail.REGIONS,
    **dict.fromkeys(["community", "communities", "part"], Detail.COMMUNITIES),
    **dict.fromkeys(INDEXING_KEYS, Detail.INDEXING),
}


def detail_for(*names: str | None) -> Detail:
    """Each may be a list of names with commas."""
    wanted = ",".join(filter(None, names)).lower()
    detail = Detail.GRAPH
    for name, need in _NEEDS.items():
        if name in wanted:
            detail |= need
    return detail
