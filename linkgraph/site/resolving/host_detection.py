"""Which host serves a site, by the files that it has in it and round it."""

import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from linkgraph.errors import InputError
from linkgraph.files import read_text
from linkgraph.messages import log, option
from linkgraph.site.resolving.hosts import (
    ADDS_SUFFIX,
    ANY_HOST,
    HOST_FILES,
    HOSTS,
    HTACCESS,
    REDIRECTS,
    Host,
)
from linkgraph.site.resolving.redirect_rules import takes_every_path
from linkgraph.site.resolving.rule_files import RuleReader
from linkgraph.site.sources.collection import Collection
from linkgraph.text import listed

_OF_A_PROJECT = [name for name in HOST_FILES if name not in (REDIRECTS, HTACCESS)]
_COPIED_INTO_A_BUILD = re.compile(rf"(?:^|/)(?:public|static|docs)/{REDIRECTS}\Z")


def host_files(collection: Collection, host: str | None) -> list[str]:
    """Their paths from the site's root. `host` is the one that the user named."""
    files = collection.listing.files
    inside = [name for name in HOST_FILES if name in files]
    if collection.is_markdown:
        inside += sorted(filter(_COPIED_INTO_A_BUILD.search, files))
    nested = [name for name in files if name.endswith(f"/{HTACCESS}") and name not in inside]
    inside = sorted(nested, key=lambda name: (-name.count("/"), name)) + inside
    if any(posixpath.basename(name) in _OF_A_PROJECT for name in inside):
        return inside
    root = Path(os.path.abspath(collection.path))
    for folder in _folders_round(root, is_host_named=host is not None):
        if found := [folder / name for name in _OF_A_PROJECT if os.path.isfile(folder / name)]:
            return inside + [Path(os.path.relpath(file, root)).as_posix() for file in found]
    return inside


def _folders_round(root: Path, *, is_host_named: bool) -> Iterator[Path]:
    """The one that holds the site, and those above it as far as the working folder."""
    working = Path.cwd()
    for folder in root.parents:
        yield folder
        # Above a folder with a front page, the root is only a part of what the host serves.
        if not folder.parent.is_relative_to(working) or os.path.isfile(folder / "index.html"):
            break
    if is_host_named and working.anchor == root.anchor:
        yield working


def site_host(collection: Collection, named: str | None, base_path: str) -> Host:
    files = host_files(collection, named)
    host = HOSTS[named] if named else _host_shown_by(files)
    reader = RuleReader(host.name)
    for kind in host.rule_files:
        for file in files:
            if posixpath.basename(file) == kind:
                reader.read(file, _text(collection, file))
    unfollowed = reader.unfollowed + [
        f"{rule.file} line {rule.line} (it takes every path)"
        for rule in reader.rules
        if rule.status < 400 and takes_every_path(rule, base_path)
    ]
    if unfollowed:
        log.info(
            "redirect rules that were not followed, so that links which rely on them count as "
            "broken: %s",
            listed(dict.fromkeys(unfollowed), 10),
        )
    if host.name == "vercel" and any(one.startswith("_next/") for one in collection.listing.files):
        reader.settings.add(ADDS_SUFFIX)  # Next.js brings routes of its own.
    settings = frozenset(reader.settings if host.name else ())
    return replace(host, settings=settings, rules=tuple(reader.rules))


def _host_shown_by(files: list[str]) -> Host:
    """Netlify and Cloudflare both read ``_redirects``, so that alone shows neither."""
    telling = {posixpath.basename(one): one for one in files if not one.endswith(f"/{HTACCESS}")}
    marked = [host for host in HOSTS.values() if telling.keys() & host.marks]
    if len(marked) == 1 and telling.keys() <= {*marked[0].marks, *marked[0].rule_files}:
        mark = next(telling[name] for name in marked[0].marks if name in telling)
        advice = option("host")
        log.info("taken as hosted on %s, from %s; %s overrides this", marked[0].name, mark, advice)
        return marked[0]
    if marked:
        log.info(
            "%s are of different hosts, so all their rules are followed; name yours with %s",
            listed(telling.values()),
            option("host"),
        )
    return ANY_HOST


def _text(collection: Collection, file: str) -> str:
    if file in collection.listing.files:
        return collection.side_text(file) or ""
    try:
        return read_text(os.path.normpath(os.path.join(collection.path, file)))
    except InputError as error:
        log.warning("%s", error)
        return ""
