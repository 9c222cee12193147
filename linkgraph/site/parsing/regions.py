"""Which of a page's links are navigation, and which are content.

A link is navigation if the markup says so or it is a pager's, which one page can tell, or if it is
in a block that most pages repeat, which only the merge can. For that, a block gets two signatures.
"""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence, Set

from linkgraph.site.parsing.parsers import Element
from linkgraph.site.parsing.records import IN_A_PAGER, IN_NO_BLOCK, IS_MARKED, Blocks

MAIN = "main, article, [role=main]"
_OF_THE_PAGE = f":not(:is(section, {MAIN}) *)"


def _named(*names: str) -> str:
    """By class or id. A wrapper round the whole page may have such a name too."""
    selectors = ", ".join(f".{name}, #{name}" for name in names)
    return f":is(div, ul, ol):is({selectors}):not(:has(h1, {MAIN}))"


_MENU_ROLES = ("navigation", "complementary", "banner", "menu", "menubar")
_MENU_MARKS = f"nav, aside, header{_OF_THE_PAGE}, [role]:is({{}})".format(
    ", ".join(f"[role~={role}]" for role in _MENU_ROLES)
)
_MENU_NAMES = ("menu", "nav", "navbar", "navigation", "sidebar", "breadcrumb", "breadcrumbs")
_FOOTER_MARKS = f"footer{_OF_THE_PAGE}, [role~=contentinfo]"
_PAGER_MARKS = (
    "a[rel]:is([rel~=prev], [rel~=previous], [rel~=next]), a[accesskey=p i], a[accesskey=n i], "
    "a:is(.prev, .previous, .next), li:is(.prev, .previous, .next)"
)
_PAGER_NAMES = ("pagination", "pager", "prev-next")

MENUS = f"{_MENU_MARKS}, {_named(*_MENU_NAMES)}"
FOOTERS = f"{_FOOTER_MARKS}, {_named('footer')}"
PREVIOUS_AND_NEXT = f"{_PAGER_MARKS}, {_named(*_PAGER_NAMES)}"
MARKED_AS_NAVIGATION = ", ".join(
    [_MENU_MARKS, _FOOTER_MARKS, _PAGER_MARKS, _named(*_MENU_NAMES, "footer", *_PAGER_NAMES)]
)

# Few themes mark such a link, so its words count too. A method called "next" has no capital.
_PAGER_WORD = re.compile(r"(?:Prev(?:ious)?|Next)(?: ?(?i:page|post|chapter))?(?![^\W\d])")
_PAGER_LINK = re.compile(rf"[«‹←][^»›]*|[^«‹]*[»›→]|[< ]*{_PAGER_WORD.pattern}(?: ?[:>].*)?", re.S)
_MOST_IN_A_PAGER = 4
_BLOCKS = (
    "p, div, ul, ol, dl, menu, table, pre, center, address, section, article, main, "
    "nav, aside, header, footer, body, [role]"
)
_LONGEST_COMPARED_TEXT = 5000
_FEWEST_IN_A_MENU = 3


def add_blocks(
    blocks: Blocks,
    document: int,
    regions: Sequence[Element],
    elements: Sequence[Element],
    address_of: Callable[[int], str],
    suspects: Set[int] | None,
) -> None:
    """Record the block of each of a page's links. `address_of` takes a place in `elements`.

    `regions` are those that are `MARKED_AS_NAVIGATION`, and `suspects` come from `suspects_in`.
    """
    marked = set(regions)
    for region in regions:
        marked.update(region.select("a, area, iframe"))
    numbers = [IS_MARKED if element in marked else IN_NO_BLOCK for element in elements]
    members: dict[Element, list[int]] = {}
    if suspects is None or suspects:
        for place, element in enumerate(elements):
            if numbers[place] != IS_MARKED and (block := element.closest(_BLOCKS)) is not None:
                members.setdefault(block, []).append(place)
    for block, places in members.items():
        opening = _hashed(elements[places[0]].text)
        may_be_a_menu = len(places) >= _FEWEST_IN_A_MENU and block.closest(MAIN) is None
        if suspects is not None and opening not in suspects and not may_be_a_menu:
            continue
        words, texts = _text_of(block), [elements[place].text.strip() for place in places]
        number = len(blocks.documents)
        if len(places) <= _MOST_IN_A_PAGER and _is_a_pager(words, texts):
            number = IN_A_PAGER
        else:
            blocks.documents.append(document)
            blocks.openings.append(opening)
            if may_be_a_menu and len(set(texts)) >= _FEWEST_IN_A_MENU:
                # "Prev Up Next" leads elsewhere on each page, and a menu may not link to its own.
                blocks.signatures.extend([_hashed(words), _hashed("\0".join(texts))])
            else:
                blocks.signatures.extend(
                    [_hashed("\0".join([words, *map(address_of, places)]))] * 2
                )
        for place in places:
            numbers[place] = number
    blocks.of_links.extend(numbers)


def suspects_in(sample: Blocks, page_count: int) -> frozenset[int] | None:
    """The openings of the blocks that most of a site may have. None if all must be looked at."""
    if IN_A_PAGER in sample.of_links:
        return None
    signatures = [(one, place // 2) for place, one in enumerate(sample.signatures)]
    held = {(signature, sample.documents[block]) for signature, block in signatures}
    counts = Counter(signature for signature, _ in held)
    common = (block for signature, block in signatures if counts[signature] > page_count / 4)
    return frozenset(sample.openings[block] for block in common)


def _is_a_pager(words: str, link_texts: list[str]) -> bool:
    """
    >>> _is_a_pager("«Previous|Next»", ["« Previous", "Next »"]), _is_a_pager("Next:Keys", ["Keys"])
    (True, True)
    >>> _is_a_pager("CallNextforthenextrow", ["Next"])
    False
    """
    is_said = any(map(_PAGER_LINK.fullmatch, link_texts))
    if not is_said and not _PAGER_WORD.search(words):
        return False
    for text in link_texts:
        words = words.replace("".join(text.split()), " ", 1)
    rest, labels = _PAGER_WORD.subn("", words)
    return (is_said or labels > 0) and not any(map(str.isalpha, rest))


def _text_of(block: Element) -> str:
    text = block.text
    return "".join(text.split()) if len(text) <= _LONGEST_COMPARED_TEXT else text


def _hashed(signature: str) -> int:
    return zlib.crc32(signature.encode(errors="replace"))
