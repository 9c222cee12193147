"""The links that stand in no page: those of sitemaps, style sheets and redirect rules."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linkgraph.messages import log, option
from linkgraph.site.findings import Place
from linkgraph.site.parsing.extract import css_hrefs
from linkgraph.site.resolving.hosting import Hosting
from linkgraph.site.resolving.redirect_rules import REWRITE, split_destination, takes_every_path
from linkgraph.site.sources.listing import folders_above
from linkgraph.site.tables import LinkPlace, Status, Target
from linkgraph.text import without_credentials


class SideLink(NamedTuple):
    kind: str
    """That of the finding, if its target is missing."""
    target: Target
    place: Place


def side_links(hosting: Hosting, loaded: Iterable[str]) -> Iterator[SideLink]:
    """`loaded` are the files that pages load."""
    if hosting.sitemaps is not None:
        yield from _of_sitemaps(hosting)
        yield from _of_style_sheets(hosting, loaded)
        yield from _of_rules(hosting)


def point_at_another_copy(targets: list[Target]) -> bool:
    """An old version's canonical links, or its sitemap, may all be meant for the latest one."""
    return 2 * sum(target.below_base is not None for target in targets) > len(targets)


def _of_sitemaps(hosting: Hosting) -> Iterator[SideLink]:
    assert hosting.sitemaps is not None
    for name, entries in hosting.sitemaps:
        targets = [hosting.targets.look_up(entry.url) for entry in entries]
        own = [one for one, entry in zip(targets, entries, strict=True) if not entry.is_alternate]
        is_foreign = all(target.status in (Status.EXTERNAL, Status.OUTSIDE) for target in own)
        if entries and (is_foreign or point_at_another_copy(own)):
            log.info("not checked: %s, which lists another site; see %s", name, option("site_url"))
            continue
        for entry, target in zip(entries, targets, strict=True):
            if not (entry.is_alternate and target.below_base):  # A translation is built apart.
                place = LinkPlace(entry.line, entry.column, entry.written, "").on(name)
                yield SideLink("hreflang" if entry.is_alternate else "sitemap", target, place)


def _of_style_sheets(hosting: Hosting, loaded: Iterable[str]) -> Iterator[SideLink]:
    assert hosting.collection is not None
    addressing = hosting.addressing
    sheets = sorted({name for name in loaded if _is_a_style_sheet(name)})
    seen = set(sheets)
    for sheet in sheets:  # It grows by what they import.
        text = hosting.collection.side_text(sheet) or ""
        base_url = addressing.base_url(sheet, None)
        for place in _placed(css_hrefs(text), text):
            address = addressing.address(base_url, place.href.partition("#")[0])
            target = hosting.targets.look_up(address)
            if _is_a_style_sheet(target.name) and target.name not in seen:
                seen.add(target.name)
                sheets.append(target.name)
            yield SideLink("asset", target, place.on(sheet))


def _is_a_style_sheet(name: str) -> bool:
    return name.partition("?")[0].lower().endswith(".css")


def _placed(hrefs: list[str], css: str) -> Iterator[LinkPlace]:
    """The parser gives no positions, so each href is looked for after the one before."""
    bare = re.sub(r"(?s)/\*.*?(?:\*/|\Z)", lambda comment: " " * len(comment[0]), css)
    line, position = 1, 0
    for href in hrefs:
        found = re.compile(rf"""(?<=[("'\s]){re.escape(href)}""").search(bare, position + 1)
        if found is None:
            yield LinkPlace(None, None, without_credentials(href), "")
            continue
        line += css.count("\n", position, found.start())
        position = found.start()
        yield LinkPlace(
            line, position - css.rfind("\n", 0, position), without_credentials(href), ""
        )


def _of_rules(hosting: Hosting) -> Iterator[SideLink]:
    """Of a rule for many paths, only the folder that it leads into can be checked."""
    rules = [rule for rule in hosting.host.rules if rule.status < 400]
    folders = {one for file in hosting.files for one in folders_above(file)} if rules else set()
    for rule in rules:
        calls_a_function = rule.status == REWRITE and rule.destination.startswith("/api")
        if calls_a_function or takes_every_path(rule, hosting.serving.base_path):
            continue
        fixed, has_variables = split_destination(rule)
        if has_variables and rule.syntax != "prefix":
            fixed = fixed[: fixed.rfind("/") + 1]
        target = hosting.targets.look_up(fixed)
        is_a_folder = f"{target.name.rstrip('/')}/".lstrip("/") in folders
        meets_a_rule = bool(target.detail)
        if not (has_variables and (is_a_folder or meets_a_rule)):
            written = rule.destination.removesuffix("$1" * (rule.syntax == "prefix"))
            place = LinkPlace(rule.line, None, written, rule.source).on(rule.file)
            yield SideLink("redirect-target", target, place)
