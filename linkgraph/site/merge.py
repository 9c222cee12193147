"""From the workers' batches to the tables of a site."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from linkgraph.graph import Floats, Ints
from linkgraph.messages import log, option
from linkgraph.site.columns import (
    CANONICAL,
    FACTS,
    HEADINGS,
    IN_MENU,
    IN_SITEMAP,
    REDIRECT,
    ROUTES,
    UTILITY,
)
from linkgraph.site.detail import Detail
from linkgraph.site.navigation import navigation_links
from linkgraph.site.parsing.records import Batch, CrawlPlan, LinkKind, unpacked
from linkgraph.site.resolving.hosting import Hosting, of_captures, of_collection, of_markdown
from linkgraph.site.resolving.serving import link_sample_of
from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.resolving.utility_pages import markdown_utilities, unmark_linked, utilities
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.documents import Role
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, PlaceColumn, as_seen_from


class LatestDocuments(NamedTuple):
    """The latest document of each name."""

    pages: PageTable
    """With nothing but names, until the merge completes it."""
    assets: set[str]
    errors: dict[str, int]
    """Each with its HTTP status."""
    owners: list[Ints]
    """For each batch, the page of each of its documents, or `NO_PAGE`."""


def latest_documents(batches: list[Batch]) -> LatestDocuments:
    names = np.fromiter(chain.from_iterable(batch.names for batch in batches), object)
    roles = np.concatenate([np.frombuffer(batch.roles, np.int8) for batch in batches])
    times = np.concatenate([np.frombuffer(batch.times) for batch in batches])
    latest = _latest(names, times)
    pages = latest[roles[latest] == Role.PAGE]
    assets = latest[roles[latest] == Role.ASSET]
    errors = latest[roles[latest] == Role.ERROR]

    starts = np.cumsum([0, *(len(batch.names) for batch in batches)]).tolist()
    statuses = {
        start + number: status
        for start, batch in zip(starts, batches, strict=False)
        for number, status in batch.statuses.items()
    }
    owners = np.full(len(names), NO_PAGE, np.int32)
    owners[pages] = np.arange(len(pages))
    return LatestDocuments(
        PageTable(names[pages].tolist()),
        set(names[assets].tolist()),
        {names[number]: statuses[number] for number in errors.tolist()},
        np.split(owners, starts[1:-1]),
    )


def _latest(names: NDArray[np.object_], times: Floats) -> Ints:
    """The latest document of each name, in name order."""
    by_time = np.argsort(times, kind="stable")
    order = by_time[np.argsort(names[by_time], kind="stable")]
    is_last = np.ones(len(order), bool)
    is_last[:-1] = names[order[:-1]] != names[order[1:]]
    return order[is_last]


Value = TypeVar("Value")


def merge(
    batches: list[Batch],
    documents: LatestDocuments,
    collection: Collection | None,
    plan: CrawlPlan,
    known: Hosting | None = None,
) -> tuple[PageTable, LinkTable, Hosting]:
    """`collection` is None for a web archive, and `known` the hosting of an earlier reading.

    Empties `batches`, so that no link is held twice.
    """
    pages = documents.pages
    if collection is None:
        hosting = known or of_captures(plan, pages.names, documents.assets, documents.errors)
    elif collection.is_markdown:
        hosting = known or of_markdown(collection, plan, batches)
    else:
        hosting = known or of_collection(collection, plan, link_sample_of(batches, collection))
    if plan.is_markdown:
        pages[UTILITY] = markdown_utilities(pages.names, hosting.menu)
        pages[IN_MENU] = dict.fromkeys(_in_the_menu(pages, hosting, plan), True)
    else:
        pages[UTILITY] = utilities(pages.names, hosting.files)
    pages[REDIRECT] = {}
    if Detail.FACTS in plan.detail:
        pages[CANONICAL] = {}
        pages[IN_SITEMAP] = _in_sitemaps(pages, hosting)
        for column in FACTS:
            if column.of_page and column.type is bool:
                pages[column] = dict.fromkeys(pages.names, False)
    if plan.is_markdown and Detail.SIGNATURES in plan.detail:
        _add_markdowns_addresses(pages, batches, hosting)
    links = _link_table(batches, documents, hosting.targets, plan)
    unmark_linked(pages, links, hosting.targets.start())
    return pages, links, hosting


def _add_markdowns_addresses(pages: PageTable, batches: list[Batch], hosting: Hosting) -> None:
    """Only now is it known which generator will spell the anchors."""
    from linkgraph.site.parsing.markdown.front_matter import routes_of
    from linkgraph.site.parsing.markdown.slugs import likeliest_anchor

    routes = ((batch.names[page], own) for batch in batches for page, own in batch.routes.items())
    pages[ROUTES] = {page: own for page, own in routes if own != routes_of(page, {})}
    for batch in batches:
        for headings in batch.columns[HEADINGS.name].values():
            headings[:] = [likeliest_anchor(one, hosting.generator or "") for one in headings]


def _in_the_menu(pages: PageTable, hosting: Hosting, plan: CrawlPlan) -> Iterable[str]:
    if plan.options.links == "content":
        return ()
    if hosting.menu or hosting.generator is None:
        return hosting.menu
    if Detail.FAULTS in plan.detail:
        log.info(
            "not checked: orphans, as only a build shows the menu of %s; %s goes by the text alone",
            hosting.generator,
            option("links", "content"),
        )
    return pages.names


def _in_sitemaps(pages: PageTable, hosting: Hosting) -> dict[str, bool]:
    """A sitemap that lists none of these pages is another site's, and says nothing of them."""
    sitemaps = hosting.sitemaps
    if sitemaps is None:
        return {}
    urls = set(sitemaps.urls())
    listed = {target.page for target in map(hosting.targets.look_up, urls)} - {NO_PAGE}
    return {name: number in listed for number, name in enumerate(pages.names)} if listed else {}


def _link_table(
    batches: list[Batch], documents: LatestDocuments, targets: Targets, plan: CrawlPlan
) -> LinkTable:
    pages, columns = documents.pages, _Columns()
    blocks, places = [], []
    for owners in documents.owners:
        batch = batches.pop(0)
        addresses = batch.addresses()
        numbers = targets.numbers(addresses)
        columns.add(batch, owners, numbers)
        for page, address in _by_page(batch.redirects, owners):
            target = targets.look_up(addresses[address])  # A stub says where it leads, kept or not.
            pages.redirects[page] = targets.number(target)
            pages[REDIRECT][pages.names[page]] = as_seen_from(pages.names[page], target)
        for page, address in _by_page(batch.canonicals, owners):
            pages[CANONICAL][pages.names[page]] = targets.look_up(addresses[address]).name
        for page, prose in _by_page(batch.prose, owners):
            linked = array("i", [numbers[address] for address in prose.links])
            pages.prose[page] = prose._replace(links=linked)
        _add_page_facts(pages, batch, owners)
        if Detail.MENUS in plan.detail:
            pages.menus.append((batch.menus, owners, np.array(numbers, np.int32)))
        blocks.append((batch.blocks, owners))
        places.append((batch.places, len(batch.links)))

    kept = _joined(columns.kept)
    sources, ends, kinds = map(_joined, (columns.sources, columns.ends, columns.kinds))
    links = LinkTable(pages.names, list(targets.others), sources, ends, kinds)
    if plan.options.anchors:
        texts = list(columns.fragment_numbers)
        links = replace(links, fragments=_joined(columns.fragments), fragment_texts=texts)
    if plan.has_places:
        entry_type = np.int32 if len(kept) < 2**31 else np.int64
        entries = np.arange(len(kept), dtype=entry_type)[kept]
        links = replace(links, entries=entries, places=PlaceColumn(places))
    if plan.has_regions:
        # A redirect, a canonical link or an image stands in no menu.
        is_navigation = navigation_links(pages, blocks)[kept] & (kinds < LinkKind.REDIRECT)
        links = replace(links, is_navigation=is_navigation)
    return links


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
        if len(fragments):  # There are none unless anchors are checked.
            fragments = fragments[kept]
        self.fragments.append(fragments)


def _add_page_facts(pages: PageTable, batch: Batch, owners: Ints) -> None:
    pages.own_fragments.update(owners[list(batch.own_fragments)].tolist())
    for name, values in batch.columns.items():
        named = ((pages.names[page], value) for page, value in _by_page(values, owners))
        pages.columns.setdefault(name, {}).update(named)
    pages.anchors.update(_by_page(batch.anchors, owners))


def _by_page(column: dict[int, Value], owners: Ints) -> Iterator[tuple[int, Value]]:
    if not column:
        return
    pages = owners.tolist()
    for document, value in column.items():
        if pages[document] != NO_PAGE:
            yield pages[document], value


def _joined(parts: list[NDArray[Any]]) -> NDArray[Any]:
    whole = np.concatenate(parts)
    parts.clear()
    return whole
