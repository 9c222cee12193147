"""Which file each page was built from.

A generator keeps the end of a file's path, and puts one folder in the place of another before it.
So a page and a file whose routes end alike vote for that pair of folders, and the best go first.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from linkgraph.site.built_from.lines import BuiltLink
from linkgraph.site.built_from.written import SourceFile
from linkgraph.site.parsing.markdown.front_matter import route_of
from linkgraph.text.words import letters

Route: TypeAlias = tuple[str, ...]

_MOST_NAMESAKES = 200
_FEWEST_TELLING_LINKS = 3


class _Pair(NamedTuple):
    likeness: float
    """One for the title, and up to one for the share of the file's links that the page has."""
    page: str
    file: str


def paired(
    pages: list[str],
    titles: Mapping[str, str],
    links: Mapping[str, list[BuiltLink]],
    files: Mapping[str, SourceFile],
) -> dict[str, str]:
    """The file of each page that has one."""
    on_pages = {page: {letters(link.place["text"]) for link in links[page]} for page in pages}
    in_files = {
        name: {letters(link.text) for link in file.links if link.has_own_text} - {""}
        for name, file in files.items()
    }

    def pair(page: str, file: str) -> _Pair:
        title, texts = letters(files[file].title), in_files[file]
        has_the_title = bool(title) and title in letters(titles.get(page, ""))
        return _Pair(has_the_title + len(texts & on_pages[page]) / max(len(texts), 1), page, file)

    groups = [[pair(*one) for one in group] for group in _by_folders(pages, files)]
    groups.sort(key=lambda pairs: -sum(1 + one.likeness for one in pairs))
    file_of: dict[str, str] = {}
    used = set()
    for pairs in groups:
        for likeness, page, file in sorted(
            pairs, key=lambda one: (-one.likeness, "index" not in one.file, one.file)
        ):
            is_belied = not likeness and len(in_files[file]) >= _FEWEST_TELLING_LINKS
            is_sure = likeness > 1 / 2 or (pairs is groups[0] and not is_belied)
            if is_sure and page not in file_of and file not in used:
                file_of[page] = file
                used.add(file)
    if "index.html" in on_pages and "index.html" not in file_of:  # mdBook copies its first page.
        front = titles.get("index.html"), on_pages["index.html"]
        twins = [page for page in file_of if (titles.get(page), on_pages[page]) == front]
        if front[0] and len(twins) == 1:
            file_of["index.html"] = file_of[twins[0]]
    return file_of


def _by_folders(
    pages: list[str], files: Mapping[str, SourceFile]
) -> Iterator[set[tuple[str, str]]]:
    """The pages and files that each pair of folders would join."""
    pages_at, files_at, by_last = defaultdict(list), defaultdict(list), defaultdict(set)
    for page in pages:
        pages_at[_steps(route_of(page))].append(page)
    for name, file in files.items():
        for route in map(_steps, file.routes):
            files_at[route].append(name)
            by_last[route[-1:]].add(route)

    joined: dict[tuple[Route, Route], set[tuple[Route, Route]]] = {
        ((), ()): set(),
        ((), ("docs",)): set(),
    }
    for own in pages_at:
        for other in by_last[own[-1:]] if len(by_last[own[-1:]]) <= _MOST_NAMESAKES else ():
            joined.setdefault(_before_their_shared_end(own, other), set()).add((own, other))
    for folders in sorted(joined):  # The two folders' own indexes go together too.
        routes = [folders, *joined[folders]]
        yield {
            (p, f) for own, other in routes for p in pages_at.get(own, ()) for f in files_at[other]
        }


def _steps(route: str) -> Route:
    return tuple(filter(None, route.split("/")))


def _before_their_shared_end(one: Route, other: Route) -> tuple[Route, Route]:
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return one, other
