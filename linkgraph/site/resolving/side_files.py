"""The files beside the pages that say how a site is served."""

from linkgraph.notes import log
from linkgraph.site.sources import content
from linkgraph.site.sources.collection import Collection

# The limit that the sitemap protocol sets.
_MAX_MEGABYTES = 50


def side_file(collection: Collection, name: str) -> bytes | None:
    """The content, unpacked; None if there is no such file, or after a warning."""
    if name not in collection.listing.files:
        return None
    limit = content.byte_limit(_MAX_MEGABYTES)
    try:
        data = content.unzipped(collection.read(name, limit + 1), limit)
    except content.Unreadable as reason:
        log.warning("skipped %s: %s", name, reason)
        return None
    if len(data) > limit:
        log.warning("skipped %s: larger than the limit of %d MB; split it", name, _MAX_MEGABYTES)
        return None
    return data


def side_text(collection: Collection, name: str) -> str | None:
    data = side_file(collection, name)
    if not data:
        return None

    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or ""
