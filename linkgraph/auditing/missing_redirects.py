"""The redirects that a new version of a site lacks, in no host's form yet."""

from collections.abc import Iterator
from typing import NamedTuple

from linkgraph.auditing.moves import OldAddress, Versions
from linkgraph.auditing.pairing import folder_moves, moved_folders
from linkgraph.site.answers import addresses_of
from linkgraph.site.columns import REDIRECT
from linkgraph.site.model import SiteModel
from linkgraph.site.resolving.hosts import ANY_HOST
from linkgraph.site.resolving.redirect_rules import RedirectRules, Rule, split_destination
from linkgraph.site.sources.listing import decoded, folders_above
from linkgraph.text import counted, listed


class Redirect(NamedTuple):
    """Its paths are decoded, and start at the host's root."""

    sources: list[str]
    target: str
    is_a_folder: bool = False
    """If so, its one source and its target end in a slash, and the rest of a path is kept."""


def missing_pages(versions: Versions) -> dict[OldAddress, str]:
    """The new page for each old address that gives nothing, where that page is sure and served."""
    missing = {}
    for address in versions.old_addresses:
        page = versions.successor(address.page) if address.answer is None else None
        if page and versions.answers.at(addresses_of(page, versions.now).usual[:1]) == page:
            missing[address] = page
    return missing


def advice(versions: Versions, missing: dict[OldAddress, str]) -> Iterator[str]:
    """What a person must do beside adding the rules."""
    now, guesses = versions.now, versions.guesses
    rules = RedirectRules(now.rules, now.base_path, is_lenient=True)
    placeless = []
    for address in (one for one in versions.old_addresses if one.answer is None):
        name, page = address.name, versions.successor(address.page)
        if name in guesses:
            yield f"unsure, so no rule: {name} may have moved to {guesses[name]}"
        elif page is None or not addresses_of(page, now).usual:
            placeless.append(name)
        elif address not in missing:
            yield f"no rule for {name}: a rule of the site leads away from {page}; delete that"
        elif name in now.pages[REDIRECT]:
            yield f"the stub {name} leads nowhere; delete it, or point it at {page}"
        elif taken := rules.match(address.paths[0], has_file=False):
            yield f"{_place(taken[1])} would come first for {name}, and leads nowhere; delete it"
    if placeless:
        count = counted(len(placeless), "old address", "old addresses")
        yield f"no rule for {count} with no new place: {listed(placeless)}"

    yield from _chains(now, missing)


def _chains(now: SiteModel, missing: dict[OldAddress, str]) -> Iterator[str]:
    pages = {path: page for address, page in missing.items() for path in address.paths}
    folders = {folder for address in missing for folder in folders_above(address.name)[1:]}
    targets = dict(now.pages[REDIRECT])
    for rule in now.rules:
        fixed, has_variables = split_destination(rule)
        path = decoded(fixed).removeprefix(now.base_path)
        if has_variables and path in folders:
            yield f"{_place(rule)} leads into {path}, whose pages moved; mend it to spare a chain"
        else:
            targets[_place(rule)] = path
    for place, path in targets.items():
        if path in pages:
            yield f"{place} leads to an old address; point it at {pages[path]}, to spare a chain"


def _place(rule: Rule) -> str:
    return f"{rule.file} line {rule.line}"


def missing_redirects(versions: Versions, missing: dict[OldAddress, str]) -> list[Redirect]:
    """Those for single pages come first, as a host takes the first that fits."""
    now = versions.now
    tidied, base = (now.host or ANY_HOST).tidied, now.base_path
    folders = _exact_folders(versions, missing)
    redirects = []
    for address, page in missing.items():
        paths = [path for path in address.paths if versions.answers.at([path]) is None]
        for old, new in folder_moves(address.name, page):
            # nginx would take such a character in the rest of a path for a query's start.
            if folders.get(old) == new and "?" not in address.name:
                paths = [path for path in paths if not tidied(path).startswith(old)]
        target = tidied(addresses_of(page, now).usual[0])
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
    for address in versions.old_addresses:
        if address not in missing:
            unfit.update(folders_above(address.name))
    moves = {address.name: page for address, page in missing.items()}
    folders: dict[str, str] = {}
    for old, new in sorted(moved_folders(moves, moves).items()):
        if old not in unfit and folders.keys().isdisjoint(folders_above(old)):
            folders[old] = new
    return folders
