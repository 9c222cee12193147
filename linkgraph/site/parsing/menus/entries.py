"""From the markup of a menu to its entries, each under the link or the heading that it follows."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

from turbohtml import Element, Node, Text

from linkgraph.site.parsing.records import NO_ADDRESS, TOP, Entry
from linkgraph.site.parsing.regions import (
    PREVIOUS_AND_NEXT,
)
from linkgraph.text import printable, shorten, without_credentials

_LONGEST_LABEL = 120
_REMEMBERED_LABELS = 1024
_DEEPEST_MARKUP = 60
CURRENT = ":is(.active, .current, [aria-current])"
NO_ENTRY = (
    f'{PREVIOUS_AND_NEXT}, a[href^="#"]:not([href="#"]), script, style, svg, form, select, '
    "li > label:has(+ a), :is([aria-hidden=true], .sr-only, .visually-hidden):not(:has(a))"
)
STEP = re.compile(r"\W*(?:prev|previous|next|up)\W*", re.I)
# An item of a list that is no link is more often the current one than a heading.
_PLAIN_ITEM = "li:not([class*=title], [class*=head], [class*=caption], :has(h2, h3, h4, h5, h6))"
_LISTS_OF_ITEMS = ("ul", "ol", "dl", "menu")
_LISTS = (*_LISTS_OF_ITEMS, "dd", "nav")

AddressOf: TypeAlias = Callable[[str], int]


def href_of(link: Element) -> str:
    return link.attr("href") or ""


def address_of_link(link: Element, address_of: AddressOf) -> int:
    """A link to "#" opens a submenu, unless it is marked as the page's own entry."""
    href = link.attr("href") or ""
    if href == "#" and not link.matches(f"{CURRENT}:not([role=button])"):
        return NO_ADDRESS
    return address_of(href)


@lru_cache(_REMEMBERED_LABELS)
def label_of(text: str) -> str:
    return printable(shorten(without_credentials(" ".join(text.split())), _LONGEST_LABEL))


def has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


@dataclass
class _Item:
    label: str
    address: int = NO_ADDRESS
    below: list["_Item"] = field(default_factory=list)

    @property
    def is_heading(self) -> bool:
        return self.address == NO_ADDRESS


def entries_of(menu: Element, links: dict[Element, int]) -> tuple[Entry, ...]:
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
        label = label_of(node.text)
        is_a_step = STEP.fullmatch(label) or (label and not has_words(label))
        return [] if is_a_step else [_Item(label, links[node])], False
    if depth > _DEEPEST_MARKUP or node.select_one("a[href]") is None:
        return _heading(node.text), False

    items: list[_Item] = []
    heading: _Item | None = None  # It takes the single links up to the next heading.
    last: _Item | None = None  # It takes a list that follows it.
    is_list = node.tag in _LISTS
    for child in node.children:
        if isinstance(child, Text) and child.text.isspace():
            continue
        found, holds_a_list = _items(child, links, depth + 1)
        if not found:
            continue
        is_a_heading = not holds_a_list and found[0].is_heading
        heads_it = last and (last.is_heading or len(items) == 1 or node.tag in _LISTS_OF_ITEMS)
        if node.tag == "details" and items:
            items[0].below += found
        elif holds_a_list and last and heads_it:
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
    return [_Item(label_of(text))] if has_words(text) else []


def _without_title(items: list[_Item], title: str) -> list[_Item]:
    """A submenu may repeat its heading."""
    is_repeated = len(items) == 1 and items[0].is_heading and items[0].label == title
    return items[0].below if is_repeated else items
