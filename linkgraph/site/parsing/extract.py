"""What a crawl takes from one parsed page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TypeAlias, cast

import turbohtml

from linkgraph.site.parsing.parsers import Element, Tree
from linkgraph.site.parsing.records import LinkKind
from linkgraph.site.parsing.regions import MARKED_AS_NAVIGATION
from linkgraph.site.parsing.stubs import Refresh, read_refresh

# One pass finds all the rare elements: each pass over a tree costs a twentieth of its parse.
_RARE_TAGS = ("title", "base", "meta", "area", "frame", "iframe", "template", "svg")
_LAZY = ("data-src", "data-srcset")
_LOADING_ATTRIBUTES = {
    "img": ("src", "srcset", *_LAZY),
    "source": ("src", "srcset", *_LAZY),
    "script": ("src",),
    "video": ("src", "poster", "data-src"),
    "audio": ("src",),
    "track": ("src",),
    "embed": ("src",),
    "object": ("data",),
    "input": ("src",),
    "image": ("href", "xlink:href"),
    "use": ("href", "xlink:href"),
}
_RARE_AND_LOADING_TAGS = (*_RARE_TAGS, "link", "style", *_LOADING_ATTRIBUTES)
_CARD_IMAGES = ("og:image", "og:image:url", "og:image:secure_url", "twitter:image")
_ROBOTS = ("robots", "googlebot")
_INERT = "template:not([shadowrootmode])"
# These name a host or a vocabulary, not a file.
_RELS_OF_NO_FILE = frozenset(["preconnect", "dns-prefetch", "profile", "pingback", "webmention"])


# An address in a page, other than the href of an ordinary link.
Reference: TypeAlias = tuple[LinkKind, str, Element]


@dataclass
class ParsedPage:
    tree: Tree
    title: str | None = None
    base: str | None = None
    refresh: Refresh | None = None
    """Set whether or not `within` keeps it as a link."""
    is_noindex: bool = False
    utility: str | None = None
    """Why no link need lead to it, if its markup says so."""
    hrefs: list[str] = field(default_factory=list)
    """The ordinary links."""
    elements: list[Element] = field(default_factory=list)
    """The element of each of `hrefs`, if they were asked for."""
    references: list[Reference] = field(default_factory=list)

    @cached_property
    def navigation(self) -> Sequence[Element]:
        """What its markup calls a menu, a footer or a link to the previous or next page."""
        return self.tree.select(MARKED_AS_NAVIGATION)


def extract(tree: Tree, within: str | None, *, elements: bool, assets: bool) -> ParsedPage:
    """`elements` keeps those of the ordinary links. `assets` adds canonical links too."""
    found = ParsedPage(tree)
    has_svg = has_svg_link = False
    for element in tree.elements(_RARE_AND_LOADING_TAGS if assets else _RARE_TAGS):
        tag = element.tag
        if tag == "meta":
            _add_meta(found, element)
            if assets and (element.attr("property") or element.attr("name")) in _CARD_IMAGES:
                _add_assets(found, element, ("content",))
        elif tag == "style":
            _add_styled(found, element, element.text)
        elif tag == "link":
            _add_link_element(found, element)
        elif tag in _LOADING_ATTRIBUTES:
            if tag != "input" or _is_an_image_button(element):
                _add_assets(found, element, _LOADING_ATTRIBUTES[tag])
        elif tag == "title":
            # Compiling the selector for every page would be 3% of a crawl of the Rust docs.
            is_of_a_drawing = has_svg and element.closest("svg") is not None
            if found.title is None and not is_of_a_drawing:
                found.title = " ".join(element.text.split())
        elif tag == "svg":
            has_svg = True
            has_svg_link = has_svg_link or element.select_one("a") is not None
        elif tag == "base":
            if found.base is None:
                found.base = element.attr("href")
        elif tag == "template":
            if element.attr("shadowrootmode") is None:  # Nothing in it counts, so start again.
                tree.remove(_INERT)
                return extract(tree, within, elements=elements, assets=assets)
        elif (href := _href_of_area_or_frame(element)) is not None:
            found.references.append((LinkKind[tag.upper()], href, element))
    for element in tree.select('[style*="url(" i]') if assets else ():
        _add_styled(found, element, element.attr("style") or "")
    if has_svg_link:
        found.references += _svg_links(tree)

    if within is not None:
        _keep_within(found, tree, f":is({within}, :is({within}) *)")
    elif elements:
        _add_ordinary(found, list(tree.elements(("a",))))
    else:
        found.hrefs = tree.hrefs()
    return found


def _add_meta(found: ParsedPage, element: Element) -> None:
    header = element.attr("http-equiv")
    if header is not None:
        if header.lower() == "refresh" and found.refresh is None:
            _add_refresh(found, element)
    elif (element.attr("name") or "").strip().lower() in _ROBOTS:
        found.is_noindex |= _forbids_indexing(element.attr("content") or "")


def _add_link_element(found: ParsedPage, element: Element) -> None:
    rel = element.attr("rel")
    kind = _kind_of_rel(rel)
    href = element.attr("href")
    if kind is not None and href:
        found.references.append((kind, href, element))
    if rel == "preload":
        _add_assets(found, element, ("imagesrcset",))


def _forbids_indexing(rules: str) -> bool:
    """
    >>> _forbids_indexing("NOINDEX, follow"), _forbids_indexing("max-image-preview: none")
    (True, False)
    """
    listed = [rule.strip() for rule in rules.lower().replace(";", ",").split(",")]
    return any(rule == "none" or "noindex" in rule.split() for rule in listed)


def canonical_href(tree: Tree) -> str | None:
    for link in tree.elements(("link",)):
        if _kind_of_rel(link.attr("rel")) is LinkKind.CANONICAL:
            return link.attr("href")
    return None


def _add_ordinary(found: ParsedPage, elements: list[Element]) -> None:
    hrefs = [element.attr("href") for element in elements]
    if None in hrefs:
        elements = [one for one, href in zip(elements, hrefs, strict=True) if href is not None]
        hrefs = [href for href in hrefs if href is not None]
    found.elements, found.hrefs = elements, cast("list[str]", hrefs)


def _keep_within(found: ParsedPage, tree: Tree, inside: str) -> None:
    _add_ordinary(found, list(tree.select(f"a{inside}")))
    kept = set(tree.select(f":is(a, area, frame, iframe, meta){inside}"))
    found.references = [
        (kind, href, element)
        for kind, href, element in found.references
        if element in kept or not kind.is_followed
    ]


@lru_cache
def _kind_of_rel(rel: str | None) -> LinkKind | None:
    """What a ``link`` element is to a crawl, if anything."""
    words = (rel or "").lower().split()
    if "canonical" in words:
        return LinkKind.CANONICAL
    return None if _RELS_OF_NO_FILE.issuperset(words) else LinkKind.ASSET


def _add_refresh(found: ParsedPage, element: Element) -> None:
    refresh = read_refresh(element.attr("content") or "")
    if refresh:
        found.refresh = refresh._replace(needs_scripts_off=element.closest("noscript") is not None)
        if refresh.href:
            found.references.append((LinkKind.REFRESH, refresh.href, element))


def _href_of_area_or_frame(element: Element) -> str | None:
    match element.tag:
        case "area":
            return element.attr("href")
        case "frame" if element.closest("frameset") is not None:
            return element.attr("src")
        case "iframe" if element.attr("srcdoc") is None:
            return element.attr("src")
    return None


def _is_an_image_button(element: Element) -> bool:
    return (element.attr("type") or "").lower() == "image"


def _svg_links(tree: Tree) -> Iterator[Reference]:
    for element in tree.select("svg a:not([href])"):
        href = element.attr("xlink:href")
        if href is not None:
            yield LinkKind.A, href, element


def _add_assets(found: ParsedPage, element: Element, attributes: tuple[str, ...]) -> None:
    for attribute in attributes:
        value = element.attr(attribute)
        if value and not (attribute in _LAZY and "{" in value):  # The loader fills that in.
            hrefs = _srcset_hrefs(value) if attribute.endswith("srcset") else (value,)
            for href in hrefs:
                found.references.append((LinkKind.ASSET, href, element))


def _add_styled(found: ParsedPage, element: Element, css: str) -> None:
    found.references += [(LinkKind.ASSET, href, element) for href in css_hrefs(css)]


def css_hrefs(css: str) -> list[str]:
    """
    >>> css_hrefs('@import "a.css"; b { mask: url(#m), url(b.png) /* url(c.png) */ }')
    ['a.css', 'b.png']
    """
    sheet = turbohtml.Element("style")
    sheet.set_text(css)
    return [link.url for link in sheet.links() if not link.url.startswith(("#", "%23", "data:"))]


def _srcset_hrefs(srcset: str) -> list[str]:
    """By the HTML standard's rules, under which a comma may be part of an address.

    >>> _srcset_hrefs("w_1,h_2/a.png 1x,b.png 2x, c.png")
    ['w_1,h_2/a.png', 'b.png', 'c.png']
    """
    return [link.url for link in turbohtml.Element("img", {"srcset": srcset}).links()]
