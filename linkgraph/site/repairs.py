"""A finding's suggestion, spelt as the author would type it in place of the faulty href."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.site.findings import Finding, Place
from linkgraph.site.parsing.markdown.front_matter import route_of

_FROM_A_ROOT = re.compile(r"/|\w+:")
_ESCAPES = str.maketrans({one: f"%{ord(one):02X}" for one in " %()<>#?"})


@dataclass(frozen=True)
class Repairs:
    files: Mapping[str, str]
    """The file in which each page is written, or that another file was copied from."""
    routes: Mapping[str, str]
    """Of the pages, if they are Markdown."""
    base_path: str

    def added_to(self, finding: Finding) -> Finding:
        places = []
        for place in finding.places:
            repair = self._repair(finding, place)
            places.append(place | {"repair": repair} if repair else place)
        return replace(finding, places=places)

    def _repair(self, finding: Finding, place: Place) -> str | None:
        href = place.get("source_href", place["href"])
        holder = place.get("source_file", place["page"])
        if not (finding.suggestion and href and holder):
            return None
        if not holder.lower().endswith(MARKDOWN_SUFFIXES):
            return None
        if finding.kind == "off-base":
            return self.base_path + href[1:] if href == place["href"] and href[0] == "/" else None
        is_wikilink = href.startswith("[[")
        path, mark, fragment = (href[2:-2] if is_wikilink else href).partition("#")
        old = finding.subject.partition("#")[0]
        new, new_mark, anchor = finding.suggestion.partition("#")
        ending = new_mark + anchor or mark + fragment
        if is_wikilink:
            repair = f"[[{path if new == old else self._shortest_name(new)}{ending}]]"
            return None if repair == href else repair
        way = path if new == old else self._way(path, old, new, holder)
        return None if way is None else way + ending

    def _shortest_name(self, page: str) -> str:
        file = self.files.get(page, page)
        name = posixpath.basename(file)
        return (name if self._name_counts[name] <= 1 else file).removesuffix(".md")

    @cached_property
    def _name_counts(self) -> Counter[str]:
        return Counter(map(posixpath.basename, self.files.values()))

    def _way(self, path: str, old: str, new: str, holder: str) -> str | None:
        """`path` led to `old`."""
        file = self.files.get(new)
        names_a_source = not path or path.lower().endswith(MARKDOWN_SUFFIXES)
        if "{" in path or (names_a_source and file is None):
            return None
        if file is not None:
            way = _opening_as(path, way_to_file(file, holder))
            if names_a_source or self.routes.get(new, "").startswith("/"):
                return way
            # A generator rewrites the way to a picture that it finds, but not in raw HTML.
            is_copied = posixpath.basename(file) == posixpath.basename(new) and not self.routes
            has_moved = posixpath.dirname(old) != posixpath.dirname(new)
            if is_copied and has_moved and way != path and not _FROM_A_ROOT.match(path):
                return way
        return _rerouted(path, *(self.routes.get(one, one) for one in (old, new)))


def way_to_file(file: str, holder: str) -> str:
    return posixpath.relpath(file, posixpath.dirname(holder) or ".").translate(_ESCAPES)


def _rerouted(path: str, old: str, new: str) -> str:
    """`path` leads to `old`, from wherever it starts. This leads from there to `new`.

    >>> _rerouted("../setup/", "setup", "guide/install/index.html")
    '../guide/install/'
    >>> _rerouted("/v2/a/b.html", "a/b.html", "a/c.html"), _rerouted("./b", "a/b", "c.png")
    ('/v2/a/c.html', '../c.png')
    """
    origin, _, rest = path.partition("://")
    host, slash, below = rest.partition("/")
    start, path = (f"{origin}://{host}", slash + below) if rest else ("", path)
    way = posixpath.relpath(f"/{route_of(new)}", f"/{route_of(old)}").translate(_ESCAPES)
    moved = posixpath.normpath(posixpath.join(route_of(path) or "/" * path.startswith("/"), way))
    if path.endswith("/") or (new.endswith("/index.html") and path.endswith(".html")):
        moved = moved.rstrip("/") + "/"
    elif path.endswith(".html") and "." not in posixpath.basename(moved):
        moved += ".html"
    return start + _opening_as(path, moved)


def _opening_as(old: str, new: str) -> str:
    return f"./{new}" if old.startswith("./") and not new.startswith(".") else new
