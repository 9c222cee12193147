"""Wording shared by messages, summaries and pictures, and guards that keep users' text inert."""

import re
from collections.abc import Collection, Hashable, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from unicodedata import east_asian_width

# Controls, line separators, bidirectional overrides, surrogates and the two that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"'*\s*(?:[=@\t\r]|[+-](?!\d+(?:\.\d+)?\Z))")
# A spreadsheet that splits at semicolons or tabs begins cells there, whatever the quotes.
_CELL_BREAK = r"([;\t\r\n])"
_INNER_FORMULA = r"""(?=(?:['"]|[^\S\t\r\n])*+(?:[=@]|[+-](?!\d+(?:\.\d+)?\Z)))"""
_UNGUARDED = re.compile(_CELL_BREAK + _INNER_FORMULA)
_GUARDED = re.compile(f"{_CELL_BREAK}'{_INNER_FORMULA}")
_CREDENTIALS = re.compile(
    # A token may stand where the user's name does. In ssh://git@host, the name is no secret.
    r"(?i)(https?:[/\\]*+|//(?=[^/?#@\s]*:))"
    # What follows a colon and is no port is a password, even if a slash in it was not escaped.
    r"(?:[^/\\?#\s]*|[\w.%+-]*:(?!\d*[/?#])[^@\s]*)@"
)


def printable(text: str) -> str:
    """Replace every character that could steer a terminal or break XML.

    >>> printable("red\\x1b[31m")
    'red�[31m'
    """
    return _UNPRINTABLE.sub("\ufffd", text)


def printable_lines(text: str) -> str:
    """`printable`, but for line ends and tabs."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in "\n\t" else "\ufffd", text)


def without_credentials(text: str) -> str:
    """Take the user's name and the password out of each URL in a text.

    >>> without_credentials("https://ida:sesame@x.org/@ida"), without_credentials("mailto:i@x.org")
    ('https://x.org/@ida', 'mailto:i@x.org')
    """
    return _CREDENTIALS.sub(r"\1", text) if "@" in text else text


def public_url(url: str) -> str:
    """A site's URL without the parts that may be secret, none of which says where the site is.

    >>> public_url("https://ida:open sesame@x.org/docs?token=7")
    'https://x.org/docs'
    """
    return re.sub(r"\A([^:]*:[/\\]*+)[^/\\?#]*@|[?#].*", r"\1", url, flags=re.DOTALL)


def shorten(text: str, width: int) -> str:
    """Cut the middle out of a long text: both ends of a path carry meaning.

    >>> shorten("guide/install/linux.html", 15)
    'guide/i…ux.html'
    """
    if len(text) <= width:
        return text
    tail = (width - 1) // 2
    return f"{text[: width - 1 - tail]}…{text[len(text) - tail :]}"


def width_of(text: str) -> int:
    """In a terminal, where a Chinese or Japanese character takes two columns."""
    if text.isascii():
        return len(text)
    return len(text) + sum(east_asian_width(character) in ("W", "F") for character in text)


def cut(name: str, width: int) -> str:
    """Cut the end off a long name, which says most at its start.

    >>> cut("Getting started", 9), cut("はじめに", 6)
    ('Getting…', 'はじ…')
    """
    if width_of(name) <= width:
        return name
    start = name[: width - 1]
    while width_of(start) >= width:
        start = start[:-1]
    return f"{start.rstrip()}…"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """
    >>> counted(1, "page"), counted(1200, "page"), counted(2, "community", "communities")
    ('1 page', '1,200 pages', '2 communities')
    """
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def sentence(note: str) -> str:
    """
    >>> sentence("not checked: 3 links")
    'Not checked: 3 links.'
    """
    return f"{note[:1].upper()}{note[1:]}."


def listed(items: Collection[Hashable], most: int = 5) -> str:
    """
    >>> listed("abcde", most=3)
    'a, b, c and 2 more'
    """
    shown = ", ".join(shorten(str(item), 80) for item in islice(items, most))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def listed_within(width: int, items: Collection[Hashable], most: int) -> str:
    """As many as fit, and at least one.

    >>> listed_within(15, "abcde", most=4)
    'a, b and 3 more'
    """
    lines = (listed(items, count) for count in range(most, 1, -1))
    return next((line for line in lines if len(line) <= width), listed(items, 1))


def guard_formula(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> guard_formula("=1+1"), guard_formula("-5"), guard_formula("a;=1+1")
    ("'=1+1", '-5', "a;'=1+1")
    """
    if _UNGUARDED.search(cell):
        cell = _UNGUARDED.sub(r"\1'", cell)
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard_formula(cell: str) -> str:
    """Undo `guard_formula`."""
    if cell.startswith("'") and _FORMULA.match(cell, 1):
        cell = cell[1:]
    return _GUARDED.sub(r"\1", cell)


def matches(name: str, globs: Sequence[str] | str) -> bool:
    """Whether a name, or a folder above it, fits one of the globs. ``*`` also crosses ``/``.

    >>> matches("api/v1/a.html", ["api"]), matches("a.html", ["**/*.html"])
    (True, True)
    """
    if isinstance(globs, str):
        globs = [globs]
    for glob in globs:
        if name == glob:  # Such as "view.php?id=[4]", which as a pattern would not fit itself.
            return True
        pattern = glob.removeprefix("./").removeprefix("/")
        for form in {pattern, pattern.replace("**/", "")}:
            if fnmatchcase(name, form) or fnmatchcase(name, form.rstrip("/") + "/*"):
                return True
    return False
