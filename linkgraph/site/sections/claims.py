"""What stands under what. Each crumb, and each entry of a menu, is a claim of that."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from linkgraph.algorithms.folding import destinations
from linkgraph.graph import IndexedGraph
from linkgraph.site.parsing.records import NO_ADDRESS, TOP, Entry, LinkKind
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable

Item: TypeAlias = tuple[int | str, ...]
"""A page is its number alone. A heading is the item above it, and then its label."""

Entries: TypeAlias = tuple[Entry, ...]
"""Here, the address of each is a page, `NO_ADDRESS` or `_ELSEWHERE`."""

ROOT: Item = ()
NO_PLACE = 0, 0, 0
_ELSEWHERE = -2
# Two pages may list a third only as their previous and their next.
_FEWEST_WITNESSES = 3


class Rank(IntEnum):
    """Of a claim, the best first. A flat one says no more than that its page is at the top."""

    OWN_BREADCRUMB = 0
    OWN_MENU = 1
    OTHER_BREADCRUMB = 2
    FLAT_BREADCRUMB = 3
    OTHER_MENU = 4
    FLAT_MENU = 5
    CURRENT_IN_A_MENU = 6


class Claim(NamedTuple):
    rank: Rank
    page: int
    parent: Item


class Claims:
    def __init__(self, graph: IndexedGraph, pages: PageTable, links: LinkTable) -> None:
        self._graph = graph
        self._home = graph.home
        self.votes: Counter[Claim] = Counter()
        self.labels: defaultdict[tuple[int, bool], Counter[str]] = defaultdict(Counter)
        """By a page, and whether its entry has others under it."""
        self.places: dict[tuple[Item, Item], tuple[int, int, int]] = {}
        """Where a parent has an item, in the largest menu that puts it there."""

        of_targets = links.pages_of_targets
        ends = np.where(of_targets == NO_PAGE, _ELSEWHERE, destinations(graph)[of_targets])
        ends = np.append(ends, _ELSEWHERE)  # For a target that was not kept.
        framing: defaultdict[int, set[int]] = defaultdict(set)
        frames = links.where(np.isin(links.kinds, [LinkKind.FRAME, LinkKind.IFRAME]))
        for page, framed in zip(frames.sources.tolist(), frames.ends().tolist(), strict=True):
            framing[framed].add(page)
        menus: list[tuple[Entries, int, set[int]]] = []
        for found, owners, targets in pages.menus:
            page_at = [*ends[targets].tolist(), NO_ADDRESS]
            for entries, marked, documents in found.menus:
                carriers = set(owners[documents].tolist()) - {NO_PAGE}
                carriers.update(*(framing[page] for page in carriers & framing.keys()))
                menus.append((_resolved(entries, page_at), page_at[marked], carriers))
            for document in found.trails.keys() | found.ups.keys():
                trail = _resolved(found.trails.get(document, ()), page_at)
                up = page_at[found.ups.get(document, NO_ADDRESS)]
                self._add_trail(int(owners[document]), trail, up)
            for document, address in found.marks.items():
                page, current = int(owners[document]), page_at[address]
                if min(page, current) >= 0 and current != self._home:
                    self.votes[Claim(Rank.CURRENT_IN_A_MENU, page, (current,))] = 1
        self._add_menus(_distinct(menus, self._home))

    def _add_trail(self, page: int, trail: Entries, up: int) -> None:
        crumbs, own_label = _above(trail, page)
        if not crumbs and up >= 0 and up != page:
            crumbs = [Entry("", up, TOP)]
        if not crumbs or page == NO_PAGE:
            return
        parent = ROOT
        for label, crumb, _ in [*crumbs, Entry(own_label, page, TOP)]:
            if crumb == self._home:
                parent = ROOT
            elif crumb < 0:
                parent = (*parent, label) if label else parent
            else:
                rank = Rank.OWN_BREADCRUMB if crumb == page else Rank.OTHER_BREADCRUMB
                self.votes[Claim(rank if parent else Rank.FLAT_BREADCRUMB, crumb, parent)] += 1
                self.labels[crumb, crumb != page][label] += 1
                parent = (crumb,)

    def _add_menus(self, carriers: dict[tuple[Entries, int], set[int]]) -> None:
        """The heading of a whole menu names a section, unless most pages have it: "Contents"."""
        titled: defaultdict[str | None, set[int]] = defaultdict(set)
        for (entries, _), pages in carriers.items():
            titled[entries[0].label if _is_one_tree(entries) else None] |= pages
        most = len(set().union(*titled.values())) / 2
        for number, ((entries, marked), pages) in enumerate(carriers.items()):
            owner, strays = self._owner(entries, marked, pages)
            title, head, _ = entries[0]
            has_a_title = _is_one_tree(entries) and head in (NO_ADDRESS, self._home)
            is_a_name = has_a_title and head == NO_ADDRESS and len(titled[title]) <= most
            if is_a_name and page_in(owner) is None:
                owner = (title,)
            if owner == (head,) and _is_one_tree(entries):
                self.labels[head, True][title] += 2 * len(pages)  # Its crumb may be a mere "Docs".
            items = {TOP: owner, 0: owner} if has_a_title else {TOP: owner}
            self._add_menu(number, entries, pages, items, {owner, *strays})

    def _owner(self, entries: Entries, marked: int, carriers: set[int]) -> tuple[Item, list[Item]]:
        """What a menu stands under: the current entry of the bar above it, or its own folder.

        It may have one link up out of that folder, such as "Home", which is given too.
        """
        graph = self._graph
        listed = {page for _, page, _ in entries if page >= 0}
        if marked >= 0 and marked not in listed and marked != self._home:
            return (marked,), []
        levels = {page: graph.names[page].count("/") for page in listed}
        least = min(levels.values())
        highest = {page for page in listed if levels[page] == least}
        strays = highest if len(highest) == 1 < len(listed) else set()
        folder = _shared_folder([graph.names[page] for page in (listed - strays) | carriers])
        if not folder:
            return ROOT, []
        owner: Item = (folder,)
        for name in (f"{folder}.html", f"{folder}/", f"{folder}/index.htm", f"{folder}/index.html"):
            if name in graph.positions and name not in graph.domain.aliases:
                owner = (graph.positions[name],)
        if owner == (self._home,):
            return ROOT, []
        return owner, [(page,) for page in strays if not graph.names[page].startswith(folder)]

    def _add_menu(
        self,
        number: int,
        entries: Entries,
        carriers: set[int],
        items: dict[int, Item],
        seen: set[Item],
    ) -> None:
        """`items` has what the top of the menu stands for, and `seen` what is to be passed over."""
        heads = {entry.parent for entry in entries}
        is_flat = items[TOP] == ROOT and heads <= items.keys()
        gives_order = len(carriers) > 1 or any(one.address in carriers for one in entries)
        for place, (label, page, above) in enumerate(entries):
            parent = items[above]
            item = items.setdefault(place, (*parent, label) if page < 0 else (page,))
            if item in seen:
                continue
            seen.add(item)
            if gives_order:
                where = -len(entries), number, place
                # A closed submenu may be a link to its first page, and a heading when it is open.
                for key in ((parent, item), (parent, (*parent, label))):
                    self.places[key] = min(where, self.places.get(key, where))
            if page >= 0:
                self.labels[page, place in heads][label] += len(carriers)
                if page in carriers and not is_flat:
                    self.votes[Claim(Rank.OWN_MENU, page, parent)] += len(entries)
                rank = Rank.FLAT_MENU if is_flat else Rank.OTHER_MENU
                self.votes[Claim(rank, page, parent)] += len(carriers)

    def winners(self) -> dict[int, Claim]:
        """For each page, the best claim that closes no circle."""

        def merit(claim: Claim) -> tuple[object, ...]:
            place = self.places.get((claim.parent, (claim.page,)), NO_PLACE)
            return claim.rank, -self.votes[claim], claim.page, place, repr(claim.parent)

        won: dict[int, Claim] = {}
        higher: dict[int, int] = {}
        for claim in sorted(self.votes, key=merit):
            is_weak = (
                claim.rank in (Rank.OTHER_MENU, Rank.FLAT_MENU)
                and self.votes[claim] < _FEWEST_WITNESSES
            )
            if is_weak or claim.page in won:
                continue
            above = page_in(claim.parent)
            if above is None or _highest(above, higher) != claim.page:
                won[claim.page] = claim
                if above is not None:
                    higher[claim.page] = above
        for page in {*higher.values(), self._home}:
            if page is not None:
                won.setdefault(page, Claim(Rank.FLAT_BREADCRUMB, page, ROOT))
        return won


def page_in(item: Item) -> int | None:
    """The page itself, or the one above a heading."""
    return item[0] if item and isinstance(item[0], int) else None


def _highest(page: int, higher: dict[int, int]) -> int:
    """It shortens the way as it goes."""
    while page in higher:
        higher[page] = higher.get(higher[page], higher[page])
        page = higher[page]
    return page


def _resolved(entries: Iterable[Entry], page_at: list[int]) -> Entries:
    return tuple(Entry(label, page_at[address], parent) for label, address, parent in entries)


def _above(trail: Entries, page: int) -> tuple[list[Entry], str]:
    """The crumbs above a page's own, and the label of that. Links to other sites may flank them."""
    addresses = [crumb.address for crumb in trail]
    inside = [at for at, address in enumerate(addresses) if address >= 0 and address != page]
    start = inside[0] if inside and _ELSEWHERE in addresses[: inside[0]] else 0
    after = inside[-1] + 1 if inside else 0
    own = [at for at in range(after, len(trail)) if addresses[at] in (page, NO_ADDRESS)]
    end = own[-1] if own else max(after, len(trail) - 1)
    crumbs = [crumb for crumb in trail[start:end] if crumb.address != page]
    return crumbs, trail[end].label if own else ""


def _distinct(
    menus: list[tuple[Entries, int, set[int]]], home: int | None
) -> dict[tuple[Entries, int], set[int]]:
    """With the pages that carry each. A link that only one other page has is no part of a menu."""
    witnesses: Counter[int] = Counter()
    for entries, _, carriers in menus:
        for page in {entry.address for entry in entries}:
            witnesses[page] += len(carriers) + (page in carriers)
    joined: defaultdict[tuple[Entries, int], set[int]] = defaultdict(set)
    for entries, marked, carriers in menus:
        kept = [
            one if witnesses[one.address] > 1 else one._replace(address=_ELSEWHERE)
            for one in entries
        ]
        joined[tuple(kept), marked] |= carriers
    pruned: defaultdict[tuple[Entries, int], set[int]] = defaultdict(set)
    for (entries, marked), carriers in joined.items():
        pruned[_pruned(entries, home), marked] |= carriers
    return {key: pruned[key] for key in sorted(pruned) if key[0] and pruned[key]}


def _pruned(entries: Entries, home: int | None) -> Entries:
    """Without what leads to no page. A link to a page that is listed under it is a heading."""
    below: list[set[int]] = [set() for _ in entries]
    for place, (_, page, parent) in reversed(list(enumerate(entries))):
        if parent != TOP:
            below[parent] |= below[place] | ({page} if page >= 0 else set())
    kept: list[Entry] = []
    places = {TOP: TOP}
    for place, (label, page, parent) in enumerate(entries):
        places[place] = places[parent]
        if below[place] | {page} <= {home, NO_ADDRESS} and (page < 0 or not label):
            continue  # A logo, or a choice of versions.
        if page >= 0 and below[place] <= {page}:
            kept.append(Entry(label, page, places[parent]))
        elif below[place] and (page >= 0 or label):
            is_a_heading = page < 0 or page in below[place]
            places[place] = len(kept)
            kept.append(Entry(label, NO_ADDRESS if is_a_heading else page, places[parent]))
    return tuple(kept)


def _is_one_tree(entries: Entries) -> bool:
    return all(entry.parent != TOP for entry in entries[1:])


def _shared_folder(names: list[str]) -> str:
    """
    >>> _shared_folder(["a/b/c.html", "a/bc/d.html"]), _shared_folder(["http://a/", "http://b/"])
    ('a', '')
    """
    first, last = min(names), max(names)
    while first and not last.startswith(f"{first}/"):
        first = first.rpartition("/")[0]
    return "" if first.endswith("/") else first
