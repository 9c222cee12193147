"""The files that a site is made of, which no output may replace."""

import html
import os
import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from linkgraph.errors import InputError
from linkgraph.files import MARKDOWN_SUFFIXES, StrPath
from linkgraph.site.parsing.stubs import is_our_audit
from linkgraph.site.resolving.hosts import HOST_FILES
from linkgraph.site.resolving.sitemaps import SITEMAP_NAME
from linkgraph.site.sources import content
from linkgraph.site.sources.folder import holds_html
from linkgraph.site.sources.listing import is_clutter
from linkgraph.site.sources.markdown import is_plainly_html
from linkgraph.site.sources.warc import WARC_SUFFIXES

_SIDE_FILES = (*HOST_FILES, "CNAME", "robots.txt")
_LOADERS = (".css", ".js", ".mjs", ".svg", ".webmanifest")
# The policy with which every report starts. The earliest have no generator tag to go by.
_REPORT_MARK = b"content=\"default-src 'none'; img-src data:;"
_MOST_MEGABYTES = 256
_LONGEST_ADDRESS = 1000
_START_OF_AN_ADDRESS = re.compile(rb"""["'`(=,\s]""")


def check_replaceable(
    output: StrPath, folder: StrPath, *, follow_symlinks: bool = False, markup: str | None = None
) -> None:
    """Refuse a file that a crawl reads, or that a page, a style sheet or a script names.

    A crawl knows nothing of what styles and scripts load, so their text is searched. An earlier
    report or audit may always be replaced, though a crawl reads it as a page.
    """
    if not os.path.isfile(output) or _is_our_output(_bytes_of(os.fspath(output))):
        return
    is_html = is_plainly_html(os.fspath(folder), markup)
    sources = () if is_html else (*MARKDOWN_SUFFIXES, ".rst")
    files = list(_files(os.fspath(folder), follow_symlinks))
    written = os.stat(output)
    aliases = [file for file in files if _is_the_file(file, written)]
    read = next((one for one in aliases if _is_read(one) or one.lower().endswith(sources)), None)
    if read is not None:
        raise InputError(
            f"cannot write {output}: it is the input {read}; give the output another name"
        )
    names = {os.path.basename(file) for file in [os.path.realpath(output), *aliases]}
    for file in files:
        if file in aliases or not (file.lower().endswith(_LOADERS + sources) or _is_a_page(file)):
            continue
        for address in _addresses_ending_in(names, _bytes_of(file)):
            # Inside the site the name is enough, as a base path or a script may supply the rest.
            if aliases or _is_the_file(os.path.join(os.path.dirname(file), address), written):
                raise InputError(
                    f"cannot write {output}: {file} uses it; "
                    "give the output another name, or delete the file first"
                )


def _files(folder: str, follow_symlinks: bool) -> Iterator[str]:
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=follow_symlinks):
        real = os.path.realpath(parent)
        folders[:] = [] if real in seen else sorted(one for one in folders if not is_clutter(one))
        seen.add(real)
        yield from filter(os.path.isfile, (os.path.join(parent, name) for name in sorted(names)))


def _is_the_file(path: str, file: os.stat_result) -> bool:
    return os.path.isfile(path) and os.path.samestat(os.stat(path), file)


def _is_read(path: str) -> bool:
    name = os.path.basename(path)
    is_a_side_file = name in _SIDE_FILES or SITEMAP_NAME.search(name) is not None
    is_a_side_file |= (
        name.endswith(".xml") and b"<urlset" in _bytes_of(path)[: content.SNIFFED_BYTES]
    )
    return is_a_side_file or name.lower().endswith(WARC_SUFFIXES) or _is_a_page(path)


def _is_a_page(path: str) -> bool:
    name = os.path.basename(path)
    return content.named_as_page(name) or (content.may_be_mirrored(name) and holds_html(path))


def _is_our_output(text: bytes) -> bool:
    return _REPORT_MARK in text[: content.SNIFFED_BYTES] or is_our_audit(text)


def _bytes_of(path: str) -> bytes:
    try:
        return content.page_markup(path, _MOST_MEGABYTES)
    except content.Unreadable:
        return b""


def _addresses_ending_in(names: set[str], text: bytes) -> Iterator[str]:
    """
    >>> list(_addresses_ending_in({"a b.svg"}, b'url(../a%20b.svg) "data b.svg" <p>a b.svg'))
    ['../a b.svg']
    """
    if _is_our_output(text):
        return
    for name in names:
        raw = os.fsencode(name)
        for spelling in {raw, quote(raw).encode(), os.fsencode(html.escape(name))}:
            for found in re.finditer(re.escape(spelling) + rb"(?![\w-])", text):
                before = text[max(found.start() - _LONGEST_ADDRESS, 0) : found.start()]
                way = _START_OF_AN_ADDRESS.split(before)[-1]
                is_quoted = before.removesuffix(way).rstrip().endswith((b'"', b"'", b"`", b"("))
                is_in_a_tag = before.rfind(b"<") > before.rfind(b">")
                if (is_quoted or is_in_a_tag) and (not way or way.endswith(b"/")):
                    yield unquote(way) + name
