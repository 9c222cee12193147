"""The redirects that a new version of a site lacks, in no host's form yet."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from linkgraph.auditing.moves import OldAddress, Versions
from linkgraph.auditing.pairing import folder_moves
from linkgraph.messages import log
from linkgraph.site.answers import addresses_of
from linkgraph.site.columns import REDIRECT
from linkgraph.site.resolving.hosts import ANY_HOST
from linkgraph.site.sources.listing import decoded, folders_above
from linkgraph.text import counted, listed


class Redirect(NamedTuple):
    """Its paths are decoded, and start at the host's root."""

    sources: list[str]
    target: str
    is_a_folder: bool = False
    """If so, its one source and its target end in a slash, and the rest of a path is kept."""


def missing_pages(versions: Versions) -> dict[OldAddress, str]:
    """The new page for each old address that gives nothing, where that page is sure."""
    dead = [address for address in versions.old_addresses() if address.answer is None]
    found = {one: page for one in dead if (page := versions.successor(one.page)) is not None}
    guesses = {move.old: move.new for move in versions.unsure_moves}
    left = [address.name for address in dead if address not in found]
    for name in left:
        if name in guesses:
            log.info("unsure, so no rule: %s may have moved to %s", name, guesses[name])
    if gone := [name for name in left if name not in guesses]:
        count = counted(len(gone), "old address", "old addresses")
        log.info("no rule for %s with no new place: %s", count, listed(gone))
    for place, page in _leading_to(found, versions):
        log.info("%s leads to an old address; point it at %s, to spare a chain", place, page)
    return found


def _leading_to(missing: dict[OldAddress, str], versions: Versions) -> Iterator[tuple[str, str]]:
    """The site's own stubs and rules that do."""
    now = versions.now
    pages = {path: page for address, page in missing.items() for path in address.paths}
    places = dict(now.pages[REDIRECT])
    for rule in (now.host or ANY_HOST).rules:
        path = decoded(rule.destination.partition("#")[0].removesuffix("$1"))
        places[f"{rule.file} line {rule.line}"] = path.removeprefix(now.base_path)
    return ((place, pages[path]) for place, path in places.items() if path in pages)


def missing_redirects(versions: Versions) -> list[Redirect]:
    """Those for single pages come first, as a host takes the first that fits."""
    now, missing = versions.now, missing_pages(versions)
    tidied, base = (now.host or ANY_HOST).tidied, now.base_path
    folders = _exact_folders(versions, missing)
    redirects = []
    for address, page in missing.items():
        paths = [path for path in address.paths if path and versions.answers.at([path]) is None]
        for old, new in folder_moves(address.name, page):
            if folders.get(old) == new:
                paths = [path for path in paths if not tidied(path).startswith(old)]
        target = tidied(addresses_of(page, now, now.docs_root).usual[0])
        if sources := [base + one for one in dict.fromkeys(map(tidied, paths)) if one != target]:
            redirects.append(Redirect(sources, base + target))
    return redirects + [Redirect([base + old], base + new, True) for old, new in folders.items()]


def _exact_folders(versions: Versions, missing: dict[OldAddress, str]) -> dict[str, str]:
    """A folder gets one rule if nothing is left in it, and no page of it would be led astray.

    A saved crawl does not know all its files, nor a folder of Markdown its addresses.
    """
    now = versions.now
    if now.hosting is None or now.is_markdown:
        return {}
    files = now.hosting.files
    unfit = {folder for file in files for folder in folders_above(file)}
    for address in versions.old_addresses():
        if address not in missing:
            unfit.update(folders_above(address.name))
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for address, page in missing.items():
        for old, new in folder_moves(address.name, page):
            if old not in unfit:
                votes[old][new] += 1
    sizes = Counter(folder for address in missing for folder in folders_above(address.name))
    folders: dict[str, str] = {}
    for old in sorted(votes):
        new, count = votes[old].most_common(1)[0]
        if count > max(sizes[old] / 2, 1) and folders.keys().isdisjoint(folders_above(old)):
            folders[old] = new
    return folders
