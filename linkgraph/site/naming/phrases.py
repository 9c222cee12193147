"""The phrases that a page offers as a name, how well each reads, and which pages it is true of.

A phrase is true of a page if each of its words is in the page's title, in its path, or in the title
of an index page above it. A set of pages is an int with a bit for each, as a name is picked from
hundreds of unions, and no array does those as fast.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import chain
from operator import and_
from typing import NamedTuple, TypeAlias
from urllib.parse import unquote

import numpy as np

from linkgraph.algorithms.titles import SEPARATOR
from linkgraph.graph import Ints
from linkgraph.text.words import HIRAGANA, UNSPACED, UNSPACED_WORD, has_letters, is_unspaced, words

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


Offer: TypeAlias = tuple[str, float]

# Chosen on the sites that benchmarks/names.py calls seen.
_LANGUAGE = 1.1
_INDEX_TITLE = 1.0
_WHOLE_PIECE_OF_A_TITLE = 0.97
_QUALIFIER = 0.95
_PIECE_OF_AN_INDEX_TITLE = 0.94
_WORDS_OF_A_TITLE = 0.88
_FOLDER = 0.86
_WORDS_OF_A_FILE_NAME = 0.68

_MOST_WORDS = 5
_MOST_WORDS_OF_A_TITLE = 24
_MOST_FOLDERS = 3
_SAMPLED_TITLES = 3000
_LONGEST_GLUE = 4
_RARELY = 0.1
_COMMON = 5
_WORD = re.compile(rf"[^\s{UNSPACED}]+|{UNSPACED_WORD}")
_VERSION = re.compile(r"\s+v?\d+(?:\.\d+){2,}$")
_QUALIFYING = re.compile(r"(?<=\w\w)(?:\.|::)(?=[^\W\d])")
_STEM_BREAK = re.compile(r"[-_.\s=&]+")
_PARTICLE = re.compile(f"[{HIRAGANA}]")
_LANGUAGE_TAG = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")
_FEWEST_LANGUAGES = 3
_DEEPEST_TRANSLATION = 2
_CLOSING = dict(zip("([<“（「«", ")]>”）」»", strict=True))
_BRACKETS = frozenset([*_CLOSING, *_CLOSING.values()])
_PUNCTUATION = ",;:、，：。"


class Phrases:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        entries = catalogue.entries
        stride = len(entries) // _SAMPLED_TITLES + 1
        sample = [_pieces(one.title) for one in entries[::stride]]
        self._piece_counts = Counter(chain.from_iterable(sample))
        self._glue = _glue([piece.split() for piece in self._piece_counts])
        self.of_title = cache(self._of_title)
        self._can_bound = cache(self._find_can_bound)
        self.of_page = cache(self._of_page)
        self._of_folders = cache(self._find_of_folders)

    def __reduce__(self) -> tuple[type, tuple[Catalogue]]:
        """Pickle takes no cache."""
        return Phrases, (self._catalogue,)

    def gist(self, title: str) -> str:
        """The first piece that is the page's own: "QDir Class", without its "Qt Core"."""
        pieces = filter(_is_well_formed, _pieces(title))
        return next(
            (piece for piece in pieces if self._piece_counts[piece] < _COMMON and len(piece) > 1),
            title,
        )

    def _of_page(self, number: int) -> frozenset[Offer]:
        folders, stem, title = self._catalogue.entries[number]
        return self.of_title(title).union(self._of_folders(folders), _of_stem(stem))

    def _of_title(self, title: str) -> frozenset[Offer]:
        offers = set()
        for piece in _pieces(title):
            if _is_well_formed(piece):
                offers.add((piece, _WHOLE_PIECE_OF_A_TITLE))
            if " " in piece or is_unspaced(piece):
                offers.update((run, _WORDS_OF_A_TITLE) for run in self._runs(piece))
            offers.update((start, _QUALIFIER) for start in _qualifiers(piece))
        return frozenset(offers)

    def _runs(self, piece: str) -> Iterator[str]:
        """The runs of words that could stand alone."""
        found = list(_WORD.finditer(piece))[:_MOST_WORDS_OF_A_TITLE]
        ends = [at for at, word in enumerate(found) if self._can_bound(word[0])]
        for first in {0, *ends}:
            for last in ends:
                if first <= last < first + _MOST_WORDS:
                    run = piece[found[first].start() : found[last].end()].strip(_PUNCTUATION)
                    if run != piece and _is_well_formed(run):
                        yield run

    def _find_can_bound(self, word: str) -> bool:
        return has_letters(word) and word.lower() not in self._glue and not _PARTICLE.match(word)

    def _find_of_folders(self, folders: tuple[str, ...]) -> list[Offer]:
        if not folders:
            return []
        paths = ("/".join(folders[-count:]) for count in range(2, _MOST_FOLDERS + 1))
        offers = [(path, _FOLDER) for path in paths if "." not in path]
        offers.append((folders[-1], _LANGUAGE if folders in self._translations else _FOLDER))
        pieces = _pieces(self._catalogue.index_titles.get(folders, ""))
        ease = _INDEX_TITLE if len(pieces) == 1 else _PIECE_OF_AN_INDEX_TITLE
        for piece in filter(_is_well_formed, pieces):
            offers.append((piece, ease))
            offers += [(run, _FOLDER) for run in self._runs(piece) if run.lower() in folders]
        return offers + self._of_folders(folders[:-1])

    @cached_property
    def _translations(self) -> set[tuple[str, ...]]:
        """Folders such as de/ and fr/, whose indexes give only the site's name, translated."""
        tagged = {
            folders
            for folders in self._catalogue.index_titles
            if folders and _LANGUAGE_TAG.fullmatch(folders[-1])
        }
        siblings = Counter(folders[:-1] for folders in tagged)
        at_the_top = (folders for folders in tagged if len(folders) <= _DEEPEST_TRANSLATION)
        return {folders for folders in at_the_top if siblings[folders[:-1]] >= _FEWEST_LANGUAGES}


def _pieces(title: str) -> list[str]:
    """
    >>> _pieces("QDir Class | Qt Core 5.15.8")
    ['QDir Class', 'Qt Core']
    """
    return [_VERSION.sub("", piece) for piece in SEPARATOR.split(title) if piece]


def _glue(pieces: list[list[str]]) -> set[str]:
    """Words such as "of" and "und", which are short, have no capital and rarely end a title."""
    uses = Counter(word for piece in pieces for word in piece if word.islower())
    endings = Counter(piece[-1].lower() for piece in pieces if piece)
    return {
        word
        for word, count in uses.items()
        if len(word) <= _LONGEST_GLUE and endings[word] <= _RARELY * count
    }


def _qualifiers(piece: str) -> Iterator[str]:
    """
    >>> list(_qualifiers("Uses of java.util.List"))
    ['java', 'java.util']
    """
    for mark in _QUALIFYING.finditer(piece):
        start = piece[: mark.start()].rpartition(" ")[2]
        if _is_well_formed(start):
            yield start


def _of_stem(stem: str) -> Iterator[Offer]:
    """
    >>> sorted(phrase for phrase, _ in _of_stem("runtime-config-wal"))
    ['config', 'runtime', 'runtime-config', 'wal']
    """
    starts = [stem[: gap.start()] for gap in _STEM_BREAK.finditer(stem)][:_MOST_WORDS]
    for phrase in {*starts, *_STEM_BREAK.split(stem)[:_MOST_WORDS]}:
        if len(phrase) > 2 and phrase[0].isalpha():
            yield phrase, _WORDS_OF_A_FILE_NAME


def _is_well_formed(phrase: str) -> bool:
    """
    >>> [_is_well_formed(phrase) for phrase in ("TLS (SSL)", "TLS (SSL", "(v2)", "单", "3.1")]
    [True, False, False, False, False]
    """
    is_one_ideograph = len(phrase) == 1 and is_unspaced(phrase)
    if is_one_ideograph or not has_letters(phrase):
        return False
    if _BRACKETS.isdisjoint(phrase):
        return True
    is_closed = all(phrase.count(one) == phrase.count(other) for one, other in _CLOSING.items())
    return is_closed and phrase[0] != "("
