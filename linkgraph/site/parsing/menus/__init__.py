"""What a page says of where pages belong: its breadcrumb, its link up, and its menus.

All is read from the structure of the markup. `site.sections` weighs what the pages say.
"""

import re
from collections.abc import Iterable
from typing import cast

from turbohtml import Document, Element

from linkgraph.site.parsing.extract import ParsedPage
from linkgraph.site.parsing.menus.breadcrumbs import link_up, trail_of
from linkgraph.site.parsing.menus.entries import (
    CURRENT,
    NO_ENTRY,
    AddressOf,
    address_of_link,
    entries_of,
    href_of,
    label_of,
)
from linkgraph.site.parsing.parsers import FastTree
from linkgraph.site.parsing.records import NO_ADDRESS, Entry, Menu, Menus
from linkgraph.site.parsing.regions import (
    FOOTERS,
    MAIN,
    MARKED_AS_NAVIGATION,
    MENUS,
    PREVIOUS_AND_NEXT,
)

_FEWEST_IN_A_MENU = 2
_FEWEST_IN_A_SAMPLE = 5
_FEWEST_IN_A_PLAIN_LIST = 3

_PLAIN_LIST = f"ul:not(:is(ul, ol, nav, {MAIN}) *):not({MENUS}, :is({MENUS}, {FOOTERS}) *)"
_TO_A_PAGE = 'a[href]:not([href*="#"])'
_BETWEEN_TITLES = re.compile(r" [-–—|·] ")


class MenuReader:
    """For the pages of one batch, most of which have the same few menus."""

    def __init__(self, found: Menus) -> None:
        self._found = found
        self._known: dict[object, Menu] = {}
        self._shapes: dict[object, tuple[Entry, ...]] = {}

    def add(self, number: int, parsed: ParsedPage, address_of: AddressOf) -> None:
        """This takes the page's tree apart. The tree is a `FastTree`."""
        page = cast(FastTree, parsed.tree).document
        if (up := link_up(page)) is not None:
            self._found.ups[number] = address_of(up)
        titles = _titles(page)
        if trail := trail_of(page, titles, address_of):
            self._found.trails[number] = trail
        # Under two linked crumbs a page has its place, and those pages give the order.
        if len(trail) <= 2 or NO_ADDRESS in (crumb.address for crumb in trail[:-1]):
            marked_menus = _marked_menus(cast("list[Element]", parsed.navigation))
            menus = dict.fromkeys([*marked_menus, *_plain_lists(page, titles, address_of)])
            self._add_menus(number, menus, titles, address_of)

    def _add_menus(
        self, number: int, menus: Iterable[Element], titles: set[str], address_of: AddressOf
    ) -> None:
        marked = NO_ADDRESS
        for element in menus:
            _link_own_entry(element.remove(NO_ENTRY).remove("nav:not(:has(a))"), titles)
            links = element.select("a[href]")
            addresses = tuple(address_of_link(link, address_of) for link in links)
            if len(set(addresses)) < _FEWEST_IN_A_MENU:
                continue
            self._menu(element, links, addresses, marked).documents.append(number)
            if current := element.select(f"a[href]{CURRENT}, {CURRENT} > a[href]"):
                self._found.marks[number] = address_of(href_of(current[-1]))
                marked = address_of(href_of(current[0])) if marked == NO_ADDRESS else marked

    def _menu(
        self, element: Element, links: list[Element], addresses: tuple[int, ...], marked: int
    ) -> Menu:
        """Menus with the same words and lists have the same shape, wherever their links lead."""
        places = tuple(NO_ADDRESS if one == NO_ADDRESS else at for at, one in enumerate(addresses))
        lengths = tuple(len(one.select("a")) for one in element.select("ul, ol"))
        shape = places, lengths, tuple(element.stripped_strings)
        key = shape, addresses, marked
        if key not in self._known:
            if shape not in self._shapes:
                self._shapes[shape] = entries_of(element, dict(zip(links, places, strict=True)))
            address_at = [*addresses, NO_ADDRESS]
            entries = [Entry(label, address_at[at], up) for label, at, up in self._shapes[shape]]
            self._known[key] = Menu(tuple(entries), marked, [])
            self._found.menus.append(self._known[key])
        return self._known[key]


def may_state_sections(sample: Menus, addresses: list[str]) -> bool:
    """Not if all that its pages have is a flat menu each, which leads to no folders."""
    telling = {*sample.trails, *sample.ups, *sample.marks}
    for entries, _, documents in sample.menus:
        linked = (addresses[one.address] for one in entries if one.address != NO_ADDRESS)
        has_folders = sum(address.endswith(("/", "/index.html")) for address in linked) > 2
        if has_folders or len(documents) > 2 or any(one.parent > 0 for one in entries):
            telling.update(documents)
    return len(telling) >= _FEWEST_IN_A_SAMPLE


def _titles(page: Document) -> set[str]:
    """What a crumb or an entry may call the page, where it is no link."""
    texts = (one.text for tag in ("title", "h1") if (one := page.find(tag)) is not None)
    return {label_of(part) for text in texts for part in (text, _BETWEEN_TITLES.split(text)[0])}


def _marked_menus(regions: list[Element]) -> list[Element]:
    """The outermost. But a header or an aside may hold more than its nav, such as a search box."""
    outermost: list[Element] = []
    inside: set[Element] = set()
    for region in regions:
        if region in inside or region.matches(PREVIOUS_AND_NEXT):
            continue
        is_no_menu = region.matches(f"{FOOTERS}, :not(nav):has(article)")
        if is_no_menu or region.tag == "nav" or region.select_one("nav") is None:
            inside.update(region.select(MARKED_AS_NAVIGATION))
            outermost += [] if is_no_menu else [region]
    return outermost


def _plain_lists(page: Document, titles: set[str], address_of: AddressOf) -> list[Element]:
    """A list outside the text is a menu if it has its own page, or is all of it, as in a frame."""
    found = [one for tag in ("ol", "ul") for one in page.select(f"{tag}:is(body > :only-child)")]
    for element in page.select(_PLAIN_LIST):
        if len(element.select(_TO_A_PAGE)) >= _FEWEST_IN_A_PLAIN_LIST:
            _link_own_entry(element, titles)
            if address_of("") in (address_of(href_of(link)) for link in element.select(_TO_A_PAGE)):
                with_headings = element.closest(f":is(div, td):not(:has(h1, p, {MAIN}))")
                found.append(element if with_headings is None else with_headings)
    return found


def _link_own_entry(menu: Element, titles: set[str]) -> None:
    """Some menus leave it unlinked, and it would pass for a heading."""
    for item in menu.select("li:not(:has(a[href]))"):
        if label_of(item.text) in titles:
            own = Element("a", {"href": ""})
            own.set_text(item.text)
            item.clear()
            item.append(own)
