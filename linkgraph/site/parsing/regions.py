"""Which of a page's links are navigation, and which are content.

A link is navigation if the markup says so or it is a pager's, which one page can tell, or if it is
in a block that most pages repeat, which only the merge can. For that, a block gets two signatures.
"""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, compress, count

from linkgraph.site.parsing.parsers import Element
from linkgraph.site.parsing.records import IN_A_PAGER, IN_NO_BLOCK, IS_MARKED, Batch, Blocks

MAIN = "main, article, [role=main]"
_OF_THE_PAGE = f":not(:is(section, {MAIN}) *)"
_ALL_OF_THE_PAGE = "body > :not(:not(script) ~ *, :has(~ :not(script))):has(h2)"


def _named(*names: str) -> str:
    """By class or id. A wrapper round the whole page may have such a name too."""
    selectors = ", ".join(f".{name}, #{name}" for name in names)
    return f":is(div, ul, ol):is({selectors}):not(:has(h1, {MAIN}), {_ALL_OF_THE_PAGE})"


_MENU_ROLES = ("navigation", "complementary", "banner", "menu", "menubar")
_MENU_MARKS = f"nav, aside, header{_OF_THE_PAGE}, [role]:is({{}})".format(
    ", ".join(f"[role~={role}]" for role in _MENU_ROLES)
)
_MENU_NAMES = ("menu", "nav", "navbar", "navigation", "sidebar", "breadcrumb", "breadcrumbs")
_FOOTER_MARKS = f"footer{_OF_THE_PAGE}, [role~=contentinfo]"
_PAGER_MARKS = (
    "a[rel]:is([rel~=prev], [rel~=previous], [rel~=next]), a[accesskey=p i], a[accesskey=n i], "
    'a[class]:is(.prev, .previous, .next, [class$="-prev"], [class$="-next"]), '
    "li:is(.prev, .previous, .next)"
)
_PAGER_NAMES = ("pagination", "pager", "prev-next")

UP = ":is([rel~=up i], [accesskey=u i])"
MENUS = f"{_MENU_MARKS}, {_named(*_MENU_NAMES)}"
FOOTERS = f"{_FOOTER_MARKS}, {_named('footer')}"
PREVIOUS_AND_NEXT = f"{_PAGER_MARKS}, {_named(*_PAGER_NAMES)}"
MARKED_AS_NAVIGATION = ", ".join(
    [
        *(_MENU_MARKS, _FOOTER_MARKS, _PAGER_MARKS, f"a{UP}"),
        _named(*_MENU_NAMES, "footer", *_PAGER_NAMES),
    ]
)

# Few themes mark such a link, so its words count too. A method called "next" has no capital.
_PAGER_WORD = re.compile(r"(?:Prev(?:ious)?|Next)(?: ?(?i:page|post|chapter))?(?![^\W\d])")
_PAGER_LINK = re.compile(rf"[«‹←][^»›]*|[< ]*{_PAGER_WORD.pattern}(?:\s*[:>»›→].*)?", re.S)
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
    suspects: Iterable[Element] | None,
) -> None:
    """Record the block of each of a page's links. `address_of` takes a place in `elements`.

    `regions` are `MARKED_AS_NAVIGATION`. If there are `suspects`, only their blocks are looked at.
    """
    marked = _links_in(regions)
    numbers = [IS_MARKED if element in marked else IN_NO_BLOCK for element in elements]
    if suspects is None:
        wanted = set(elements)
    else:
        wanted = _links_in(one.closest(_BLOCKS) or one for one in suspects if one not in marked)
    # A marked Previous and Next still make a row of "Previous Up Home Next" a menu.
    wanted -= marked.difference(regions)
    members: dict[Element, list[int]] = {}
    for place in compress(count(), map(wanted.__contains__, elements)):
        if (block := elements[place].closest(_BLOCKS)) is not None:
            members.setdefault(block, []).append(place)
    for block, places in members.items():
        words, texts = _text_of(block), [elements[place].text.strip() for place in places]
        number = len(blocks.documents)
        if len(places) <= _MOST_IN_A_PAGER and _is_a_pager(words, texts):
            number = IN_A_PAGER
        else:
            blocks.documents.append(document)
            if _is_like_a_menu(block, texts):
                blocks.signatures.extend([_hashed(words), _hashed("\0".join(texts))])
            else:
                words_and_targets = "\0".join([words, *map(address_of, places)])
                blocks.signatures.extend([_hashed(words_and_targets)] * 2)
        for place in places:
            if numbers[place] != IS_MARKED:
                numbers[place] = number
    blocks.of_links.extend(numbers)


def _links_in(regions: Iterable[Element]) -> set[Element]:
    return {one for region in regions for one in (region, *region.select("a, area, iframe"))}


def suspects_in(sample: Batch) -> frozenset[str] | None:
    """An address from each block that most of a site may have. None if there is no telling."""
    blocks, addresses = sample.blocks, sample.addresses()
    signatures = [(one, place // 2) for place, one in enumerate(blocks.signatures)]
    counts = Counter(one for one, _ in {(one, blocks.documents[at]) for one, at in signatures})
    common = {block: set[str]() for one, block in signatures if counts[one] > sample.size / 4}
    for block, address in zip(blocks.of_links, sample.links, strict=True):
        if block in common:
            common[block].add(addresses[address])
    uses = Counter(chain.from_iterable(common.values()))
    suspects = frozenset(address for address in uses if uses[address] > max(1, sample.size / 8))
    is_telling = IN_A_PAGER not in blocks.of_links and not any(
        map(suspects.isdisjoint, common.values())
    )
    return suspects if is_telling else None


def _is_like_a_menu(block: Element, link_texts: list[str]) -> bool:
    """Such a block is the same one wherever its words are: "Prev Up Next" leads elsewhere on
    each page, and a menu may leave its own page unlinked.
    """
    return len(set(link_texts)) >= _FEWEST_IN_A_MENU and block.closest(MAIN) is None


def _is_a_pager(words: str, link_texts: list[str]) -> bool:
    """
    >>> _is_a_pager("«Previous|Next»", ["« Previous", "Next »"]), _is_a_pager("Next:Keys", ["Keys"])
    (True, True)
    >>> _is_a_pager("CallNextforthenextrow", ["Next"])
    False
    """
    said = [text for text in link_texts if _PAGER_LINK.fullmatch(text)]
    if said:  # On its own, "Read more →" is content.
        said += [text for text in link_texts if text.endswith(("»", "›", "→")) and text not in said]
    is_said = len(said) > len(link_texts) / 2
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
