"""A site's own sections, as one tree, from all that its pages say of them.

The best of the `claims` give the tree, and folders place the pages that are left.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import filterfalse
from typing import Any

import numpy as np

from linkgraph.algorithms.titles import SEPARATOR, ShortTitles
from linkgraph.graph import IndexedGraph
from linkgraph.graph.domain import Path
from linkgraph.site.columns import MENU_POSITION, PLACED_BY, SECTION_PATH
from linkgraph.site.model import is_meant_to_be_reached
from linkgraph.site.sections.claims import NO_PLACE, ROOT, Claim, Claims, Item, Rank, page_in
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable

_DEEPEST = 12
_NEARLY_ALL = 0.8


def section_columns(
    graph: IndexedGraph, pages: PageTable, links: LinkTable
) -> dict[str, dict[Any, Any]]:
    """They are empty unless the site puts half of its pages into sections."""
    claims = Claims(graph, pages, links)
    won = claims.winners()
    chains = _chains(won)
    names = _names(graph, chains, claims)
    is_wanted = is_meant_to_be_reached(graph)
    # What looks like a utility page is in a section all the same, if the site puts it there.
    nested = [page for page in won if won[page].parent and won[page].rank <= Rank.OTHER_MENU]
    tops = (page_in(won[page].parent) for page in nested)
    is_wanted[[*nested, *(page for page in tops if page is not None)]] = True
    wanted = np.flatnonzero(is_wanted).tolist()
    plain = np.array(wanted, np.intp)[~graph.is_listing[wanted]].tolist()
    full = {page: tuple(map(names.__getitem__, chains[page])) for page in wanted if page in won}
    paths = _sections(full, plain)
    order = _order(graph, won, claims, links)
    paths = {page: paths[page] for page in sorted(paths, key=lambda it: [*map(order, chains[it])])}
    evidence = {page: won[page].rank.name.rpartition("_")[2].lower() for page in full}
    return _columns(graph, paths | _by_folder(graph.names, paths, wanted), plain, evidence)


def markdown_section_columns(
    graph: IndexedGraph, menu: Mapping[str, Path]
) -> dict[str, dict[Any, Any]]:
    """From the menu that its generator will make, and else from its folders."""
    wanted, titles = np.flatnonzero(is_meant_to_be_reached(graph)).tolist(), ShortTitles(graph)
    if menu:
        pages = {graph.positions[name]: path for name, path in menu.items()}
        full = {page: (*path[:-1], path[-1] or titles[page]) for page, path in pages.items()}
        paths = _sections(full, list(full))
        paths |= _by_folder(graph.names, paths, wanted)
        return _columns(graph, paths, list(full), dict.fromkeys(full, "menu"))
    full = {page: (*graph.names[page].split("/")[:-1][:_DEEPEST], "") for page in wanted}
    paths = {page: path for page, path in _sections(full, wanted).items() if path != ("",)}
    return _columns(graph, paths, wanted, {})


def _columns(
    graph: IndexedGraph, paths: dict[int, Path], plain: list[int], evidence: dict[int, str]
) -> dict[str, dict[Any, Any]]:
    sizes = Counter(paths[page][0] for page in plain if page in paths)
    several = [size for size in sizes.values() if size > 1]
    is_all_in_one = len(several) == 1 and several[0] >= _NEARLY_ALL * sizes.total()
    if not several or is_all_in_one or sum(several) < len(plain) / 2:
        paths = {}
    return {
        SECTION_PATH.name: {graph.names[page]: list(path) for page, path in paths.items()},
        PLACED_BY.name: {graph.names[page]: evidence.get(page, "folder") for page in paths},
        MENU_POSITION.name: {graph.names[page]: place for place, page in enumerate(paths, 1)},
    }


def _chains(won: dict[int, Claim]) -> dict[int, list[Item]]:
    """The items from the top down to each page, or to the deepest level that is kept."""
    chains: dict[Item, list[Item]] = {ROOT: []}
    for page in won:
        item: Item = (page,)
        way_up = []
        while item not in chains:
            way_up.append(item)
            item = won[item[-1]].parent if isinstance(item[-1], int) else item[:-1]
        for below in reversed(way_up):
            chains[below] = [*chains[item], below][:_DEEPEST]
            item = below
    return {page: chains[page,] for page in won}


def _names(graph: IndexedGraph, chains: dict[int, list[Item]], claims: Claims) -> dict[Item, str]:
    """The site's own words. Two pages that head sections side by side never share them."""
    titles = ShortTitles(graph)
    below: defaultdict[Item, list[int]] = defaultdict(list)
    parents: dict[Item, Item] = {}
    for page, chain in chains.items():
        parents |= zip(chain, [ROOT, *chain], strict=False)
        for item in chain[:-1]:
            below[item].append(page)

    def name_of(page: int) -> str:
        is_a_head = (page,) in below
        for as_a_head in (is_a_head, not is_a_head):
            votes = claims.labels[page, as_a_head]
            if labels := sorted(filter(None, votes)):
                return max(labels, key=votes.__getitem__)
        others = [titles[one] for one in below.get((page,), [])]
        return _shared_part(titles[page], others) or _stem(graph.names[page])

    names = {item: name_of(item[-1]) if isinstance(item[-1], int) else item[-1] for item in parents}
    heads = [item for item in parents if item in below or not parents[item]]
    uses = Counter((parents[item], names[item]) for item in heads if isinstance(item[-1], int))
    for item in heads:
        if isinstance(item[-1], int) and uses[parents[item], names[item]] > 1:
            names[item] += f" ({_stem(graph.names[item[-1]])})"
    return names


def _shared_part(title: str, titles_below: list[str]) -> str:
    """
    >>> _shared_part("Foreword - The Book", ["Loops - The Book", "Types - The Book"])
    'The Book'
    """
    for part in SEPARATOR.split(title):
        if sum(part in SEPARATOR.split(other) for other in titles_below) > len(titles_below) / 2:
            return part
    return title


def _sections(full: dict[int, Path], plain: list[int]) -> dict[int, Path]:
    """From paths that end in each page's own label. That stays if it names a section or is all."""
    while True:
        sizes = Counter(full[page][0] for page in plain if len(full.get(page, ())) > 1)
        if len(sizes) != 1 or sizes.total() < _NEARLY_ALL * sum(page in full for page in plain):
            break
        # A section that has no other beside it is the site itself.
        full = {page: path[path[0] in sizes :] or path for page, path in full.items()}
    sections = {path[:end] for path in full.values() for end in range(len(path))}
    return {page: path if path in sections else path[:-1] or path for page, path in full.items()}


def _order(
    graph: IndexedGraph, won: dict[int, Claim], claims: Claims, links: LinkTable
) -> Callable[[Item], tuple[object, ...]]:
    """Among the items under one parent: as a menu has them, or else as the parent lists them."""
    above = np.full(len(graph) + 1, NO_PAGE)
    for page, claim in won.items():
        head = page_in(claim.parent) if claim.parent else graph.home
        above[page] = NO_PAGE if head is None else head
    ends = links.ends()
    rows = np.flatnonzero(above[ends] == links.sources)
    if links.is_navigation is not None:  # The last link in the content counts.
        rows = rows[np.argsort(~links.is_navigation[rows], kind="stable")]
    listed = dict(zip(ends[rows].tolist(), rows.tolist(), strict=True))

    def key(item: Item) -> tuple[object, ...]:
        last = item[-1]
        if isinstance(last, str):
            return claims.places.get((item[:-1], item), NO_PLACE), 0, 0, last
        place = claims.places.get((won[last].parent, item), NO_PLACE)
        return place, listed.get(last, len(ends)), last, ""

    return key


def _by_folder(names: list[str], paths: dict[int, Path], wanted: list[int]) -> dict[int, Path]:
    """A page with no section gets that of most of its folder, or else of the folder's index."""
    sizes = Counter(path[0] for path in paths.values())
    in_sections = {page: path for page, path in paths.items() if sizes[path[0]] > 1}
    folders = [name.partition("?")[0].rpartition("/")[0] + "/" for name in names]
    alike = Counter((folders[page], in_sections.get(page, ())) for page in wanted)
    votes: defaultdict[str, Counter[Path]] = defaultdict(Counter)
    for (own, path), count in alike.items():
        for folder in _folders(own):
            votes[folder].update({path[:end]: count for end in range(len(path) + 1)})
    usual = {_stem(names[page]): path for page, path in paths.items()}
    for folder, counts in votes.items():
        of_most = (path for path, count in counts.items() if count > counts[()] / 2)
        usual[folder] = max(of_most, key=len) or usual.get(folder, ())
    found = {}
    for page in filterfalse(paths.__contains__, wanted):
        if known := [usual[folder] for folder in _folders(folders[page]) if usual[folder]]:
            found[page] = known[-1]
    return found


def _folders(path: str) -> Iterator[str]:
    """From the top. The root of a site or of a host is none.

    >>> list(_folders("a/b/")), list(_folders("https://x.org/a/")), list(_folders("/"))
    (['a', 'a/b'], ['https://x.org/a'], [])
    """
    ends = [end for end, letter in enumerate(path) if letter == "/" and end]
    return (path[:end] for end in ends[len("///") if "://" in path else 0 :][:_DEEPEST])


def _stem(name: str) -> str:
    """
    >>> [_stem(name) for name in ("a/index.html", "a/", "a.html")]
    ['a', 'a', 'a']
    """
    return name.removesuffix(".html").removesuffix(".htm").removesuffix("/index").removesuffix("/")
