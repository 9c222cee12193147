"""Tokens, and one spelling for each phrase.

A phrase is its tokens with a space between them. A token of code has a sign before it, so the
function `open` and the verb are different phrases. Only a phrase of one word keeps its capitals.
"""

import re
from itertools import islice, pairwise
from typing import TypeAlias

from linkgraph.site.parsing.passages import CODE_END, CODE_START, LINK_END, LINK_START
from linkgraph.text.words import (
    MARKS,
    UNSPACED,
    UNSPACED_WORD,
    has_letters,
    is_unspaced,
    plain,
    words,
)

Phrase: TypeAlias = str
Span: TypeAlias = tuple[int, int]

AS_CODE = "\1"
_LETTERS = rf"[^\W{UNSPACED}]++(?:[{MARKS}]+[^\W{UNSPACED}]*)*+"
_JOINER = "(?:[-./@]|::)"
# A link is one token, an empty one. No phrase ends inside "os.path" or "built-in" either.
_LINK = f"{LINK_START}.*?{LINK_END}"
_TOKEN = re.compile(rf"{_LINK}|({_LETTERS}(?:{_JOINER}{_LETTERS})*+|\0.|{UNSPACED_WORD}|\S)", re.S)
_ASCII_TOKEN = re.compile(rf"{_LINK}|(\w++(?:{_JOINER}\w++)*+|\0.|\S)", re.S | re.A)
_AROUND = frozenset(".,:;!?\"'“”‘’«»„「」。、，¶→›")
_STEM = 6
_MOST_TOKENS = 16
_MOST_UNSPACED_TOKENS = 30


def tokens_and_marks(passage: str) -> list[str]:
    """Code is still between its marks, and has no sign."""
    passage = passage.replace("\xa0", " ")  # Often all that keeps it from the quicker pattern.
    return _pattern(passage).findall(passage)


def tokens_of(passage: str) -> list[str]:
    found = tokens_and_marks(passage)
    if CODE_START not in passage:
        return found
    tokens = []
    depth = 0
    for token in found:
        if token == CODE_START:
            depth += 1
        elif token == CODE_END:
            depth -= 1
        else:
            tokens.append(AS_CODE + token if depth > 0 else token)
    return tokens


def characters_of(passage: str, span: Span) -> Span:
    """Where a span of `tokens_of` stands in the passage."""
    found = _pattern(passage).finditer(passage)
    tokens = (token for token in found if token[0] not in (CODE_START, CODE_END))
    within = list(islice(tokens, *span))
    return within[0].start(), within[-1].end()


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
    letters = "".join(tokens).replace(AS_CODE, "")
    most = _MOST_UNSPACED_TOKENS if is_unspaced(letters) else _MOST_TOKENS
    if len(tokens) > most or "" in tokens:  # An empty token is a link.
        return None
    if len(letters) < 2 or not has_letters(letters):
        return None
    return tokens[0] if len(tokens) == 1 else plain(" ".join(tokens))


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
    return AS_CODE in phrase


def in_another_style(phrase: Phrase) -> Phrase | None:
    """Code as plain words, unless it would be a common word, or a single plain word as code."""
    if is_code(phrase):
        as_words = phrase.replace(AS_CODE, "")
        is_a_common_word = as_words.isalpha() and as_words.islower()
        return None if is_a_common_word else as_words
    return None if " " in phrase else AS_CODE + phrase
