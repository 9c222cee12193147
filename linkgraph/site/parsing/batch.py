"""A worker's task: from documents to a batch of records.

A worker knows nothing of the source's other documents. It hands back addresses, and the merge
finds out what they lead to.
"""

from dataclasses import dataclass

from linkgraph.options import CrawlOptions
from linkgraph.site.parsing.addresses import AddressBook, Addressing, FolderHrefs, front_page
from linkgraph.site.parsing.extract import Extract, extract
from linkgraph.site.parsing.parsers import parse
from linkgraph.site.parsing.records import Batch, LinkKind, packed
from linkgraph.site.sources import content
from linkgraph.site.sources.documents import Damaged, Document, Role, Task


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to know beside its task."""

    options: CrawlOptions
    addressing: Addressing
    anchors: bool


def read_batch(task: Task, plan: Plan) -> Batch:
    recorder = _Recorder(Batch(task.size), plan)
    try:
        for document in task.documents(plan.options):
            recorder.add(document)
    except Damaged as damage:
        recorder.batch.damage = str(damage)
    return recorder.finish()


class _Recorder:
    def __init__(self, batch: Batch, plan: Plan) -> None:
        self.batch, self._plan = batch, plan
        self._book = AddressBook(plan.addressing)
        self._fragments = {"": 0}

    def add(self, document: Document) -> None:
        batch, number = self.batch, len(self.batch.names)
        try:
            found = self._extract(document)
        except content.Unreadable as reason:
            batch.unreadable[number], found = str(reason), Extract()
        addresses = self._book.hrefs_of(document.name, found.base)
        links_before = len(batch.links)
        if found.anchors is None:
            self._add_distinct_links(found, addresses)
        else:
            batch.anchors[number] = packed(found.anchors)
            self._add_every_link(found, addresses, found.anchors)
        if found.refresh:
            batch.redirects[number] = addresses[found.refresh.partition("#")[0]]
        batch.names.append(document.name)
        batch.titles.append(found.title)
        batch.roles.append(document.role)
        batch.times.append(document.time)
        batch.link_counts.append(len(batch.links) - links_before)

    def finish(self) -> Batch:
        addresses = self._book.close()
        self.batch.addresses = packed(addresses)
        self.batch.fragment_texts = packed(self._fragments)
        if self._plan.options.group == "host":
            _keep_hosts_alone(self.batch, addresses)
        return self.batch

    def _extract(self, document: Document) -> Extract:
        if document.role != Role.PAGE:
            return Extract()
        if location := document.location:
            return Extract(refresh=location, other_links=[(LinkKind.REDIRECT, location)])
        options = self._plan.options
        markup = content.page_markup(document.body, options.max_page_size)
        tree = parse(markup, options.parser, encoding=document.charset, xml=document.is_xml)
        return extract(tree, options.within, anchors=self._plan.anchors)

    def _add_distinct_links(self, found: Extract, addresses: FolderHrefs) -> None:
        hrefs = {href.partition("#")[0] if "#" in href else href for href in found.hrefs}
        plain = set(map(addresses.__getitem__, hrefs))
        others = {
            addresses[href.partition("#")[0]]: kind for kind, href in sorted(found.other_links)
        }
        plain.difference_update(others)
        self.batch.links.extend([*plain, *others])
        self.batch.kinds += bytes(len(plain)) + bytes(others.values())

    def _add_every_link(self, found: Extract, addresses: FolderHrefs, anchors: set[str]) -> None:
        batch, fragments = self.batch, self._fragments
        batch.kinds += bytes(len(found.hrefs)) + bytes(kind for kind, _ in found.other_links)
        for href in [*found.hrefs, *(href for _, href in found.other_links)]:
            path, _, fragment = href.partition("#")
            batch.links.append(addresses[path])
            # Most fragments point within their own page, and need not travel if they hold.
            if not path and found.base is None and fragment in anchors:
                fragment = ""
            batch.fragments.append(fragments.setdefault(fragment, len(fragments)))


def _keep_hosts_alone(batch: Batch, addresses: list[str]) -> None:
    """Forget all but the host of each address, and the links that stay on their own host."""
    hosts = list(map(front_page, addresses))
    numbers = {host: number for number, host in enumerate(dict.fromkeys(hosts))}
    links, start = batch.links[:0], 0
    for document, count in enumerate(batch.link_counts):
        own = front_page(batch.names[document])
        linked = [hosts[address] for address in batch.links[start : start + count]]
        leaving = [numbers[host] for host in linked if host != own]
        links.extend(leaving)
        batch.link_counts[document] = len(leaving)
        start += count
    batch.links, batch.kinds = links, bytearray(len(links))
    batch.addresses = packed(numbers)
    batch.titles = [""] * len(batch.names)
    batch.redirects.clear()
    batch.unreadable.clear()
