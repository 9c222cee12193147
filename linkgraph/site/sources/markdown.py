"""Whether a collection is one of Markdown, and which of its files are then its pages."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import filterfalse

from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.messages import log, option
from linkgraph.options import CrawlOptions
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.content import named_as_page
from linkgraph.site.sources.folder import Folder
from linkgraph.site.sources.ignoring import GitIgnore

SOURCE_SUFFIXES = (*MARKDOWN_SUFFIXES, ".rst", ".txt")
"""What a site may be built from. Some projects keep their reStructuredText as ``.txt``."""

_OF_TOOLS = re.compile(r"(?:^|/)(?:node_modules|\.(?!github/)[^/]*)/")
_OF_A_THEME = re.compile(r"(?:^|/)_?(?:includes|layouts|overrides|templates|themes?)/")


def written_files(names: Iterable[str], suffixes: tuple[str, ...]) -> list[str]:
    """Those that an author wrote, and no tool keeps.

    >>> written_files(["a.md", "b.png", ".trash/c.md", ".github/d.md"], MARKDOWN_SUFFIXES)
    ['.github/d.md', 'a.md']
    """
    return sorted(
        one for one in names if one.lower().endswith(suffixes) and not _OF_TOOLS.search(one)
    )


def folder_of_pages(root: str, options: CrawlOptions, markup: str | None) -> Folder:
    """`markup` is ``html``, ``markdown``, or None to tell. Git's rules hold for Markdown alone."""
    if is_plainly_html(root, markup):
        return Folder(root, options)
    ignore = GitIgnore.on_disk(root)
    folder = Folder(root, options, ignore)
    _choose_pages(folder, options, markup)
    return Folder(root, options) if ignore.has_matched and not folder.is_markdown else folder


def is_plainly_html(root: str, markup: str | None) -> bool:
    return _is_html(markup, has_index=os.path.isfile(f"{root}/index.html"))


def _is_html(markup: str | None, *, has_index: bool) -> bool:
    return markup == "html" or (markup != "markdown" and has_index)


def choose_pages_of_archive(archive: Collection, options: CrawlOptions, markup: str | None) -> None:
    """As `folder_of_pages` would, once it was unpacked."""
    whole = archive.listing
    has_rules = any(name.endswith(".gitignore") for name in whole.files)
    if has_rules and not _is_html(markup, has_index="index.html" in whole.files):
        archive.ignore = GitIgnore(archive.side_text)
        kept = set(filterfalse(archive.ignore, whole.files))
        pages = [page for page in whole.pages if page in kept]
        archive.listing = replace(whole, files=kept, pages=pages)
    _choose_pages(archive, options, markup)
    if not archive.is_markdown:
        archive.listing, archive.ignore = whole, None


def _choose_pages(collection: Collection, options: CrawlOptions, markup: str | None) -> None:
    listing = collection.listing
    markdown = list(filter(options.selects, written_files(listing.files, MARKDOWN_SUFFIXES)))
    if markup is None and markdown:
        html = [
            page
            for page in listing.pages
            if not (_OF_TOOLS.search(page) or _OF_A_THEME.search(page))
        ]
        markup = "markdown" if len(markdown) > len(html) and not listing.find("") else "html"
    if markup == "markdown":
        collection.is_markdown, listing.pages = True, markdown


def note_the_other_markup(collection: Collection, path: str) -> None:
    """A build may hold a copy of each page's Markdown, and any folder a README."""
    listing = collection.listing
    if collection.is_markdown:
        if any(map(named_as_page, listing.files)):
            advice = option("input_format", "html")
            log.info("read the Markdown in %s; %s reads its HTML", path, advice)
        return
    expected = len(listing.pages) if listing.find("") else 1
    if len(written_files(listing.files, MARKDOWN_SUFFIXES)) > expected:
        advice = option("input_format", "markdown")
        log.info("read the HTML in %s; %s reads its Markdown", path, advice)
