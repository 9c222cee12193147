"""Pages that a visitor is not meant to reach by a link."""

import re
from collections.abc import Container, Iterable

import numpy as np

from linkgraph.site.columns import UTILITY
from linkgraph.site.tables import NO_PAGE, LinkTable, PageTable

_ERROR = re.compile(r"40[0134]|410|50[0234x]|_?not[-_]?found")
_GENERATED = re.compile(
    r"search|genindex(?:-.+)?|(?:\w+-)?modindex|_modules|(?:google|yandex_)[0-9a-f]{16}"
)
_NOTABLE = re.compile(rf"{_ERROR.pattern}|\d{{3}}|{_GENERATED.pattern}")
_NO_NAME = re.compile("(?!)")
# Names that a writer might choose too, each with the generator's file that must lie beside it.
_GENERATED_BESIDE = {
    # mdBook
    "elasticlunr": re.compile(r"print|toc"),
    # Doxygen
    "menudata.js": re.compile(
        r"annotated|classes|hierarchy|inherits|files|pages|modules|topics|namespaces|graph_legend"
        r"|(?:functions|globals|namespacemembers)(?:_.+)?|dir_[0-9a-f_]+|doxygen_crawl"
    ),
    "searchdata.js": re.compile(r".+"),
}


def utilities(pages: list[str], files: Iterable[str]) -> dict[str, str]:
    """The pages that their names give away.

    >>> utilities(["404.html", "a.html", "bug/403.html", "bug/402.html", "search/index.html"], [])
    {'search/index.html': 'generated', '404.html': 'error'}
    """
    generated_in = _generators(files)
    found, errors, numbered_folders = {}, {}, set()
    for page in pages:
        folder, stem = _folder_and_stem(page)
        if folder not in generated_in and not _NOTABLE.fullmatch(stem):
            continue
        if _ERROR.fullmatch(stem):
            errors[page] = folder
        elif stem.isdecimal() and len(stem) == len("404"):
            numbered_folders.add(folder)
        elif _GENERATED.fullmatch(stem) or generated_in.get(folder, _NO_NAME).fullmatch(stem):
            found[page] = "generated"
    # Among bugs 402 and 405, bug 404 is no error page.
    for page, folder in errors.items():
        if folder not in numbered_folders:
            found[page] = "error"
    return found


SUMMARY = re.compile(r"(?:^|/)(?:SUMMARY|_[Ss]idebar)\.md$")
_OF_MARKDOWN = {
    "error": re.compile(r"(?:^|/)404\.\w+$"),
    "menu": SUMMARY,
    "partial": re.compile(r"(?:^|/)(?:_(?!index\.)[^/]+$|_?(?:includes|partials|snippets)/)"),
    "repository": re.compile(
        r"^\.github/|(?:^|/)(?:CHANGELOG|CODE_OF_CONDUCT|CONTRIBUTING|LICEN[CS]E|SECURITY)[^/]*$"
    ),
}


def markdown_utilities(pages: list[str], menu: Container[str]) -> dict[str, str]:
    unlisted = [page for page in pages if page not in menu]
    return {
        page: why for why, name in _OF_MARKDOWN.items() for page in filter(name.search, unlisted)
    }


def unmark_linked(pages: PageTable, links: LinkTable, start: int) -> None:
    """What visitors are sent to is a page, however much it looks like a template or, below the
    root, like an error page.
    """
    doubtful = {
        page
        for page, why in pages[UTILITY].items()
        if why == "template" or (why == "error" and _folder_and_stem(page)[0])
    }
    if doubtful:
        linked = np.append(links.ends()[~pages.has(UTILITY)[links.sources]], start)
        for number in np.unique(linked[linked != NO_PAGE]).tolist():
            if pages.names[number] in doubtful:
                del pages[UTILITY][pages.names[number]]


def is_error_page(name: str) -> bool:
    return _ERROR.fullmatch(_folder_and_stem(name)[1]) is not None


def _folder_and_stem(page: str) -> tuple[str, str]:
    """
    >>> _folder_and_stem("a/b.html"), _folder_and_stem("a/b/index.html")
    (('a', 'b'), ('a', 'b'))
    """
    folder, _, last = page.rpartition("/")
    stem = last.partition(".")[0]
    if folder and stem in ("index", ""):
        folder, _, stem = folder.rpartition("/")
    return folder, stem


def _generators(files: Iterable[str]) -> dict[str, re.Pattern[str]]:
    """By folder, the names of the pages that a generator has added to it."""
    scripts = sorted(file.rpartition("/") for file in files if file.endswith(".js"))
    return {
        folder: names
        for folder, _, script in scripts
        for mark, names in _GENERATED_BESIDE.items()
        if script.startswith(mark)
    }
