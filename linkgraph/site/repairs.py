"""A finding's suggestion, spelt as the author would type it in place of the faulty href."""

import posixpath
from collections.abc import Mapping
from dataclasses import replace

from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.site.findings import Finding, Place
from linkgraph.site.parsing.markdown.front_matter import route_of

_ESCAPES = str.maketrans({one: f"%{ord(one):02X}" for one in " %()<>#?"})


def with_repairs(finding: Finding, files: Mapping[str, str], routes: Mapping[str, str]) -> Finding:
    """`files` has the file in which each page is written. `routes` has those of Markdown pages."""
    if finding.suggestion is None or finding.kind == "off-base":
        return finding
    places = []
    for place in finding.places:
        repair = _repair(finding.subject, finding.suggestion, place, files, routes)
        places.append(place | {"repair": repair} if repair else place)
    return replace(finding, places=places)


def _repair(
    subject: str, suggestion: str, place: Place, files: Mapping[str, str], routes: Mapping[str, str]
) -> str | None:
    href, holder = place.get("source_href", place["href"]), place.get("source_file", place["page"])
    if href is None or holder is None or not holder.lower().endswith(MARKDOWN_SUFFIXES):
        return None
    is_wikilink = href.startswith("[[")
    path, mark, fragment = (href[2:-2] if is_wikilink else href).partition("#")
    old = subject.partition("#")[0]
    new, new_mark, anchor = suggestion.partition("#")
    ending = new_mark + anchor or mark + fragment
    if new != old and is_wikilink:
        path = posixpath.basename(files.get(new, new)).removesuffix(".md")
    elif new != old:
        names_a_file = not path or path.lower().endswith(MARKDOWN_SUFFIXES)
        if "{" in path or (names_a_file and new not in files):
            return None
        if new in files and (names_a_file or routes.get(new, "").startswith("/")):
            path = _opening_as(path, way_to_file(files[new], holder))
        else:
            path = _rerouted(path, *(routes.get(one, one) for one in (old, new)))
    repair = f"[[{path}{ending}]]" if is_wikilink else path + ending
    return None if repair == href else repair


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
