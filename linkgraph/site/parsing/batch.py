"""A worker's task: from documents to a batch of records.

A worker knows nothing of the source's other documents. It hands back addresses, and the merge
finds out what they lead to.
"""

from array import array
from collections.abc import Callable
from typing import cast

from linkgraph.site.columns import COLUMNS, HEADINGS, SIGNATURE, UNREADABLE, UNSEEN_ANCHORS
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import AddressBook, FolderHrefs, WebAddressing, front_page
from linkgraph.site.parsing.extract import ParsedPage, canonical_href, extract
from linkgraph.site.parsing.link_rows import LinkRows, paths_of
from linkgraph.site.parsing.menus import MenuReader
from linkgraph.site.parsing.parsers import FastTree, Tree, parse
from linkgraph.site.parsing.passages import page_text
from linkgraph.site.parsing.records import (
    Batch,
    CrawlPlan,
    LinkKind,
    PackedProse,
    SampledPage,
    packed,
)
from linkgraph.site.parsing.stubs import Refresh, is_our_audit, is_redirect, utility_kind
from linkgraph.site.sources import content
from linkgraph.site.sources.documents import Damaged, Document, Role, Task

# Every address of a page repeats its base, so a long one would take the square of its length.
_LONGEST_BASE = 8000


def read_batch(task: Task, plan: CrawlPlan) -> Batch:
    recorder = _Recorder(Batch(task.size), plan)
    try:
        for document in task.documents(plan.options):
            recorder.add(document)
    except Damaged as damage:
        recorder.batch.warnings.append(str(damage))
    return recorder.finish()


class _Recorder:
    def __init__(self, batch: Batch, plan: CrawlPlan) -> None:
        self.batch = batch
        self._plan = plan
        self._book = AddressBook(plan.addressing, plan.sound_files if plan.has_places else None)
        self._rows = LinkRows(batch, self._book, plan)
        self._has_assets = Detail.FAULTS in plan.detail
        self._has_facts = Detail.FACTS in plan.detail
        self._getters = {
            column.name: column.of_page
            for column in COLUMNS.values()
            if column.of_page and column.needs in plan.detail
        }
        batch.columns = {name: {} for name in [*self._getters, UNREADABLE.name]}
        self._has_prose = Detail.PROSE in plan.detail
        self._has_signatures = Detail.SIGNATURES in plan.detail
        if self._has_signatures:
            batch.columns |= {SIGNATURE.name: {}, HEADINGS.name: {}}
        self._needs_text = bool(
            plan.detail & (Detail.PROSE | Detail.REGIONS | Detail.SIGNATURES)
            or plan.has_every_place
            or plan.options.within
        )
        has_menus = Detail.MENUS in plan.detail and plan.reads_menus
        self._menus = MenuReader(batch.menus) if has_menus else None

    def add(self, document: Document) -> None:
        name = self._book.addressing.node_name(document)
        if name is None:
            return
        batch = self.batch
        number = len(batch.names)
        batch.names.append(name)
        batch.roles.append(document.role)
        batch.times.append(document.time)
        if document.revisit:
            batch.revisits.append(document.revisit)
        if document.first_segment:
            batch.first_segments.append(document.first_segment)
        links_before = len(batch.links)
        if document.role == Role.ERROR:
            batch.statuses[number] = document.status
        elif document.role == Role.PAGE and document.location:
            self._add_http_redirect(number, document.name, document.location)
        elif document.role == Role.PAGE:
            try:
                self._add_page(number, document)
                if document.cut_by:  # Its links up to the cut are kept.
                    batch.anchors.pop(number, None)
                    raise content.Unreadable(f"its capture was cut short ({document.cut_by})")
            except content.Unreadable as reason:
                batch.columns[UNREADABLE.name][number] = str(reason)
        batch.link_counts.append(len(batch.links) - links_before)

    def finish(self) -> Batch:
        batch, addresses = self.batch, self._book.close()
        is_of_urls = isinstance(self._book.addressing, WebAddressing)
        if is_of_urls and self._plan.options.group == "host":
            addresses = _keep_hosts_alone(batch, addresses)
        batch.store_addresses(addresses, compress=is_of_urls)
        batch.places = self._rows.places.compressed()
        batch.fragment_texts = packed(self._rows.fragment_numbers)
        return batch

    def _add_http_redirect(self, number: int, url: str, location: str) -> None:
        self._add_redirect(number, location, self._book.hrefs_of(url, None))
        self._rows.add_http_redirect(self.batch.redirects[number], location)

    def _add_page(self, number: int, document: Document) -> None:
        batch, options = self.batch, self._plan.options
        markup = data = content.page_markup(document.body, options.max_page_size)
        if self._plan.is_markdown:
            markup, tree = self._parse_markdown(number, document.name, data)
        else:
            tree = parse(
                markup,
                options.parser,
                encoding=document.charset,
                xml=document.is_xml,
                positions=self._plan.has_places,
            )
        found = extract(
            tree, options.within, elements=self._rows.needs_elements, assets=self._has_assets
        )
        if found.base and len(found.base) > _LONGEST_BASE:
            raise content.Unreadable(f"its <base> is longer than {_LONGEST_BASE:,} characters")
        addresses = self._book.hrefs_of(document.name, found.base)
        first_row = len(batch.links)
        self._rows.add_page(number, tree, found, addresses)

        if self._plan.is_markdown:
            found.utility = "generated" if is_our_audit(data) else None
        else:
            refreshes = bool(found.refresh)
            found.utility = utility_kind(markup, found.title, found.hrefs, refreshes=refreshes)
        for name, of_page in self._getters.items():
            if value := of_page(found):
                batch.columns[name][number] = value
        if found.refresh and _is_stub(found.refresh, found.hrefs, tree, addresses):
            self._add_redirect(number, found.refresh.href, addresses)
        if self._has_prose:
            batch.prose[number] = _prose(document, markup, tree, addresses, options.within)
        canonical = _canonical(tree, addresses) if self._has_facts else None
        if canonical is not None:
            batch.canonicals[number] = canonical
        if document.name in self._plan.sample:
            batch.sample.append(self._sampled(number, first_row, tree, addresses))
        if number in batch.redirects or not (self._menus or self._has_signatures):
            return
        # Turbohtml reads the menus and the text, whichever parser read the links.
        fast = tree
        if not isinstance(fast, FastTree):
            fast = parse(markup, "fast", encoding=document.charset, xml=document.is_xml)
            found = ParsedPage(fast)
        if self._menus is not None:
            self._menus.add(number, found, _resolver(tree, addresses))
        if self._has_signatures:
            self._add_signature(number, cast(FastTree, fast))

    def _add_signature(self, number: int, tree: FastTree) -> None:
        """It comes last, as it cuts the tree down."""
        from linkgraph.site.parsing.signatures import heading_anchors, main_part, signature

        main, columns = main_part(tree.document), self.batch.columns
        if sample := signature(" ".join(main.strings)):
            columns[SIGNATURE.name][number] = sample
        if (
            self._plan.options.anchors
            and not self._plan.is_markdown
            and (found := heading_anchors(main))
        ):
            columns[HEADINGS.name][number] = found

    def _parse_markdown(self, number: int, name: str, data: bytes) -> tuple[bytes, Tree]:
        from linkgraph.site.parsing.markdown import MarkdownTree, render

        page = render(data, name, with_text=self._needs_text)
        self.batch.routes[number] = page.routes
        self.batch.warnings += page.warnings
        if self._has_signatures and self._plan.options.anchors and page.headings:
            self.batch.columns[HEADINGS.name][number] = page.headings
        if page.anchors is None and self._plan.options.anchors:
            self.batch.columns.setdefault(UNSEEN_ANCHORS.name, {})[number] = True
        return page.markup, MarkdownTree(page)

    def _add_redirect(self, number: int, href: str, addresses: FolderHrefs) -> None:
        path, _, fragment = href.partition("#")
        self.batch.redirects[number] = addresses[path]
        if fragment:
            self.batch.own_fragments.add(number)

    def _sampled(
        self, number: int, first_row: int, tree: Tree, addresses: FolderHrefs
    ) -> SampledPage:
        batch, spelt = self.batch, self._book.addresses
        rows = zip(batch.links[first_row:], batch.kinds[first_row:], strict=True)
        followed = {link for link, kind in rows if kind < LinkKind.CANONICAL}
        leaving = {spelt[link] for link in followed - {addresses[""]}}
        canonical = _canonical(tree, addresses)
        if canonical is None or number in batch.redirects:  # A stub's names its target.
            return SampledPage(batch.names[number], leaving, None)
        return SampledPage(batch.names[number], leaving, spelt[canonical])


def _is_stub(refresh: Refresh, hrefs: list[str], tree: Tree, addresses: FolderHrefs) -> bool:
    if not refresh.href:
        return False
    target = addresses[refresh.href.partition("#")[0]]
    linked = [addresses[path] for path in paths_of(hrefs, tree)]
    return is_redirect(refresh, addresses[""], target, linked)


def _canonical(tree: Tree, addresses: FolderHrefs) -> int | None:
    href = canonical_href(tree)
    return addresses[href.partition("#")[0]] if href else None


def _resolver(tree: Tree, addresses: FolderHrefs) -> Callable[[str], int]:
    if tree.encoding.lower().startswith("utf"):
        return lambda href: addresses[href.partition("#")[0]]
    return lambda href: addresses[paths_of([href], tree)[0]]


def _prose(
    document: Document, markup: bytes, tree: Tree, addresses: FolderHrefs, within: str | None
) -> PackedProse:
    encoding = None if document.is_xml else tree.encoding
    text, hrefs = page_text(markup, encoding, within, is_xml=document.is_xml)
    links = array("i", [addresses[path] for path in paths_of(hrefs, tree)])
    return PackedProse(text.packed(), links)


def _keep_hosts_alone(batch: Batch, addresses: list[str]) -> list[str]:
    """Forget the links that stay on their own host, and give the hosts as the new addresses."""
    hosts = list(map(front_page, addresses))
    numbers = {host: number for number, host in enumerate(dict.fromkeys(hosts))}
    links = batch.links[:0]
    start = 0
    for document, count in enumerate(batch.link_counts):
        own = front_page(batch.names[document])
        linked = [hosts[address] for address in batch.links[start : start + count]]
        leaving = [numbers[host] for host in linked if host != own]
        links.extend(leaving)
        batch.link_counts[document] = len(leaving)
        start += count
    batch.links = links
    batch.kinds = bytearray(len(links))
    batch.redirects, batch.columns = {}, {}
    return list(numbers)
