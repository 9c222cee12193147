"""From the workers' batches to the tables of a site."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from linkgraph.indexed import Floats, Ints
from linkgraph.site import setting as settings
from linkgraph.site.parsing.plan import Plan
from linkgraph.site.parsing.records import Batch, LinkKind, unpacked
from linkgraph.site.resolving.repeats import navigation
from linkgraph.site.resolving.serving import Clues, sample
from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.resolving.utilities import utilities
from linkgraph.site.setting import Setting
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.documents import Role
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, PlaceColumn

Value = TypeVar("Value")
_FIRST_NOT_FOLLOWED = int(LinkKind.CANONICAL)


class Merge:
    """Empties the list of batches as it goes, so that no link is held twice."""

    def __init__(self, batches: list[Batch], plan: Plan) -> None:
        self._batches, self._plan = batches, plan
        names = np.fromiter(chain.from_iterable(batch.names for batch in batches), object)
        titles = np.fromiter(chain.from_iterable(batch.titles for batch in batches), object)
        roles = np.concatenate([np.frombuffer(batch.roles, np.int8) for batch in batches])
        latest = _latest(names, np.concatenate([np.frombuffer(batch.times) for batch in batches]))
        chosen, assets, errors = (latest[roles[latest] == role] for role in Role)
        self.pages = PageTable(names[chosen].tolist(), titles[chosen].tolist())

        starts = np.cumsum([0, *(len(batch.names) for batch in batches)]).tolist()
        statuses = {
            start + number: status
            for start, batch in zip(starts, batches, strict=False)
            for number, status in batch.statuses.items()
        }
        self._assets = set(names[assets].tolist())
        self._errors = {names[number]: statuses[number] for number in errors.tolist()}
        page_of_document = np.full(len(names), NO_PAGE, np.int32)
        page_of_document[chosen] = np.arange(len(chosen))
        # For each batch, the page of each of its documents.
        self._owners: list[Ints] = np.split(page_of_document, starts[1:-1])

    def setting(self, collection: Collection | None) -> Setting:
        """`collection` is None for a web archive."""
        files = self._assets if collection is None else collection.listing.files
        self._utilities = utilities(self.pages.names, files)
        if collection is None:
            return settings.of_captures(self._plan, self.pages.names, self._assets, self._errors)
        return settings.of_collection(collection, self._plan, self._clues())

    def links(self, setting: Setting) -> LinkTable:
        """Also completes `pages`."""
        pages, plan, targets = self.pages, self._plan, setting.targets
        pages.start = targets.start()
        columns = _Columns()
        blocks, places = [], []
        for owners in self._owners:
            batch = self._batches.pop(0)
            addresses = unpacked(batch.addresses)
            columns.add(batch, owners, targets.numbers(addresses))
            _add_page_facts(pages, batch, owners, addresses, targets)
            blocks.append((batch.blocks, owners))
            places.append((batch.places, len(batch.links)))

        kept = _joined(columns.kept)
        sources, ends, kinds = map(_joined, (columns.sources, columns.ends, columns.kinds))
        links = LinkTable(pages.names, list(targets.others), sources, ends, kinds)
        if plan.options.anchors:
            texts = list(columns.fragment_numbers)
            links = replace(links, fragments=_joined(columns.fragments), fragment_texts=texts)
        if plan.has_places:
            entries = np.arange(len(kept), dtype=np.min_scalar_type(-len(kept)))[kept]
            links = replace(links, entries=entries, places=PlaceColumn(places))
        if plan.has_regions:
            is_navigation = navigation(pages, blocks)[kept]
            is_navigation[kinds >= LinkKind.REDIRECT] = False
            links = replace(links, is_navigation=is_navigation)
        _unmark_linked_templates(pages, links)
        pages.utilities = self._utilities | pages.utilities
        if links.is_navigation is not None and plan.options.links == "content":
            return links.where(~links.is_navigation)
        return links

    def _clues(self) -> Clues:
        names = self.pages.names
        errors = [names[page] for page, why in self._utilities.items() if why == "error"]
        sampled = {*sample(names), *errors}
        clues = Clues({}, {}, errors)
        for batch in self._batches:
            addresses, start = unpacked(batch.addresses), 0
            for document, address in batch.canonicals.items():
                if document not in batch.redirects:
                    clues.canonicals[batch.names[document]] = addresses[address]
            documents = zip(batch.names, batch.link_counts, batch.own_addresses, strict=True)
            for name, count, own in documents:
                if name in sampled:
                    rows = slice(start, start + count)
                    links = zip(batch.links[rows], batch.kinds[rows], strict=True)
                    # Every verb gathers these, so that all make the same guess.
                    followed = {link for link, kind in links if kind < _FIRST_NOT_FOLLOWED}
                    clues.links[name] = {addresses[link] for link in followed - {own}}
                start += count
        return clues


class _Columns:
    """The columns of the link table, as a part for each batch."""

    def __init__(self) -> None:
        self.kept: list[NDArray[Any]] = []
        self.sources: list[Ints] = []
        self.ends: list[Ints] = []
        self.kinds: list[Ints] = []
        self.fragments: list[Ints] = []
        self.fragment_numbers = {"": 0}

    def add(self, batch: Batch, owners: Ints, targets: list[int]) -> None:
        sources = np.repeat(owners, batch.link_counts)
        ends = np.array(targets, np.int32)[np.frombuffer(batch.links, np.int32)]
        kept = (sources != NO_PAGE) & (ends != NOWHERE)
        self.kept.append(kept)
        self.sources.append(sources[kept])
        self.ends.append(ends[kept])
        self.kinds.append(np.frombuffer(batch.kinds, np.int8)[kept])
        known = self.fragment_numbers
        numbers = [known.setdefault(text, len(known)) for text in unpacked(batch.fragment_texts)]
        fragments = np.array(numbers, np.int32)[np.frombuffer(batch.fragments, np.int32)]
        self.fragments.append(fragments[kept] if len(fragments) else fragments)


def _latest(names: NDArray[np.object_], times: Floats) -> Ints:
    """The latest document of each name, in name order."""
    by_time = np.argsort(times, kind="stable")
    order = by_time[np.argsort(names[by_time], kind="stable")]
    is_last = np.ones(len(order), bool)
    is_last[:-1] = names[order[:-1]] != names[order[1:]]
    return order[is_last]


def _add_page_facts(
    pages: PageTable, batch: Batch, owners: Ints, addresses: list[str], targets: Targets
) -> None:
    for page, address in _by_page(batch.redirects, owners):
        pages.redirects[page] = targets.number(targets.look_up(addresses[address]))
    pages.own_fragments.update(owners[list(batch.own_fragments)].tolist())
    pages.unreadable.update(_by_page(batch.unreadable, owners))
    pages.utilities.update(_by_page(batch.oddities, owners))
    pages.anchors.update(_by_page(batch.anchors, owners))


def _unmark_linked_templates(pages: PageTable, links: LinkTable) -> None:
    """What visitors are sent to is a page, however much it looks like a template."""
    if templates := [page for page, why in pages.utilities.items() if why == "template"]:
        ends = links.ends()
        linked = ends[~np.isin(links.sources, templates)]
        for page in np.intersect1d(templates, np.append(linked, pages.start)).tolist():
            del pages.utilities[page]


def _by_page(column: dict[int, Value], owners: Ints) -> Iterator[tuple[int, Value]]:
    pages = owners.tolist() if column else []
    for document, value in column.items():
        if pages[document] != NO_PAGE:
            yield pages[document], value


def _joined(parts: list[NDArray[Any]]) -> NDArray[Any]:
    whole = np.concatenate(parts)
    parts.clear()
    return whole
