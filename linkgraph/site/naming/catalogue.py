"""Which pages a phrase is true of.

It is true of a page if each of its words is in the page's title, in its path, or in the title of
an index page above it. A set of pages is an int with a bit for each, as a name is picked from
hundreds of unions, and no array does those as fast.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, reduce
from operator import and_
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

import numpy as np

from linkgraph.indexed import Ints
from linkgraph.words import words

PageSet: TypeAlias = int

_INDEX_STEMS = ("", "index", "default")
# Each folder of a path costs a frame of the stack, and a copy of those above it.
_DEEPEST = 100
_SCHEME = re.compile(r"^[a-z]+://(?:www\.)?")
_SUFFIX = re.compile(r"(?:\.[a-z]{2}(?:-\w\w)?)?\.(?:[sx]?html?|php|aspx?|jsp)\b(?:\.gz)?", re.I)


class CatalogueEntry(NamedTuple):
    folders: tuple[str, ...]
    stem: str
    """Empty for a folder's index."""
    title: str


def entry_of(name: str, title: str) -> CatalogueEntry:
    """
    >>> entry_of("https://www.x.org/caf%C3%A9/menu.fr.html", "")
    CatalogueEntry(folders=('x.org', 'café'), stem='menu', title='')
    """
    path, _, query = _SCHEME.sub("", name).partition("?")
    *folders, last = unquote(path).split("/")
    stem = _SUFFIX.sub("", last)
    if stem.lower() in _INDEX_STEMS:
        stem = ""
    return CatalogueEntry(tuple(folders[:_DEEPEST]), f"{stem} {unquote(query)}".strip(), title)


class Catalogue:
    def __init__(self, entries: Sequence[CatalogueEntry]) -> None:
        self.entries = entries
        self.index_titles = {one.folders: one.title for one in entries if not one.stem}
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        in_folders: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
        for number, entry in enumerate(entries):
            in_folders[entry.folders].append(number)
            for word in words(f"{entry.title} {entry.stem}"):
                self._holders[word].append(number)
        self.folder_sizes = {folders: len(numbers) for folders, numbers in in_folders.items()}
        for folders, numbers in in_folders.items():
            above = [self.index_titles.get(folders[:end], "") for end in range(len(folders) + 1)]
            for word in set(words(" ".join([*folders, *above]))):
                self._holders[word] += numbers
        self.everything = self.pages(np.arange(len(entries)))
        self._with_word = cache(self._find_word)
        self.true_of = cache(self._find_phrase)

    def __reduce__(self) -> tuple[type, tuple[Sequence[CatalogueEntry]]]:
        """Pickle takes no cache."""
        return Catalogue, (self.entries,)

    def pages(self, numbers: Ints | list[int]) -> PageSet:
        bits = np.zeros(len(self.entries), bool)
        bits[numbers] = True
        return int.from_bytes(np.packbits(bits).tobytes())

    def _find_word(self, word: str) -> PageSet:
        return self.pages(self._holders.get(word, []))

    def _find_phrase(self, phrase: str) -> PageSet:
        return reduce(and_, map(self._with_word, words(phrase) or [""]))
