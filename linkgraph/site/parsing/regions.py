"""The blocks that a page's links stand in, by which navigation is told from content.

A link is navigation if it is inside a landmark, which one page can tell, or in a block that most
pages repeat, which only the merge can. For that, each block gets two signatures.
"""

import zlib
from collections.abc import Callable, Sequence

from linkgraph.site.parsing.parsers import Element
from linkgraph.site.parsing.records import IN_LANDMARK, IN_NO_BLOCK, Blocks

_ROLES = ("navigation", "complementary", "banner", "contentinfo")
MAIN = "main, article, [role=main]"
LANDMARKS = ", ".join(
    [
        "nav, aside",
        f":is(header, footer):not(:is(section, {MAIN}) *)",
        *(f"[role~={role}]" for role in _ROLES),
    ]
)
_BLOCKS = (
    "p, div, ul, ol, dl, menu, table, pre, center, address, section, article, main, "
    "nav, aside, header, footer, body, [role]"
)
_LONGEST_COMPARED_TEXT = 5000
_FEWEST_IN_A_MENU = 3


def add_blocks(
    blocks: Blocks, document: int, elements: Sequence[Element], address_of: Callable[[int], str]
) -> None:
    """Record the block of each of a page's links. `address_of` takes a place in `elements`."""
    members: dict[Element | None, list[int]] = {}
    for place, element in enumerate(elements):
        members.setdefault(element.closest(_BLOCKS), []).append(place)
    numbers = [IN_NO_BLOCK] * len(elements)
    for block, places in members.items():
        if block is None:
            continue
        if block.closest(LANDMARKS) is not None:
            number = IN_LANDMARK
        else:
            number = len(blocks.documents)
            blocks.documents.append(document)
            texts = [elements[place].text.strip() for place in places]
            if _is_like_a_menu(block, texts):
                signatures = [_text_of(block), "\0".join(texts)]
            else:
                words_and_targets = "\0".join([_text_of(block), *map(address_of, places)])
                signatures = [words_and_targets, words_and_targets]
            blocks.signatures.extend(map(_hashed, signatures))
        for place in places:
            numbers[place] = number
    blocks.of_links.extend(numbers)


def _is_like_a_menu(block: Element, link_texts: list[str]) -> bool:
    """Such a block is the same one wherever its words are: "Prev Up Next" leads elsewhere on
    each page, and a menu may leave its own page unlinked.
    """
    return len(set(link_texts)) >= _FEWEST_IN_A_MENU and block.closest(MAIN) is None


def _text_of(block: Element) -> str:
    text = block.text
    return "".join(text.split()) if len(text) <= _LONGEST_COMPARED_TEXT else text


def _hashed(signature: str) -> int:
    return zlib.crc32(signature.encode(errors="replace"))
