"""From the workers' batches to the tables of a site."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import TypeVar

import numpy as np

from linkgraph.indexed import Floats, Ints
from linkgraph.site.parsing.batch import Plan
from linkgraph.site.parsing.records import Batch, unpacked
from linkgraph.site.resolving.anchors import lost_anchors
from linkgraph.site.resolving.captures import CaptureTargets
from linkgraph.site.resolving.files import FileTargets
from linkgraph.site.resolving.targets import NOWHERE, Targets
from linkgraph.site.sources.documents import Role
from linkgraph.site.sources.listing import Listing
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable, Status, Target
from linkgraph.site.urls import folder_url

Value = TypeVar("Value")


def merge(batches: list[Batch], listing: Listing | None, plan: Plan) -> tuple[PageTable, LinkTable]:
    """`listing` is None for a web archive. Empties `batches`, so that no link is held twice."""
    names = list(chain.from_iterable(batch.names for batch in batches))
    titles = list(chain.from_iterable(batch.titles for batch in batches))
    roles = np.concatenate([np.frombuffer(batch.roles, np.int8) for batch in batches])
    latest = _latest(names, np.concatenate([np.frombuffer(batch.times) for batch in batches]))
    chosen = latest[roles[latest] == Role.PAGE]
    pages = PageTable([names[n] for n in chosen.data], [titles[n] for n in chosen.data])
    page_of_document = np.full(len(names), NO_PAGE, np.int32)
    page_of_document[chosen] = np.arange(len(chosen))

    targets: Targets
    if listing is None:
        errors = {names[n] for n in latest[roles[latest] == Role.ERROR].data}
        targets = CaptureTargets(pages.names, errors, keep_uncaptured=plan.options.group == "host")
    else:
        site_url = plan.options.site_url
        targets = FileTargets(listing, None if site_url is None else folder_url(site_url))
    pages.start = targets.start()

    merger = _Merger(pages, targets)
    ends = np.cumsum([len(batch.names) for batch in batches])
    for owners in np.split(page_of_document, ends[:-1]):
        merger.add(batches.pop(0), owners)
    return pages, merger.link_table()


def _latest(names: list[str], times: Floats) -> Ints:
    """The latest document of each name, in name order."""
    last = {names[number]: number for number in np.argsort(times, kind="stable").data}
    return np.array([last[name] for name in sorted(last)], np.intp)


class _Merger:
    def __init__(self, pages: PageTable, targets: Targets) -> None:
        self._pages, self._targets = pages, targets
        self._sources: list[Ints] = []
        self._ends: list[Ints] = []
        self._kinds: list[Ints] = []
        self._fragments: list[Ints] = []
        self._fragment_numbers = {"": 0}
        self._anchors: dict[int, bytes] = {}

    def add(self, batch: Batch, owners: Ints) -> None:
        """`owners` has the page of each document, or `NO_PAGE`."""
        addresses = unpacked(batch.addresses)
        numbers = np.array(self._targets.numbers(addresses), np.int32)
        sources = np.repeat(owners, batch.link_counts)
        ends = numbers[np.frombuffer(batch.links, np.int32)]
        kept = (sources != NO_PAGE) & (ends != NOWHERE)
        self._sources.append(sources[kept])
        self._ends.append(ends[kept])
        self._kinds.append(np.frombuffer(batch.kinds, np.int8)[kept])
        if batch.anchors:
            known = self._fragment_numbers
            texts = [known.setdefault(text, len(known)) for text in unpacked(batch.fragment_texts)]
            fragments = np.array(texts, np.int32)[np.frombuffer(batch.fragments, np.int32)]
            self._fragments.append(fragments[kept])

        for page, address in _by_page(batch.redirects, owners):
            target = int(numbers[address])
            if target == NOWHERE:  # A stub says where it leads, even if that was not captured.
                target = self._targets.number(Target(Status.EXTERNAL, addresses[address]))
            self._pages.redirects[page] = target
        self._pages.unreadable.update(_by_page(batch.unreadable, owners))
        self._anchors.update(_by_page(batch.anchors, owners))

    def link_table(self) -> LinkTable:
        sources, ends, kinds = map(_joined, (self._sources, self._ends, self._kinds))
        links = LinkTable(sources, ends, kinds, self._pages.names, list(self._targets.others))
        if not self._fragments:
            return links
        ends, texts = links.pages_of_targets[links.targets], list(self._fragment_numbers)
        lost = lost_anchors(self._pages, self._anchors, ends, _joined(self._fragments), texts)
        return replace(links, lost_anchors=dict(lost))


def _by_page(column: dict[int, Value], owners: Ints) -> Iterator[tuple[int, Value]]:
    for document, value in column.items():
        if owners[document] != NO_PAGE:
            yield int(owners[document]), value


def _joined(parts: list[Ints]) -> Ints:
    whole = np.concatenate(parts)
    parts.clear()
    return whole
