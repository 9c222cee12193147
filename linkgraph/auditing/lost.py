"""The addresses and the anchors that a site had before, and has no longer."""

from collections import defaultdict
from collections.abc import Iterator

from linkgraph.auditing.difference import aligned, is_an_archive, versions_of
from linkgraph.auditing.moves import OldAddress, Versions
from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph
from linkgraph.messages import log, option
from linkgraph.site.checks import is_found
from linkgraph.site.columns import HEADINGS, UTILITY
from linkgraph.site.findings import Finding
from linkgraph.site.near_targets import NearAnchors, nearest_page
from linkgraph.site.parsing.records import unpacked
from linkgraph.text.words import words

_LEAST_SHARE_OF_WORDS = 0.5
_MOST_COMPARED = 200


def comparable(old: IndexedGraph, new: IndexedGraph, keyword: str) -> Versions:
    """Of two `aligned` graphs. `keyword` is the option that asks what old addresses give now."""
    versions = versions_of(old, new)
    if versions is None:
        raise InputError(
            f"{option(keyword)} compares two builds of a site, or two folders of its Markdown; "
            "give the folder, the archive or the JSON crawl of each"
        )
    if is_an_archive(versions.now):
        raise InputError(
            f"a web archive does not show which addresses are gone; {option(keyword)} needs the "
            "folder of the new site"
        )
    if versions.was.base_path != versions.now.base_path:
        log.warning(
            "the old site was served at %s and the new one is at %s; addresses are compared as if "
            "both were at the second, so redirect the first to it",
            versions.was.base_path,
            versions.now.base_path,
        )
    return versions


def lost_since(old: IndexedGraph, new: IndexedGraph) -> Iterator[Finding]:
    versions = comparable(*aligned(old, new), "previous")
    addresses = versions.old_addresses
    guesses = versions.guesses
    for name, page, paths, answer in addresses:
        if answer is None:
            place = versions.successor(page)
            details = {
                f"it was at /{paths[0]}": place == name,
                "it was a redirect": name != page or name in old.domain.aliases,
                "its new place is a guess": place is None and page in guesses,
            }
            detail = "; ".join(text for text, holds in details.items() if holds)
            yield Finding(
                "lost", name or "/", [name], detail, suggestion=place or guesses.get(page)
            )
    was, now = versions.was, versions.now
    if was.has_anchors and was.has_signatures and now.hosting and now.has_anchors:
        yield from _lost_anchors(versions, addresses)
    elif now.has_anchors:
        remedy = "export the old one again" if now.hosting else "audit the new one's folder"
        log.info("not checked: lost anchors, which a saved crawl lacks here; %s", remedy)


def _lost_anchors(versions: Versions, addresses: list[OldAddress]) -> Iterator[Finding]:
    was, now = versions.was.pages[HEADINGS], versions.now.pages[HEADINGS]
    # Visitors who are sent to some other page have lost more than an anchor.
    landings = {
        name: answer
        for name, _, _, answer in addresses
        if answer and answer in versions.now.anchors and answer == versions.successor(name)
        if name in was and versions.now.pages[UTILITY].get(answer) != "script"
    }
    earlier = {versions.successor(page): set(headings) for page, headings in was.items()}
    added = {page: [one for one in now[page] if one not in earlier.get(page, ())] for page in now}
    holders = defaultdict(list)
    for page, anchors in added.items():
        for anchor in anchors:
            holders[anchor].append(page)
    for name, page in landings.items():
        present = set(unpacked(versions.now.anchors[page]))
        missing = [one for one in was[name] if one not in present and not is_found(one, present)]
        near = NearAnchors(added.get(page, ()) if missing else ())
        for anchor in missing:
            renamed = near.suggest(anchor) or _reworded(anchor, added.get(page, []))
            other = nearest_page(page, holders[anchor])
            place = f"{other}#{anchor}" if other else renamed and f"{page}#{renamed}"
            yield Finding("lost-anchor", f"{name}#{anchor}", [page], suggestion=place)


def _reworded(anchor: str, choices: list[str]) -> str | None:
    """
    >>> _reworded("using-the-cache", ["clearing-it", "using-a-cache"])
    'using-a-cache'
    """
    own = set(words(anchor))
    alike = [
        choice
        for choice in choices[:_MOST_COMPARED]
        if len(own.intersection(words(choice)))
        >= _LEAST_SHARE_OF_WORDS * max(len(own.union(words(choice))), 1)
    ]
    return alike[0] if len(alike) == 1 else None
