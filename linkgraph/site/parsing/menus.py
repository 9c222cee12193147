"""What a page says of where pages belong: its breadcrumb, its link up, and its menus.

All is read from the structure of the markup. `site.sections` weighs what the pages say.
"""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, zip_longest
from typing import Any, TypeAlias, cast

from turbohtml import Document, Element, Node, Text

from linkgraph.site.parsing.extract import ParsedPage
from linkgraph.site.parsing.parsers import FastTree
from linkgraph.site.parsing.records import NO_ADDRESS, TOP, Entry, Menu, Menus
from linkgraph.site.parsing.regions import (
    FOOTERS,
    MAIN,
    MARKED_AS_NAVIGATION,
    MENUS,
    PREVIOUS_AND_NEXT,
)
from linkgraph.text import printable, shorten, without_credentials

_LONGEST_LABEL = 120
_DEEPEST_MARKUP = 60
_MOST_WORDS_IN_A_TRAIL = 60
_FEWEST_IN_A_MENU = 2
_FEWEST_IN_A_SAMPLE = 5
_FEWEST_IN_A_PLAIN_LIST = 3

_UP = "[href]:is([rel~=up i], [accesskey=u i])"
# Each selector starts with one tag, which the parser finds in an index and not by a search.
_CALLED_A_BREADCRUMB = ", ".join(
    f"[{key}*=breadcrumb i]" for key in ("class", "id", "aria-label", "itemtype")
)
_BREADCRUMBS = [f"{tag}:is({_CALLED_A_BREADCRUMB})" for tag in ("nav", "ol", "ul", "div", "p")]
_TO_AN_INDEX = 'a:is([href$="index.html"], [href$="./"], [href$="."], [href="/"]):not([href*="#"])'
_SEPARATOR = re.compile(r"\s*(?:[»›>→▸❯]|::)\s*")
_BETWEEN_CRUMBS = re.compile(rf"{_SEPARATOR.pattern}|(?<!\S)[/|](?!\S)")
_PLAIN_LIST = f"ul:not(:is(ul, ol, nav, {MAIN}) *):not({MENUS}, :is({MENUS}, {FOOTERS}) *)"
_CURRENT = ":is(.active, .current, [aria-current])"
_NO_ENTRY = (
    f'{PREVIOUS_AND_NEXT}, a[href^="#"]:not([href="#"]), script, style, svg, form, select, '
    "li > label:has(+ a), "
    ":is([aria-hidden=true], .sr-only, .visually-hidden):not(:has(a))"
)
# An item of a list that is no link is more often the current one than a heading.
_PLAIN_ITEM = "li:not([class*=title], [class*=head], [class*=caption], :has(h2, h3, h4, h5, h6))"
_LINK = "\0"  # No parser leaves one in a page's own text.
_BETWEEN_TITLES = re.compile(r" [-–—|·] ")
_STEP = re.compile(r"\W*(?:prev|previous|next|up)\W*", re.I)
_LISTS_OF_ITEMS = ("ul", "ol", "dl", "menu")
_LISTS = (*_LISTS_OF_ITEMS, "dd", "nav")

AddressOf: TypeAlias = Callable[[str], int]


class MenuReader:
    """For the pages of one batch, most of which have the same few menus."""

    def __init__(self, found: Menus) -> None:
        self._found = found
        self._known: dict[object, Menu] = {}
        self._shapes: dict[object, tuple[Entry, ...]] = {}

    def add(self, number: int, parsed: ParsedPage, address_of: AddressOf) -> None:
        """This takes the page's tree apart. The tree is a `FastTree`."""
        page = cast(FastTree, parsed.tree).document
        ups = page.select(f"link{_UP}") or page.select(f"a{_UP}")
        for link in ups or page.find_all("a", text="Up") or page.find_all("a", text="up"):
            if _href(link) and not _href(link).startswith("#"):
                self._found.ups.setdefault(number, address_of(_href(link)))
        titles = _titles(page)
        marked_menus = _marked_menus(cast("list[Element]", parsed.navigation))
        menus = dict.fromkeys([*marked_menus, *_plain_lists(page, titles, address_of)])
        if trail := _trail(page, titles, address_of):
            self._found.trails[number] = trail

        marked = NO_ADDRESS
        for element in menus:
            _link_own_entry(element.remove(_NO_ENTRY).remove("nav:not(:has(a))"), titles)
            links = element.select("a[href]")
            addresses = tuple(_address(link, address_of) for link in links)
            if len(set(addresses)) < _FEWEST_IN_A_MENU:
                continue
            self._menu(element, links, addresses, marked).documents.append(number)
            if current := element.select(f"a[href]{_CURRENT}, {_CURRENT} > a[href]"):
                self._found.marks[number] = address_of(_href(current[-1]))
                marked = address_of(_href(current[0])) if marked == NO_ADDRESS else marked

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
                self._shapes[shape] = _entries(element, dict(zip(links, places, strict=True)))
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


def _href(link: Element) -> str:
    return link.attr("href") or ""


def _address(link: Element, address_of: AddressOf) -> int:
    """A link to "#" opens a submenu, unless it is marked as the page's own entry."""
    href = link.attr("href") or ""
    if href == "#" and not link.matches(f"{_CURRENT}:not([role=button])"):
        return NO_ADDRESS
    return address_of(href)


def _label(text: str) -> str:
    return printable(shorten(without_credentials(" ".join(text.split())), _LONGEST_LABEL))


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _titles(page: Document) -> set[str]:
    """What a crumb or an entry may call the page, where it is no link."""
    texts = (one.text for tag in ("title", "h1") if (one := page.find(tag)) is not None)
    return {_label(part) for text in texts for part in (text, _BETWEEN_TITLES.split(text)[0])}


# Breadcrumbs


def _trail(page: Document, titles: set[str], address_of: AddressOf) -> list[Entry]:
    """The crumbs as they stand. One that a visitor sees is preferred, as its links are local."""
    rows = [row for selector in _BREADCRUMBS for row in page.select(selector) if _is_one_line(row)]
    trails = [list(_crumbs(row, address_of)) for row in rows]
    for link in page.select(_TO_AN_INDEX):
        if (row := _row_that_starts_at(link, titles)) is not None:
            first = Entry(_label(link.text), address_of(_href(link)), TOP)
            trails.append(list(dropwhile(first.__ne__, _crumbs(row, address_of))))
    for trail in trails:
        if len(trail) > 1:
            return trail
    for script in page.select('script[type="application/ld+json"]'):
        if "BreadcrumbList" in script.text:
            try:
                return _listed_crumbs(json.loads(script.text), address_of)
            except (
                ValueError,
                LookupError,
                TypeError,
                AttributeError,
                OverflowError,
                RecursionError,
            ):
                continue  # A search engine ignores it too.
    return []


def _row_that_starts_at(link: Element, titles: set[str]) -> Element | None:
    """An unmarked breadcrumb is a line in which a sign such as "»" follows a home page.

    A slash may also stand between the entries of a menu, so such a line must end in the title.
    """
    after = next((one.text for one in link.next_siblings if one.text.strip()), "")
    has_a_sign, has_a_slash = _SEPARATOR.match(after), after.lstrip().startswith("/")
    row = link.closest("ul, ol, p, div, td, nav, h1") if has_a_sign or has_a_slash else None
    if row is None or not _is_one_line(row) or _STEP.fullmatch(link.text):
        return None
    return row if has_a_sign or _label(row.text.rpartition(" / ")[2]) in titles else None


def _is_one_line(row: Element) -> bool:
    is_short = len(row.text.split()) <= _MOST_WORDS_IN_A_TRAIL
    return is_short and row.select_one(f"li li, h1, {MAIN}") is None


def _crumbs(row: Element, address_of: AddressOf) -> Iterator[Entry]:
    """Each link, and each text between the signs. The row is left empty, as it is no menu."""
    row.remove(_NO_ENTRY)
    links = [Entry(_label(a.text), _address(a, address_of), TOP) for a in row.select("a[href]")]
    if links and links[0].address == NO_ADDRESS:  # On a home page, its own crumb leads to "#".
        links[0] = links[0]._replace(address=address_of(""))
    for link in row.select("a[href]"):
        link.set_text(_LINK)
    for item in row.select("li") or row.select(":scope > :is(span, div)"):
        item.append(Text("»"))
    for text, crumb in zip_longest(row.text.split(_LINK), links):
        labels = filter(_has_words, _BETWEEN_CRUMBS.split(text or ""))
        yield from (Entry(_label(label), NO_ADDRESS, TOP) for label in labels)
        if crumb is not None:
            yield crumb
    row.clear()


def _listed_crumbs(data: Any, address_of: AddressOf) -> list[Entry]:
    """Those of a BreadcrumbList of schema.org, wherever in the data it is."""
    pending = [data]
    for one in pending:
        if isinstance(one, dict) and one.get("@type") == "BreadcrumbList":
            crumbs = []
            for item in sorted(one["itemListElement"], key=lambda it: int(it.get("position", 0))):
                target = item.get("item") or {}
                if isinstance(target, str):
                    target = {"@id": target}
                address = address_of(target["@id"]) if target.get("@id") else NO_ADDRESS
                crumbs.append(Entry(_label(item.get("name") or target["name"]), address, TOP))
            return crumbs
        if isinstance(one, dict | list):
            pending += one.values() if isinstance(one, dict) else one
    return []


# Menus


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
        if len(element.select('a[href]:not([href*="#"])')) >= _FEWEST_IN_A_PLAIN_LIST:
            _link_own_entry(element, titles)
            if address_of("") in map(
                address_of, map(_href, element.select('a[href]:not([href*="#"])'))
            ):
                with_headings = element.closest(f":is(div, td):not(:has(h1, p, {MAIN}))")
                found.append(element if with_headings is None else with_headings)
    return found


def _link_own_entry(menu: Element, titles: set[str]) -> None:
    """Some menus leave it unlinked, and it would pass for a heading."""
    for item in menu.select("li:not(:has(a[href]))"):
        if _label(item.text) in titles:
            own = Element("a", {"href": ""})
            own.set_text(item.text)
            item.clear()
            item.append(own)


@dataclass
class _Item:
    label: str
    address: int = NO_ADDRESS
    below: list["_Item"] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.address == NO_ADDRESS


def _entries(menu: Element, links: dict[Element, int]) -> tuple[Entry, ...]:
    """Each has its number in `links` as its address. There are none in a box of prose."""
    linked = sum(len(link.text.split()) for link in links)
    if linked < len(menu.text.split()) / 3:
        return ()
    entries: list[Entry] = []
    pending = [(item, TOP) for item in reversed(_items(menu, links, 0)[0])]
    while pending:
        item, parent = pending.pop()
        pending += [(child, len(entries)) for child in reversed(item.below)]
        entries.append(Entry(item.label, item.address, parent))
    return tuple(entries)


def _items(node: Node, links: dict[Element, int], depth: int) -> tuple[list[_Item], bool]:
    """What a node holds, and whether that is a list."""
    if not isinstance(node, Element):
        return _heading(node.text if isinstance(node, Text) else ""), False
    if node in links:
        label = _label(node.text)
        is_a_step = _STEP.fullmatch(label) or (label and not _has_words(label))
        return [] if is_a_step else [_Item(label, links[node])], False
    if depth > _DEEPEST_MARKUP or node.select_one("a[href]") is None:
        return _heading(node.text), False

    items: list[_Item] = []
    heading = None  # It takes the single links that follow it, up to the next heading.
    last = None  # It takes a list that follows it.
    is_list = node.tag in _LISTS
    for child in node.children:
        if isinstance(child, Text) and child.text.isspace():
            continue
        found, holds_a_list = _items(child, links, depth + 1)
        if not found:
            continue
        is_a_heading = not holds_a_list and found[0].is_heading
        if node.tag == "details" and items:
            items[0].below += found
        elif (
            holds_a_list
            and last
            and (last.is_heading or len(items) == 1 or node.tag in _LISTS_OF_ITEMS)
        ):
            last.below += _without_title(found, last.label)
            heading = None if last is heading else heading
        elif is_a_heading and last and not last.is_heading and node.tag == "li":
            continue  # It is a badge or a count.
        elif is_a_heading:
            is_plain = isinstance(child, Element) and child.matches(_PLAIN_ITEM)
            if found[0].below or not is_plain:
                heading = None if found[0].below else found[0]
            items += found
        else:
            (heading.below if heading else items).extend(found)
            is_list |= holds_a_list
        last = None if holds_a_list or found[0].below else found[0]
    items = [item for item in items if item.below or not item.is_heading] or items[:1]
    return items, is_list or len(items) > 1


def _heading(text: str) -> list[_Item]:
    return [_Item(_label(text))] if _has_words(text) else []


def _without_title(items: list[_Item], title: str) -> list[_Item]:
    """A submenu may repeat its heading."""
    is_repeated = len(items) == 1 and items[0].is_heading and items[0].label == title
    return items[0].below if is_repeated else items
