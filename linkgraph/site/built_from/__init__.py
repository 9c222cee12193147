"""From a built site back to its sources: each page's file, and each content link's line.

`written` reads the sources, `pairing` gives each page its own, and `lines` matches their links.
A wrong line is worse than none, so whatever is in doubt is left unknown.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from linkgraph.errors import InputError
from linkgraph.messages import log, option
from linkgraph.site.built_from.lines import BuiltLink, matched
from linkgraph.site.built_from.pairing import paired
from linkgraph.site.built_from.written import Sources
from linkgraph.site.columns import REDIRECT, SOURCE_FILE, TITLE, UTILITY
from linkgraph.site.findings import Place, PlaceKey, SourcePlace, place_key
from linkgraph.site.model import SiteModel
from linkgraph.site.parsing.markdown.front_matter import route_of
from linkgraph.site.parsing.records import LinkKind
from linkgraph.site.tables import LinkTable, Status
from linkgraph.text import counted

# A generator may make most pages from a program's comments, so it is enough if most files are used.
_FEWEST_USED_FILES = 10


def with_sources(site: SiteModel, links: LinkTable, sources: Sources) -> SiteModel:
    """`links` has the place and the region of every link."""
    built = _built_links(site, links)
    pages = [page for page in site.pages.names if page not in site.pages[REDIRECT]]
    file_of = paired(pages, site.pages[TITLE], built, sources.files)
    _check_pairing([page for page in pages if page not in site.pages[UTILITY]], file_of, sources)

    page_of = {file: page for page, file in reversed(file_of.items())}
    origins = {}
    for page, file in file_of.items():
        for link, written in matched(built[page], sources.links_of(file), page_of):
            where = sources.path(written.file), written.line, written.column, written.href
            origins[place_key(link.place)] = SourcePlace(*where)
    site.pages[SOURCE_FILE] = {page: sources.path(file_of[page]) for page in sorted(file_of)}
    words = {page: sources.files[file].lines for page, file in file_of.items() if site.prose}
    site = replace(site, origins=origins, source_words=words)
    of_templates = site.navigation_places.union(_repeated(site, len(pages)))
    site = replace(site, navigation_places=of_templates)

    def placed(place: Place) -> Place:
        origin = site.origin(place, is_navigation=place_key(place) in of_templates)
        return cast(Place, place | origin._asdict())

    findings = [replace(one, places=list(map(placed, one.places))) for one in site.findings]
    return replace(site, findings=findings, redirect_places=list(map(placed, site.redirect_places)))


def _repeated(site: SiteModel, page_count: int) -> Iterator[PlaceKey]:
    """A fault that most pages have and no source has is a template's, such as a style sheet."""
    alike = defaultdict(list)
    for finding in site.findings:
        for place in finding.places:
            if place_key(place) not in site.origins:
                alike[place["text"] or finding.subject].append(place)
    for places in alike.values():
        if len({place["page"] for place in places}) > max(page_count / 2, 2):
            yield from map(place_key, places)


def _built_links(site: SiteModel, links: LinkTable) -> defaultdict[str, list[BuiltLink]]:
    """By page. Of the navigation, which is most of a site's links, only the faulty are read."""
    assert links.is_navigation is not None
    is_a_file = links.targets >= len(links.page_names)  # Else it is such as a <link rel=next>.
    is_written = links.is_followed | ((links.kinds == LinkKind.ASSET) & is_a_file)
    rows = np.flatnonzero(~links.is_navigation & is_written)
    columns = links.places_of(rows), links.sources[rows].tolist(), links.targets[rows].tolist()
    found = {}
    for place, page, number in zip(*columns, strict=True):
        target = links.target(number)
        reached = target.name if target.status == Status.PAGE else None
        link = BuiltLink(place.on(links.page_names[page]), reached, is_navigation=False)
        found[place_key(link.place)] = link
    for finding in site.findings:
        for own in finding.places:
            reached = finding.subject.partition("#")[0]
            found.setdefault(place_key(own), BuiltLink(own, reached, is_navigation=True))
    by_page = defaultdict(list)
    for key in sorted(found):
        by_page[key[0]].append(found[key])
    return by_page


def _check_pairing(pages: list[str], file_of: dict[str, str], sources: Sources) -> None:
    unpaired = [page for page in pages if page not in file_of]
    tally = f"{len(pages) - len(unpaired):,} of {counted(len(pages), 'page')}"
    is_mostly_used = len(file_of) >= max(_FEWEST_USED_FILES, len(sources.files) / 2)
    if len(unpaired) > len(pages) / 2 and not is_mostly_used:
        page = next((page for page in unpaired if route_of(page)), unpaired[0])
        wanted = sources.path(f"{route_of(page) or 'index'}.md")
        raise InputError(
            f"{option('built_from', sources.folder)} has the source of {tally}: for {page} there "
            f"is no {wanted} or the like; give the folder that this site was built from"
        )
    if unpaired:
        log.info("found the source of %s; %s has none", tally, unpaired[0])
