"""Phrases: one spelling for each, and finding the known ones in a passage.

A phrase is its tokens with a space between them. A token of code has a sign before it, so the
function `open` and the verb are different phrases. Only a phrase of one word keeps its capitals.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count, pairwise
from operator import or_
from typing import TypeAlias

from linkgraph.site.parsing.passages import CODE_END, CODE_START, LINK_END, LINK_START
from linkgraph.words import MARKS, UNSPACED, UNSPACED_WORD, has_letters, is_unspaced, plain, words

Phrase: TypeAlias = str
Span: TypeAlias = tuple[int, int]

_AS_CODE = "\1"
_LETTERS = rf"[^\W{UNSPACED}]++(?:[{MARKS}]+[^\W{UNSPACED}]*)*+"
_JOINER = "(?:[-./@]|::)"
# A link is one token, which no phrase has. No phrase ends inside "os.path" or "built-in" either.
_MARK = f"{LINK_START}.*?{LINK_END}|\0."
_TOKEN = re.compile(rf"{_LETTERS}(?:{_JOINER}{_LETTERS})*+|{_MARK}|{UNSPACED_WORD}|\S", re.S)
_ASCII_TOKEN = re.compile(rf"\w++(?:{_JOINER}\w++)*+|{_MARK}|\S", re.S | re.A)
_AROUND = frozenset(".,:;!?\"'“”‘’«»„「」。、，¶→›")
_SENTENCE_ENDS = frozenset(".!?:•")
_STEM = 6
_MOST_TOKENS, _MOST_UNSPACED_TOKENS = 16, 30


def tokens_of(passage: str) -> list[str]:
    found = _pattern(passage).findall(passage)
    if CODE_START not in passage:
        return found
    tokens, depth = [], 0
    for token in found:
        if token == CODE_START:
            depth += 1
        elif token == CODE_END:
            depth -= 1
        else:
            tokens.append(_AS_CODE + token if depth > 0 else token)
    return tokens


def characters_of(passage: str, span: Span) -> Span:
    """Where a span of `tokens_of` stands in the passage."""
    found = _pattern(passage).finditer(passage)
    tokens = [token for token in found if token[0] not in (CODE_START, CODE_END)]
    start, stop = span
    return tokens[start].start(), tokens[stop - 1].end()


def _pattern(text: str) -> re.Pattern[str]:
    return _ASCII_TOKEN if text.isascii() else _TOKEN


def phrase_of(text: str) -> Phrase | None:
    """None for what could name nothing.

    >>> phrase_of("“Raised Beds”"), phrase_of("String."), phrase_of("[2]")
    ('raised beds', 'String', None)
    """
    tokens = tokens_of(text)
    while tokens and tokens[-1] in _AROUND:
        tokens.pop()
    while tokens and tokens[0] in _AROUND:
        del tokens[0]
    letters = "".join(tokens).replace(_AS_CODE, "")
    most = _MOST_UNSPACED_TOKENS if is_unspaced(letters) else _MOST_TOKENS
    if len(tokens) > most or len(letters) < 2 or "\0" in letters or not has_letters(letters):
        return None
    return tokens[0] if len(tokens) == 1 else plain(" ".join(tokens))


def is_a_word(token: str) -> bool:
    return "\0" not in token and has_letters(token)


def stems(text: str) -> list[str]:
    """Enough of each word to tell it from others, or each two characters of unspaced text.

    >>> stems("Composting beds"), stems("菜单项")
    (['compos', 'bed'], ['菜单', '单项'])
    """
    found = words(text)
    if not is_unspaced(text):
        return list(map(_stem, found))
    pairs = []
    for word, following in pairwise([*found, ""]):
        if len(word) > 2 or not is_unspaced(word):
            pairs.append(_stem(word))
        elif is_unspaced(following):
            pairs.append(word + following)
    return pairs


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]


def is_code(phrase: Phrase) -> bool:
    return _AS_CODE in phrase


def in_another_style(phrase: Phrase) -> Phrase | None:
    """Code as plain words, unless it would be a common word, or a single plain word as code."""
    if is_code(phrase):
        as_words = phrase.replace(_AS_CODE, "")
        return None if as_words.isalpha() and as_words.islower() else as_words
    return None if " " in phrase else _AS_CODE + phrase


class Dictionary:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases = {phrase: phrase for phrase in phrases}
        """Each to itself, so that all who find it share one string."""
        self._words = {plain(phrase) for phrase in self._phrases if " " not in phrase}
        self._first_pairs = {tuple(one.split(" ")[:2]) for one in self._phrases if " " in one}
        self._beginnings: set[str] = set()
        for phrase in self._phrases:
            beginning, is_longer, _ = phrase.rpartition(" ")
            while is_longer and beginning not in self._beginnings:
                self._beginnings.add(beginning)
                beginning, is_longer, _ = beginning.rpartition(" ")

    def found_in(self, passage: str) -> Iterator[tuple[Phrase, Span]]:
        """From the left, and the longest where several start at one token."""
        tokens, free_from = tokens_of(passage), 0
        folded = list(map(str.lower if passage.isascii() else plain, tokens))
        # Most tokens start nothing, and are passed over twice as fast outside a loop of Python's.
        may_start = list(map(self._first_pairs.__contains__, pairwise([*folded, ""])))
        may_be_one = map(self._words.__contains__, folded)
        for start in compress(count(), map(or_, may_start, may_be_one)):
            if start < free_from:
                continue
            if may_start[start] and (longest := self._longest(folded, start)):
                phrase, free_from = longest
                yield phrase, (start, free_from)
                continue
            word = tokens[start]
            if word != folded[start] and _has_a_capital_by_place(tokens, start):
                word = folded[start]
            if word in self._phrases:
                yield self._phrases[word], (start, start + 1)

    def _longest(self, folded: list[str], start: int) -> tuple[Phrase, int] | None:
        longest, phrase = None, folded[start]
        for stop in range(start + 1, len(folded)):
            phrase = f"{phrase} {folded[stop]}"
            if phrase in self._phrases:
                longest = self._phrases[phrase], stop + 1
            if phrase not in self._beginnings:
                break
        return longest


def _has_a_capital_by_place(tokens: list[str], place: int) -> bool:
    """
    >>> _has_a_capital_by_place(["Set", "it"], 0), _has_a_capital_by_place(["a", "Set", "is"], 1)
    (True, False)
    """
    if place > 0 and tokens[place - 1] not in _SENTENCE_ENDS:
        return False
    is_followed = place + 1 < len(tokens) and tokens[place + 1].isalpha()
    return is_followed and tokens[place].istitle() and not is_code(tokens[place])
