"""Cutting text into words, in any script and with no dictionary.

Chinese, Thai and their like put no spaces between words. There each character stands for a word,
and a phrase is any run of them.
"""

import re
import unicodedata

# Python's \w lacks the marks that spell the vowels of Hindi, Thai and many more.
MARKS = "".join(
    chr(code) for code in range(0x300, 0x3100) if unicodedata.category(chr(code))[0] == "M"
)
HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_THAI_LAO_BURMESE_KHMER = "\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3"
UNSPACED = _HAN + HIRAGANA + _KATAKANA + _THAI_LAO_BURMESE_KHMER
UNSPACED_WORD = f"[{_KATAKANA}]+|[{UNSPACED}][{MARKS}]*"
"""A pattern. A run of katakana is one word."""

_LETTER = rf"[^\W_{UNSPACED}]"
_WORD = re.compile(f"{_LETTER}+(?:[{MARKS}]+{_LETTER}*)*|{UNSPACED_WORD}")
_ASCII_WORD = re.compile("[a-z0-9]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")


def words(text: str) -> list[str]:
    """In lower case, and without what stands between them.

    >>> words("os.path_Join"), words("हिन्दी GIMP菜单")
    (['os', 'path', 'join'], ['हिन्दी', 'gimp', '菜', '单'])
    """
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(plain(text))


def plain(text: str) -> str:
    """One spelling for what differs only in letter case, or in how its accents are stored."""
    return unicodedata.normalize("NFC", text).casefold()


def is_unspaced(text: str) -> bool:
    """Whether some of it is in a script without spaces."""
    return not text.isascii() and _UNSPACED.search(text) is not None


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    """With its digits: what is left of a text whatever its case, spaces and punctuation."""
    return _NOT_A_LETTER_OR_DIGIT.sub("", text.casefold())
