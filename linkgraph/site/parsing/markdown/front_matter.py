"""The settings at the top of a Markdown file, and the routes that generators give its page."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from typing import Any

import yaml

YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
"""It makes nothing but text, lists and mappings, whatever a tag asks for."""

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_STARTS_WITH_A_KEY = re.compile(r"(?:\s*#.*\n)*+\s*+[\w\"'][\w\"' -]*+[:=]|\s*\Z")
_NUMBER = re.compile(r"(?<![^/])\d+ ?[-_.]+ ?(?=\D)")
_DATE = re.compile(r"(?<![^/])(\d{4})-(\d\d)-(\d\d)-")
_COLLECTION = re.compile(r"(?<![^/])_(?:posts/|pages/)?")
_NUMBER_OR_COLLECTION = re.compile(r"(?:^|/)[\d_]")
_INDEXES = ("index", "_index", "readme")


def split_front_matter(text: str) -> tuple[dict[str, Any], str, str | None]:
    """The settings, the text with blank lines in their place, and what is wrong with them."""
    block = _BLOCK.match(text)
    if block is None or not _STARTS_WITH_A_KEY.match(block[2]):
        return {}, text, None
    rest = "\n" * block[0].count("\n") + text[block.end() :]
    try:
        settings = (
            yaml.load(block[2], YAML_LOADER) if block[1] == "---" else tomllib.loads(block[2])
        )
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = text.count("\n", 0, block.start(2)) + (mark.line + 1 if mark else 0)
        why = getattr(error, "problem", None) or str(error).partition("\n")[0]
        return {}, rest, f"line {line}: skipped its front matter ({why}); check the quotes there"
    return settings if isinstance(settings, dict) else {}, rest, None


def texts_in(settings: dict[str, Any], *keys: str) -> Iterator[str]:
    for value in map(settings.get, keys):
        values = value if isinstance(value, list) else [value]
        yield from (one for one in values if isinstance(one, str) and one)


def route_of(path: str) -> str:
    """What the spellings of an address have in common.

    >>> [route_of(path) for path in ("a/b.html", "a/b/", "a/b/index.html", "index.html")]
    ['a/b', 'a/b', 'a/b', '']
    """
    path = path.rstrip("/").removesuffix(".html").removesuffix(".htm")
    return "" if path == "index" else path.removesuffix("/index")


def plain_route(name: str) -> str:
    """That of a file's path alone, which is all that MkDocs goes by.

    >>> plain_route("01-a/B.md"), plain_route("a/README.md")
    ('01-a/B', 'a')
    """
    path = name.rpartition(".")[0]
    folder, _, stem = path.rpartition("/")
    return folder if stem.lower() in _INDEXES else path


def routes_of(name: str, settings: dict[str, Any]) -> list[str]:
    """The addresses that a generator may give a file. Those from the site's root have a slash.

    >>> routes_of("01-a/B.md", {"id": "c"})
    ['01-a/c', 'a/c', '01-a/B', 'a/B', '01-a/b', 'a/b']
    """
    path = name.rpartition(".")[0]
    folder, _, stem = path.rpartition("/")
    above, _, last = folder.rpartition("/")
    is_index = stem.lower() in _INDEXES

    def declared(*keys: str) -> Iterator[str]:
        for value in texts_in(settings, *keys):
            yield from (posixpath.join(one, value) for one in (folder, above)[: 1 + is_index])
            yield posixpath.join("/", value)

    by_id = [posixpath.join(folder, value) for value in texts_in(settings, "id")]
    own = [folder, path] if is_index else [path, folder] if stem == last else [path]
    paths = [*declared("permalink", "url", "slug"), *by_id, *own]
    paths += declared("aliases", "redirect_from")
    routes = [route_of(one) or "/" * one.startswith("/") for p in paths for one in spellings_of(p)]
    routes += [one for one in declared("slug") if one.endswith("index")]  # It may stay as it is.
    return list(dict.fromkeys(routes))


def spellings_of(path: str) -> Iterator[str]:
    """Generators drop the numbers that order files, make folders of a date, and lower the case."""
    for cased in dict.fromkeys([path, path.lower().replace(" ", "-")]):
        yield cased
        if _NUMBER_OR_COLLECTION.search(cased):
            yield _COLLECTION.sub("", _NUMBER.sub("", cased))
            yield _COLLECTION.sub("", _DATE.sub(r"\1/\2/\3/", cased))
