"""What a faulty link was likely meant to lead to. No suggestion is better than a wrong one."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property

from linkgraph.text import words

_SOURCE_SUFFIX = r"\.(?:md|mdx|markdown|rst|qmd|rmd|adoc|ipynb)"
_PAGE_SUFFIX = r"\.(?:[xs]?html?(?:\.gz)?|php|aspx?|jsp)"
_ENDING = re.compile(
    rf"(?:(?:^|/)(?:_?index|default|readme))?(?:{_SOURCE_SUFFIX}|{_PAGE_SUFFIX})\Z|/\Z"
)
_NOT_A_DIGIT = re.compile(r"\D+")
_SHORTEST_TO_MEND = 3
_SHORTEST_FOR_TWO_SLIPS = 8
_MOST_NAMESAKES = 200
_MOST_PAGES_WITH_AN_ANCHOR = 3
_MOST_STEPS_FROM_ELSEWHERE = 3
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico")


def slug(path: str) -> str:
    """What the spellings of a page's address have in common.

    >>> slug("Guide/setup/index.html"), slug("guide/setup.md"), slug("guide/setup/")
    ('guide/setup', 'guide/setup', 'guide/setup')
    """
    return _ENDING.sub("", path.lower(), 1)


def nearest(word: str, choices: Collection[str]) -> str | None:
    """The one choice that differs by a slip or two. Another number means another thing.

    >>> nearest("instal", ["install", "intro"]), nearest("part-5", ["part-6"])
    ('install', None)
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(word) < _SHORTEST_TO_MEND:
        return None
    slips = 2 if len(word) >= _SHORTEST_FOR_TWO_SLIPS else 1
    near = [
        (distance, choice)
        for choice, distance, _ in process.extract(
            word, list(choices), scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        if _is_a_slip(word, choice, distance)
    ]
    return _sole_least(near)


def _is_a_slip(word: str, choice: str, distance: float) -> bool:
    """
    >>> _is_a_slip("instal", "install", 1)
    True
    >>> _is_a_slip("uninstall", "install", 2), _is_a_slip("api", "app", 1)
    (False, False)
    """
    is_too_short = max(len(word), len(choice)) <= _SHORTEST_TO_MEND
    has_another_prefix = distance > 1 and word[0] != choice[0]
    return _digits(word) == _digits(choice) and not (is_too_short or has_another_prefix)


class NearAnchors:
    """The anchors of one page, arranged for finding near ones.

    >>> anchors = NearAnchors(["set-up", "options", "installation"])
    >>> [anchors.suggest(fragment) for fragment in ("Set_Up", "option", "install", "in")]
    ['set-up', 'options', 'installation', None]
    """

    def __init__(self, anchors: Iterable[str]) -> None:
        self._by_letters: dict[str, list[str]] = {}
        for anchor in anchors:
            self._by_letters.setdefault(words.letters(anchor), []).append(anchor)
        # Another number means another thing, so only those with the same digits are compared.
        self._by_digits: dict[str, list[str]] = {}
        for letters in sorted(self._by_letters):
            self._by_digits.setdefault(_digits(letters), []).append(letters)

    def suggest(self, fragment: str) -> str | None:
        letters = words.letters(fragment)
        if letters not in self._by_letters:
            choices = self._by_digits.get(_digits(letters), [])
            letters = nearest(letters, choices) or _lengthened(letters, choices) or ""
        if not letters or len(self._by_letters[letters]) > 1:
            return None
        return self._by_letters[letters][0]


def _lengthened(word: str, in_order: list[str]) -> str | None:
    """The one choice that starts with a word, as a heading does that has grown."""
    first = bisect_left(in_order, word)
    longer = [one for one in in_order[first : first + 2] if one.startswith(word)]
    return longer[0] if len(longer) == 1 and len(word) > _SHORTEST_TO_MEND else None


def _digits(text: str) -> str:
    return _NOT_A_DIGIT.sub("", text)


def _sole_least(scored: Iterable[tuple[object, str]]) -> str | None:
    ranked = sorted(scored)
    is_tied = len(ranked) > 1 and ranked[0][0] == ranked[1][0]
    return ranked[0][1] if ranked and not is_tied else None


def nearest_page(page: str, others: Collection[str]) -> str | None:
    """Of a few, the one whose name starts most as its does."""
    if len(others) > _MOST_PAGES_WITH_AN_ANCHOR:
        return None
    return _sole_least((-len(posixpath.commonprefix([page, one])), one) for one in others)


class NearFiles:
    """The files of one sort, pages or assets, arranged for finding near ones."""

    def __init__(self, files: Iterable[str]) -> None:
        self._files = files

    def suggest(self, path: str) -> str | None:
        wanted = slug(path)
        folder, _, name = wanted.rpartition("/")
        if wanted and not name:  # It is no path, as "https://" is not.
            return None
        siblings = self._by_folder.get(folder, {})
        if name in siblings:  # A source file that was not converted, or another suffix.
            return siblings[name]
        moved = self._moved(wanted, name)
        if moved:
            return moved
        # With folders for pages, a link in the source stands one level higher than in the build.
        for near_folder in dict.fromkeys([folder, folder.rpartition("/")[0]]):
            names = self._by_folder.get(near_folder, {})
            near = nearest(name, names) or _with_another_suffix(name, names)
            if near:
                return names[near]
        return None

    def named_like(self, name: str) -> str | None:
        """In any folder, as a wikilink finds it."""
        near = nearest(slug(name).rpartition("/")[2], self._by_name)
        namesakes = self._by_name[near] if near else []
        return namesakes[0][1] if len(namesakes) == 1 else None

    def _moved(self, wanted: str, name: str) -> str | None:
        """The file of the same name whose folders are most like those asked for."""
        from rapidfuzz.distance import OSA

        namesakes = self._by_name.get(name, [])
        if len(namesakes) > _MOST_NAMESAKES or name.isdecimal():
            return None
        folders = wanted.split("/")
        # A long path into no folder of this site is another site's, whatever its last name.
        is_in_the_site = len(folders) == 1 or folders[0] in self._top_folders
        scored = []
        for found, file in namesakes:
            is_a_slip = OSA.distance(wanted, found) == 1
            steps = OSA.distance(folders, found.split("/"))
            if is_in_the_site or steps <= _MOST_STEPS_FROM_ELSEWHERE:
                scored.append(((not is_a_slip, steps), file))
        return _sole_least(scored)

    @cached_property
    def _by_folder(self) -> dict[str, dict[str, str]]:
        by_folder: dict[str, dict[str, str]] = {}
        for file in self._files:
            folder, _, name = slug(file).rpartition("/")
            by_folder.setdefault(folder, {}).setdefault(name, file)
        return by_folder

    @cached_property
    def _top_folders(self) -> set[str]:
        return {folder.partition("/")[0] for folder in self._by_folder}

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, str]]]:
        by_name: dict[str, list[tuple[str, str]]] = {}
        for folder, names in self._by_folder.items():
            for name, file in names.items():
                by_name.setdefault(name, []).append((posixpath.join(folder, name), file))
        return by_name


def _with_another_suffix(name: str, names: Collection[str]) -> str | None:
    """
    >>> _with_another_suffix("logo.png", ["logo.svg", "logs.txt"])
    'logo.svg'
    """
    stem, suffix = posixpath.splitext(name)
    if suffix not in _IMAGE_SUFFIXES:
        return None
    found = [stem + other for other in _IMAGE_SUFFIXES if stem + other in names]
    return found[0] if len(found) == 1 else None
