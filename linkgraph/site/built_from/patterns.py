"""The links of reStructuredText, and those of Markdown that only a generator makes.

No parser knows what a role leads to without the build. So these are likely links, of which `lines`
keeps those that the built page has.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple


class WrittenLink(NamedTuple):
    file: str
    line: int
    column: int
    href: str
    """As it is written."""
    destination: str
    text: str
    is_reference: bool = False
    """Whether its destination is a label, an object or a document, and no address."""
    has_own_text: bool = True
    reached: str | None = None
    """The source file that it leads to."""


_IN_A_PARAGRAPH = r"(?=(?:[^`\n]++|\n(?![ \t]*\n))*+`)"
_TITLED = _IN_A_PARAGRAPH + r"(?:(?P<text>[^`<]++)<(?P<target>[^`<>]+)>|(?P<name>[^`]+))"
_ROLE_WITHOUT_A_LINK = re.compile(
    r":(?:abbr|code|command|dfn|file|guilabel|kbd|math|program|samp):"
)
_URL = r"(?P<url>https?://[^\s<>`\"]*[^\s<>`\".,:;!?')\]])"
_OF_REST = re.compile(
    r"``.{1,400}?``"
    r"|^[ \t]*\.\. _`?(?P<label>[^:`\n]+)`?:[ \t]*(?:\n[ \t]+)?(?P<defined>\S+)"
    r"|^[ \t]*\.\. (?:\|.{1,80}?\| )?(?:image|figure)::[ \t]*(?P<image>\S+)"
    r"|^(?P<indent>[ \t]*)\.\. toctree::"
    r"(?P<entries>(?:\n(?:(?P=indent)[ \t]+[^\n]*|[ \t]*(?=\n)))+)"
    rf"|(?<![\w`])(?P<role>(?::[\w+-]+)+:)?`(?=\S){_TITLED}`(?P<mark>_{{0,2}})"
    rf"|{_URL}|(?<![\w.-])(?P<word>\w[\w.-]*?)_(?![\w(])",
    re.M | re.S,
)
_OF_MARKDOWN = re.compile(
    rf"\{{[\w:-]+\}}`{_TITLED}`"
    r"|\[(?P<words>[^\[\]]*)\](?:\((?P<address>[^\s()]+)[^()]*\)|\[(?P<id>[^\[\]]*)\])"
)
# A fence that names a directive of MyST, or MDX, holds text.
_CODE_IN_MARKDOWN = re.compile(
    r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?!\{|mdx)[^`\n]*\n.*?(?:^[ \t>]*+(?P=fence)|\Z)"
    r"|<!--.*?(?:-->|\Z)",
    re.M | re.S,
)
_CODE_IN_REST = re.compile(
    r"^(?P<indent>[ \t]*+)\.\.(?: (?:source)?code.*| (?![_\[|]|\S+ ?::).*|$)"
    r"(?:\n(?:(?P=indent)[ \t].*|$))*+"
    r"|^(?![ \t]*\.\. )(?P<lead>(?P<own>[ \t]*+).*::)\n\s*\n"
    r"(?P<deeper>(?P=own)[ \t]++).*(?:\n(?:(?P=deeper).*|[ \t]*$))*+",
    re.M,
)
_ENTRY = re.compile(r"^[ \t]+(?!:)(?:(?P<text>\S.*?) <(?P<target>.+)>|(?P<name>\S+))$", re.M)
_TITLE = re.compile(r"^[ \t]*(\w.*)\n([=*#^~-])\2{2,}$", re.M)


def title_by_pattern(text: str) -> str:
    found = _TITLE.search(text)
    return found[1] if found else ""


def links_of_markdown(file: str, text: str) -> Iterator[WrittenLink]:
    """
    >>> [(one.column, one.href) for one in links_of_markdown("a.md", "{ref}`setup` [b](c.md)")]
    [(7, 'setup'), (18, 'c.md')]
    """
    text = _CODE_IN_MARKDOWN.sub(_blanked, text)
    links = _Links(file, text)
    for found in _OF_MARKDOWN.finditer(text):
        if found["words"] is None:
            yield links.reference(found)
        elif found["address"]:
            yield links.at(found.start("address"), found["address"], found["words"])
        else:
            name = found["id"] or found["words"].strip("`")
            yield links.at(found.start("id"), name, found["words"])._replace(is_reference=True)


def links_of_rest(file: str, text: str) -> Iterator[WrittenLink]:
    """
    >>> [(one.column, one.href) for one in links_of_rest("a.rst", ":doc:`setup` :file:`b`")]
    [(7, 'setup')]
    """
    text = _CODE_IN_REST.sub(_blanked, text)
    links = _Links(file, text)
    every = list(_OF_REST.finditer(text))
    definitions = {_label(found["label"]): found for found in every if found["label"]}
    for found in every:
        name = found["word"] or (
            found["mark"] and (found["name"] or found["target"].removesuffix("_"))
        )
        if name and (definition := definitions.get(_label(name))):
            yield links.at(
                definition.start("defined"), definition["defined"], found["text"] or name
            )
        elif found["word"]:
            yield links.at(found.start(), name, name)._replace(is_reference=True)
        elif found["mark"] and found["target"]:
            yield links.at(found.start("target"), "".join(found["target"].split()), found["text"])
        elif found["target"] or found["name"]:
            if not _ROLE_WITHOUT_A_LINK.match(found["role"] or ""):
                yield links.reference(found)
        elif found["entries"] and ":hidden:" not in found["entries"]:
            yield from map(links.reference, _ENTRY.finditer(text, *found.span("entries")))
        elif found["url"]:
            yield links.at(found.start(), found["url"], found["url"])
        elif found["image"]:
            yield links.at(found.start("image"), found["image"], "")


class _Links:
    """Makes those of one file, each at its line and column."""

    def __init__(self, file: str, text: str) -> None:
        self._file = file
        self._starts = [0, *(end.end() for end in re.finditer("\n", text))]

    def at(self, offset: int, href: str, words: str) -> WrittenLink:
        line = bisect_right(self._starts, offset)
        return WrittenLink(self._file, line, offset - self._starts[line - 1] + 1, href, href, words)

    def reference(self, found: re.Match[str]) -> WrittenLink:
        if found["target"]:
            own = self.at(found.start("target"), " ".join(found["target"].split()), found["text"])
            return own._replace(is_reference=True)
        name = found["name"]
        shown = name.rpartition(".")[2] if name.startswith("~") else name
        own = self.at(found.start("name"), name, shown)
        return own._replace(is_reference=True, has_own_text=False)


def _blanked(code: re.Match[str]) -> str:
    lead = code.groupdict().get("lead") or ""
    return lead + re.sub(".", " ", code[0][len(lead) :])


def _label(name: str) -> str:
    return " ".join(name.lower().split())
