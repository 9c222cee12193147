"""What a crawl takes from one parsed page."""

import re
from dataclasses import dataclass, field

from linkgraph.site.parsing.parsers import Tree
from linkgraph.site.parsing.records import LinkKind

_LINK_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_REFRESH_TAG = 'meta[http-equiv="refresh" i][content]'
_RARE_LINKS = f"area[href], frameset frame[src], iframe[src], {_REFRESH_TAG}"
_INERT = "template:not([shadowrootmode])"
# One pass finds all the rare elements: each pass over a tree costs a twentieth of its parse.
_RARE = f"title:not(svg *), base[href], {_RARE_LINKS}, {_INERT}"

_REFRESH = re.compile(
    r"\s*[\d.]++(?:\Z|(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(.*))", re.I | re.S | re.A
)


@dataclass
class Extract:
    title: str = ""
    base: str | None = None
    refresh: str | None = None
    """Where the page redirects to, whether or not `within` keeps that as a link."""
    hrefs: list[str] = field(default_factory=list)
    """The ordinary links."""
    other_links: list[tuple[LinkKind, str]] = field(default_factory=list)
    """The kind and the address of each other link."""
    anchors: set[str] | None = None


def refresh_target(content: str) -> str | None:
    """The address in a meta refresh: empty if the page reloads itself, None if it is malformed.

    >>> refresh_target("0; URL='new.html'"), refresh_target("30"), refresh_target("new.html")
    ('new.html', '', None)
    """
    if (match := _REFRESH.match(content)) is None:
        return None
    address = match[1] or ""
    if address.startswith(("'", '"')):
        address = address[1:].partition(address[0])[0]
    return address.strip()


def extract(tree: Tree, within: str | None, *, anchors: bool) -> Extract:
    rare = tree.select(_RARE)
    if any(tag.name == "template" for tag in rare):
        tree.remove(_INERT)
        rare = tree.select(_RARE)

    found = Extract(anchors=set(tree.anchors()) if anchors else None)
    # Backwards, so that the first title, base and refresh win.
    for tag in reversed(rare):
        if tag.name == "title":
            found.title = " ".join(tag.text.split())
        elif tag.name == "base":
            found.base = tag.attributes["href"]
        elif tag.name == "meta" and (to := refresh_target(tag.attributes["content"])) is not None:
            found.refresh = to or None

    if within is None:
        links, found.hrefs = rare, tree.hrefs()
    else:
        links = tree.select(f":is(a[href], {_RARE_LINKS}):is({within}, :is({within}) *)")
        found.hrefs = [tag.attributes["href"] for tag in links if tag.name == "a"]
    for tag in links:
        if tag.name == "meta" and found.refresh:
            found.other_links.append((LinkKind.REFRESH, found.refresh))
        elif tag.name in _LINK_ATTRIBUTES and tag.name != "a":
            href = tag.attributes[_LINK_ATTRIBUTES[tag.name]]
            found.other_links.append((LinkKind[tag.name.upper()], href))
    return found
