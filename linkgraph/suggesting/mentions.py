"""Where the pages' own text has each known phrase outside a link.

Phrases are matched from the left, and the longest where several start together. All the places in
thousands of passages walk a trie at once, a token at each step. That spares a loop in Python over
millions of tokens.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count, islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from linkgraph.graph import Ints
from linkgraph.site.parsing.passages import CODE_END, CODE_START
from linkgraph.suggesting.corpus import Pages, Spot
from linkgraph.suggesting.tokens import AS_CODE, Phrase, is_code, tokens_and_marks
from linkgraph.text.words import plain

_NONE = -1
_PASSAGES_AT_ONCE = 5000
_BETWEEN_PASSAGES = "\0"
_SENTENCE_ENDS = frozenset(".!?:•" + _BETWEEN_PASSAGES)


class Mentions:
    def __init__(self, phrases: Sequence[Phrase], pages: Pages) -> None:
        self._pages = pages
        self._numbers = {phrase: number for number, phrase in enumerate(phrases)}
        own = np.flatnonzero(~pages.is_template)
        passages, found, starts = Dictionary(phrases).found_in(
            compress(pages.passages, ~pages.is_template)
        )
        shape = len(phrases), len(pages.passages)
        keys = np.ravel_multi_index((found, own[passages]), shape)
        keys, firsts = np.unique(keys, return_index=True)
        self._starts = csr_array((starts[firsts] + 1, np.unravel_index(keys, shape)), shape)
        """By phrase and passage, the token that it first starts at, counted from 1."""
        self._holders = self._starts.astype(bool) @ pages.holders
        self._holders.sort_indices()
        self.phrases = list(compress(phrases, np.diff(self._holders.indptr)))
        """Those that some page mentions."""

    def pages_with(self, phrase: Phrase) -> list[int]:
        found: list[int] = self._holders.indices[self._row(self._holders, phrase)].tolist()
        return found

    def first_spot(self, page: int, phrase: Phrase) -> Spot:
        row = self._row(self._starts, phrase)
        holding = self._starts.indices[row]
        on_page = self._pages.texts[page].passages
        at = np.searchsorted(holding, on_page).clip(max=len(holding) - 1)
        first = int(np.argmax(holding[at] == on_page))
        start = int(self._starts.data[row][at[first]]) - 1
        length = phrase.count(" ") + 1
        return Spot(first, (start, start + length))

    def _row(self, table: csr_array, phrase: Phrase) -> slice:
        number = self._numbers[phrase]
        return slice(table.indptr[number], table.indptr[number + 1])


class Matches(NamedTuple):
    """Each array has an entry for each match, in the order of the text."""

    passages: Ints
    phrases: Ints
    starts: Ints
    """Among the passage's tokens."""


class _Traits(NamedTuple):
    """What a token may be a part of."""

    letter: int
    """Of the trie's alphabet, or `_NONE`."""
    phrase: int
    """The one that it is by itself, or `_NONE`."""
    phrase_at_a_start: int
    """Likewise at the start of a sentence, where a capital means nothing."""
    ends_a_sentence: bool
    is_alphabetic: bool


class Dictionary:
    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self._words = {one: number for number, one in enumerate(phrases) if " " not in one}
        self._trie = _Trie(phrases)
        self._numbers = defaultdict[str, int](count().__next__)
        """Of the tokens that were met."""
        self._described = np.zeros((0, 2, len(_Traits._fields)), np.int32)
        """Each of them as a word, and as code."""

    def found_in(self, passages: Iterable[str]) -> Matches:
        parts = [np.zeros((3, 0), np.int32)]
        rest = iter(passages)
        done = 0
        while some := list(islice(rest, _PASSAGES_AT_ONCE)):
            tokens, firsts = self._tokens(some)
            found = self._starting_at_each(tokens)
            places = np.flatnonzero(found != _NONE)
            numbers = np.searchsorted(firsts, places, "right") - 1
            starts = places - firsts[numbers]
            parts.append(np.array([done + numbers, found[places], starts], np.int32))
            done += len(some)
        return Matches(*np.hstack(parts))

    def _tokens(self, passages: list[str]) -> tuple[Ints, Ints]:
        """A row of `_Traits` for each of their `tokens_of`, and where each passage starts."""
        numbers = self._numbers
        between, opens, closes = numbers[_BETWEEN_PASSAGES], numbers[CODE_START], numbers[CODE_END]
        met = array("i")
        for passage in passages:
            met.extend(map(numbers.__getitem__, tokens_and_marks(passage)))
            met.append(between)
        self._describe_new_tokens()

        text = np.asarray(met)
        is_mark = (text == opens) | (text == closes)
        depths = (np.cumsum(text == opens) - np.cumsum(text == closes))[~is_mark]
        text = text[~is_mark]
        ends = np.flatnonzero(text == between)
        firsts = np.r_[0, ends[:-1] + 1]
        # Code that one passage leaves open does not reach into the next.
        left_open = np.r_[0, depths[ends[:-1]]]
        lengths = ends - firsts + 1
        is_in_code = depths > np.repeat(left_open, lengths)
        is_in_code[ends] = False
        return self._described[text, is_in_code.astype(np.intp)], firsts

    def _describe_new_tokens(self) -> None:
        new = islice(self._numbers, len(self._described), None)
        pairs = [(self._describe(token), self._describe(AS_CODE + token)) for token in new]
        if pairs:
            self._described = np.concatenate([self._described, np.array(pairs, np.int32)])

    def _starting_at_each(self, tokens: Ints) -> Ints:
        """The phrase, or `_NONE`. Each row is a `_Traits`."""
        letters, alone, at_a_start, ends, is_alphabetic = tokens.T
        follows_an_end = np.roll(ends, 1)
        precedes_a_word = np.roll(is_alphabetic, -1)
        starts_a_sentence = follows_an_end & precedes_a_word
        found: Ints = np.where(starts_a_sentence, at_a_start, alone)
        free_from = 0
        for start, stop, phrase in self._trie.longest_at_each_place(letters):
            if start >= free_from:
                found[start + 1 : stop] = _NONE
                found[start] = phrase
                free_from = stop
        return found

    def _describe(self, token: str) -> _Traits:
        folded = plain(token)
        has_a_capital = token.istitle() and not is_code(token)
        return _Traits(
            self._trie.letters.get(folded, _NONE),
            self._words.get(token, _NONE),
            self._words.get(folded if has_a_capital else token, _NONE),
            token in _SENTENCE_ENDS,
            token.isalpha(),
        )


class _Trie:
    """Of the phrases with several tokens. Node 0 is the root."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        self.letters: dict[str, int] = {}
        children: dict[tuple[int, int], int] = {}
        ends = {}
        for number, phrase in enumerate(phrases):
            if " " in phrase:
                node = 0
                for token in phrase.split(" "):
                    letter = self.letters.setdefault(token, len(self.letters))
                    node = children.setdefault((node, letter), len(children) + 1)
                ends[node] = number
        self._phrases = np.array([ends.get(node, _NONE) for node in range(len(children) + 1)])
        steps = np.array([*children], np.int64).reshape(-1, 2)
        keys = self._keys_of(steps[:, 0], steps[:, 1])
        order = np.argsort(keys)
        # The last key is above all others, so that every search lands on one.
        self._keys = np.r_[keys[order], np.iinfo(np.int64).max]
        self._children = order + 1

    def longest_at_each_place(self, letters: Ints) -> list[list[int]]:
        """The start, the stop and the phrase of each. The last letter is `_NONE`."""
        longest = np.full((len(letters), 3), _NONE)
        starts = np.flatnonzero(letters != _NONE)
        nodes = np.zeros(len(starts), np.int64)
        length = 0
        while len(starts):
            keys = self._keys_of(nodes, letters[starts + length])
            at = np.searchsorted(self._keys, keys)
            goes_on = self._keys[at] == keys
            starts = starts[goes_on]
            nodes = self._children[at[goes_on]]
            length += 1
            matches = np.c_[starts, starts + length, self._phrases[nodes]]
            is_whole = matches[:, 2] != _NONE
            longest[starts[is_whole]] = matches[is_whole]
        rows: list[list[int]] = longest[longest[:, 2] != _NONE].tolist()
        return rows

    def _keys_of(self, nodes: Ints, letters: Ints) -> Ints:
        return nodes * (len(self.letters) + 1) + letters + 1
