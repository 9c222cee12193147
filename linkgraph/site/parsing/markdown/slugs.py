"""The anchors that the common generators make of a heading."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from linkgraph.text.words import letters

_PLAIN = re.compile(r"[a-z][a-z0-9]*(?:[ -][a-z0-9]+)*")
_PUNCTUATION = re.compile(r"[^\w -]")
_SPACES = re.compile(r"[-\s]+")
_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=[\]{}|\\;:"'“”‘’<>,.?/]+""")
_ACCENTS = re.compile("[\u0300-\u036f]")
_EMOJI = re.compile(r":[a-z][\w+-]*:")
_BEFORE_A_LETTER = re.compile(r"^[^a-z]+")


def github_slug(heading: str) -> str:
    """Docusaurus, Hugo, Jekyll, mdBook and Starlight follow it.

    >>> github_slug("What's new in v2?")
    'whats-new-in-v2'
    """
    return _PUNCTUATION.sub(_if_a_mark, heading.lower()).replace(" ", "-")


def _if_a_mark(found: re.Match[str]) -> str:
    """Many scripts write their vowels so."""
    return found[0] if unicodedata.category(found[0]).startswith("M") else ""


def slugs(heading: str) -> set[str]:
    """
    >>> sorted(slugs("1. Café & co"))
    ['1-cafe-co', '1-café--co', '1-café-co', '_1-cafe-co', 'cafe-co']
    """
    lower = heading.lower()
    if _PLAIN.fullmatch(lower):
        return {lower.replace(" ", "-")}
    github = github_slug(lower)
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", lower))
    mkdocs = _SPACES.sub("-", _PUNCTUATION.sub("", bare.encode("ascii", "ignore").decode()).strip())
    parted = _SEPARATORS.sub("-", bare).strip("-")
    vitepress = f"_{parted}" if parted[:1].isdigit() else parted
    docutils = _BEFORE_A_LETTER.sub("", parted) if parted.isascii() else github
    return {github, _SPACES.sub("-", github).strip("-"), mkdocs, vitepress, docutils}


def one_spelling_each(anchors: Iterable[str], settings: str) -> Iterable[str]:
    """That of the generator with a file of settings so named, and else GitHub's.

    >>> [[*one_spelling_each(slugs("A.b & c"), one)] for one in ("", "mkdocs.yml", ".vitepress")]
    [['ab--c'], ['ab-c'], ['a-b-c']]
    """
    parts_most = "press" in settings
    joins_hyphens = parts_most or "mkdocs" in settings

    def merit(anchor: str) -> tuple[int, int, str]:
        parts, length = len(_SEPARATORS.findall(anchor)), len(anchor)
        return parts if parts_most else -parts, -length if joins_hyphens else length, anchor

    return {letters(anchor): anchor for anchor in sorted(anchors, key=merit)}.values()


def likeliest_anchor(heading: str, settings: str) -> str:
    """Of one of `Anchors.headings`.

    >>> likeliest_anchor("1-set-up set-up", "")
    '1-set-up'
    """
    return max(one_spelling_each(heading.split(), settings), key=lambda one: (len(one), one))


class Anchors(set[str]):
    """Those of one page."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self.headings: list[str] = []
        """For each, its anchors with a space between them."""

    def add_heading(self, heading: str) -> None:
        """MkDocs numbers a repeated one with an underscore, and the others with a hyphen."""
        spellings = slugs(heading)
        if ":" in heading:
            spellings |= slugs(_EMOJI.sub("", heading).strip())
        own = set()
        for slug in spellings:
            uses = self._uses[slug] = self._uses[slug] + 1
            if not slug:
                self.add(f"_{uses}")
            elif uses == 1:
                own.add(slug)
            else:
                own.update([f"{slug}-{uses - 1}", f"{slug}_{uses - 1}"])
        self.add_own(own)

    def add_own(self, anchors: set[str]) -> None:
        """Those of one heading."""
        self.update(anchors)
        if anchors:
            self.headings.append(" ".join(sorted(anchors)))
