"""From a page's hrefs to the rows of a batch, with as much of each as the plan asks for."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress
from urllib.parse import quote

import turbohtml

from linkgraph.site.parsing.addresses import AddressBook, FolderHrefs
from linkgraph.site.parsing.extract import ParsedPage
from linkgraph.site.parsing.parsers import AS_WRITTEN, NO_POSITION, Element, Tree
from linkgraph.site.parsing.records import IN_NO_BLOCK, Batch, CrawlPlan, LinkKind, Places, packed
from linkgraph.site.parsing.regions import add_blocks

_ORDINARY = bytes([LinkKind.A])


class LinkRows:
    def __init__(self, batch: Batch, book: AddressBook, plan: CrawlPlan) -> None:
        self._batch = batch
        self._book = book
        self._plan = plan
        self.needs_elements = plan.has_places or plan.has_regions
        self.places = Places()
        self.fragment_numbers = {"": 0}

    def add_page(
        self, document: int, tree: Tree, found: ParsedPage, addresses: FolderHrefs
    ) -> None:
        if self.needs_elements or self._plan.options.anchors:
            self._add_each(document, tree, found, addresses)
        else:
            self._add_distinct(tree, found, addresses)

    def add_http_redirect(self, address: int, location: str) -> None:
        batch = self._batch
        if self._plan.has_places:
            self._add_places([len(batch.links)], [NO_POSITION], [location], [""], [""])
        batch.links.append(address)
        batch.kinds.append(LinkKind.REDIRECT)
        if self._plan.options.anchors:
            batch.fragments.fromlist(self._fragments([location], set()))
        if self._plan.has_regions:
            batch.blocks.of_links.append(IN_NO_BLOCK)

    def _add_distinct(self, tree: Tree, found: ParsedPage, addresses: FolderHrefs) -> None:
        """A page's repeated links make one row."""
        paths = set(paths_of(found.hrefs, tree))
        plain = set(map(addresses.__getitem__, paths))
        others = {
            addresses[paths_of([href], tree)[0]]: kind
            for kind, href, _ in found.references
            if kind.is_followed
        }
        plain.difference_update(others)
        self._batch.links.fromlist([*plain, *others])
        self._batch.kinds += _ORDINARY * len(plain) + bytes(others.values())

    def _add_each(
        self, document: int, tree: Tree, found: ParsedPage, addresses: FolderHrefs
    ) -> None:
        plan, batch, first_row = self._plan, self._batch, len(self._batch.links)
        hrefs = found.hrefs + [href for _, href, _ in found.references]
        elements = found.elements + [element for _, _, element in found.references]
        links = list(map(addresses.__getitem__, paths_of(hrefs, tree)))
        batch.links.fromlist(links)
        batch.kinds += _ORDINARY * len(found.hrefs)
        batch.kinds.extend([kind for kind, _, _ in found.references])

        fragments: list[int] = []
        if plan.options.anchors:
            known = tree.anchors()
            anchors = set(known or ())
            if known is not None:
                batch.anchors[document] = packed(anchors)
            # Under a <base>, "#top" leads to another page.
            own_anchors = anchors if found.base is None else set()
            fragments = self._fragments(hrefs, own_anchors)
            batch.fragments.fromlist(fragments)
        if plan.has_places:
            # A stub's link may be faulty whatever it leads to, as part of a chain.
            is_each_wanted = plan.has_every_place or found.refresh is not None
            wanted = range(len(links)) if is_each_wanted else self._doubtful(links, fragments)
            chosen = [elements[number] for number in wanted]
            if plan.is_markdown:
                hrefs = [
                    a.attr(AS_WRITTEN) or href for a, href in zip(elements, hrefs, strict=True)
                ]
            self._add_places(
                [first_row + number for number in wanted],
                tree.positions(chosen),
                [hrefs[number] for number in wanted],
                list(map(link_text, chosen)),
                [element.attr("rel") or "" for element in chosen] if plan.has_every_place else [],
            )
        if plan.has_regions:

            def address_of(number: int) -> str:
                is_local = hrefs[number].startswith("#")
                return hrefs[number] if is_local else self._book.addresses[links[number]]

            suspects = None
            if plan.suspects is not None:
                addresses_of_links = map(self._book.addresses.__getitem__, links)
                suspects = compress(elements, map(plan.suspects.__contains__, addresses_of_links))
            add_blocks(batch.blocks, document, found.navigation, elements, address_of, suspects)

    def _doubtful(self, links: list[int], fragments: list[int]) -> Sequence[int]:
        """The numbers of the links that the merge may find faulty."""
        doubtful = self._book.doubtful
        if any(fragments):
            return [n for n, link in enumerate(links) if fragments[n] or link in doubtful]
        if doubtful.isdisjoint(links):
            return []
        return [number for number, link in enumerate(links) if link in doubtful]

    def _fragments(self, hrefs: list[str], own_anchors: set[str]) -> list[int]:
        numbers, known = [0] * len(hrefs), self.fragment_numbers
        for place, href in enumerate(hrefs):
            if "#" in href:
                path, _, fragment = href.partition("#")
                # Most fragments point within their own page, and need not travel if they hold.
                if path or fragment not in own_anchors:
                    numbers[place] = known.setdefault(fragment, len(known))
        return numbers

    def _add_places(
        self,
        rows: list[int],
        positions: list[tuple[int, int]],
        hrefs: list[str],
        texts: list[str],
        rels: list[str],
    ) -> None:
        places = self.places
        places.rows.fromlist(rows)
        places.positions.extend(chain.from_iterable(positions))
        places.hrefs += packed(hrefs)
        places.texts += packed(texts)
        if self._plan.has_every_place:
            places.rels += packed(rels)


_ASCII = "".join(map(chr, range(128)))


def paths_of(hrefs: Iterable[str], tree: Tree) -> list[str]:
    """Hrefs as a browser sends them: without fragments, and with their queries encoded."""
    paths = [href.partition("#")[0] if "#" in href else href for href in hrefs]
    if tree.encoding.lower().startswith("utf"):
        return paths
    return [path if path.isascii() else _as_sent(path, tree.encoding) for path in paths]


def _as_sent(href: str, encoding: str) -> str:
    """A browser spells a query, unlike a path, in the encoding of the page.

    >>> _as_sent("я.php?q=я", "windows-1251")
    'я.php?q=%FF'
    """
    path, question_mark, query = href.partition("?")
    if query.isascii():
        return href
    try:
        query = quote(query.encode(encoding, "xmlcharrefreplace"), _ASCII)
    except LookupError:
        return href
    return path + question_mark + query


_UNSEEN = "style, script"
_BREAKS = "br, div, p, h1, h2, h3, h4, h5, h6, li, dt, dd, td, th, figcaption, header, footer"
_UNSEEN_OR_BREAKS = f"{_UNSEEN}, {_BREAKS}"


def link_text(element: Element) -> str:
    """The words of a link, as a reader would search for them."""
    if element.tag != "a":
        return element.attr("alt") or ""
    is_plain = element.select_one(_UNSEEN_OR_BREAKS) is None
    shown = element.text if is_plain else _of_a_card(element)
    text = shown.strip()
    if text:
        return text
    image = element.select_one("img[alt]")
    alt = None if image is None else image.attr("alt")
    return alt or element.attr("aria-label") or ""


def _of_a_card(element: Element) -> str:
    """On a copy, so that the page's own tree stays as it is."""
    copy = turbohtml.parse_fragment(element.inner_html).remove(_UNSEEN)
    for block in copy.select(_BREAKS):
        block.insert_before(turbohtml.Text(" "))
        block.insert_after(turbohtml.Text(" "))
    return copy.text
