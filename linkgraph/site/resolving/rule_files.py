"""Reading redirect rules from ``_redirects`` (Netlify, Cloudflare) and ``vercel.json``."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from linkgraph.notes import log
from linkgraph.site.resolving.redirect_rules import VARIABLE, RedirectRules
from linkgraph.site.resolving.side_files import side_text
from linkgraph.site.sources.collection import Collection
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import listed

_NETLIFY, _VERCEL = "_redirects", "vercel.json"
RULE_FILES = (_NETLIFY, _VERCEL)
_COMMENT = re.compile(r"(?:^|\s)#")
_STATUS = re.compile(r"(\d{3})(!?)")
_NETLIFY_PART = re.compile(r"/?\*\Z|(?<=/):\w+")
_VERCEL_PART = re.compile(r"/?(?::\w+)?\(\.\*\)|/:\w+[*+]|:\w+")
_VERCEL_SYNTAX = re.compile(r"[()?{}*+\\]")
_ANY_PATH = re.compile(r"/?(?:\*|(?::\w+)?\(\.\*\)|:\w+[*+]?)")
_MOST_PARTS_IN_A_SEGMENT = 2


def _is_catch_all(source: str, destination: str, base_path: str = "/") -> bool:
    """Such a rule answers for every missing page, so following it would hide every broken link.

    >>> _is_catch_all("/*", "/index.html"), _is_catch_all("/*", "/en/:splat")
    (True, False)
    """
    takes_all = _ANY_PATH.fullmatch(source.removeprefix(base_path)) is not None
    return takes_all and VARIABLE.search(destination) is None


def read_rules(collection: Collection, base_path: str) -> RedirectRules:
    rules = RedirectRules()
    skipped: list[str] = []
    text = side_text(collection, _NETLIFY)
    if text:
        skipped += _add_netlify(rules, text, base_path)
    text = side_text(collection, _VERCEL)
    if text:
        skipped += _add_vercel(rules, text, base_path)
    skipped += sorted(name for name in collection.listing.files if name.endswith(".htaccess"))
    if skipped:
        log.info(
            "redirect rules that were not followed, so that links which rely on them count as "
            "broken: %s",
            listed(skipped, 3),
        )
    return rules


def _add_netlify(rules: RedirectRules, text: str, base_path: str) -> Iterator[str]:
    """Gives the lines that are valid, but that are not followed."""
    faulty = []
    for number, line in enumerate(text.splitlines(), 1):
        words = _COMMENT.split(line, maxsplit=1)[0].split()
        if not words:
            continue
        source, destination, status, forced, extras = _netlify_line(words)
        is_conditional = any("=" in word for word in extras) or _is_query_condition(destination)
        has_destination = is_conditional or _is_address(destination)
        has_inner_splat = "*" in source[:-1]
        if not _is_address(source) or not has_destination:
            faulty.append(number)
        elif is_conditional or has_inner_splat or source.startswith(WEB_SCHEMES):
            yield f"{_NETLIFY} line {number}"
        elif extras:
            faulty.append(number)
        elif not _is_catch_all(source, destination, base_path):
            rules.add(source, _NETLIFY_PART, destination, status, forced=forced)
        elif status < 400:
            yield f"{_NETLIFY} line {number} (it takes every path)"
    if faulty:
        others = f" (nor are {len(faulty) - 1:,} more)" if len(faulty) > 1 else ""
        log.warning(
            "%s, line %d: not a rule%s; write /FROM /TO [STATUS]", _NETLIFY, faulty[0], others
        )


class _NetlifyLine(NamedTuple):
    source: str
    destination: str
    status: int
    is_forced: bool
    extras: list[str]
    """Conditions, or else words that do not belong."""


def _netlify_line(words: list[str]) -> _NetlifyLine:
    """
    >>> tuple(_netlify_line(["/a", "/b", "302!", "Country=nz"]))
    ('/a', '/b', 302, True, ['Country=nz'])
    """
    source = words[0]
    destination = words[1] if len(words) > 1 else ""
    rest = words[2:]
    status = _STATUS.fullmatch(rest[0]) if rest else None
    if status:
        return _NetlifyLine(source, destination, int(status[1]), status[2] == "!", rest[1:])
    return _NetlifyLine(source, destination, 301, False, rest)


def _is_address(word: object) -> bool:
    return isinstance(word, str) and word.startswith(("/", *WEB_SCHEMES))


def _is_query_condition(word: str) -> bool:
    return "=" in word and not _is_address(word)


def _add_vercel(rules: RedirectRules, text: str, base_path: str) -> Iterator[str]:
    """Gives the rules that are not followed."""
    try:
        settings = json.loads(text)
    except json.JSONDecodeError as error:
        log.warning("%s, line %d: not JSON (%s); mend it", _VERCEL, error.lineno, error.msg)
        return
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        log.warning("%s, line 1: not a JSON object of settings; mend it", _VERCEL)
        return
    if settings.get("routes"):
        yield f"{_VERCEL} routes"
    for key in ("redirects", "rewrites"):
        entries = settings.get(key) or []
        if not isinstance(entries, list):
            entries = [entries]
        for number, entry in enumerate(entries, 1):
            if _is_plain_vercel_rule(entry, base_path):
                # Vercel tries redirects before files, and rewrites after them.
                source, destination = entry["source"], entry["destination"]
                rules.add(source, _VERCEL_PART, destination, 301, forced=key == "redirects")
            else:
                yield f"{_VERCEL} {key} no. {number}"


def _is_plain_vercel_rule(entry: Any, base_path: str = "/") -> bool:
    """
    >>> _is_plain_vercel_rule({"source": "/old/:path*", "destination": "/new/:path*"})
    True
    >>> _is_plain_vercel_rule({"source": "/post/:id(\\\\d+)", "destination": "/news/:id"})
    False
    """
    if not isinstance(entry, dict) or entry.get("has") or entry.get("missing"):
        return False
    source, destination = entry.get("source"), entry.get("destination")
    if not (isinstance(source, str) and source.startswith("/") and _is_address(destination)):
        return False
    # Several open parts could take minutes to match.
    open_parts = source.count("*") + source.count("+")
    most_in_a_segment = max(segment.count(":") for segment in source.split("/"))
    is_simple = open_parts <= 1 and most_in_a_segment <= _MOST_PARTS_IN_A_SEGMENT
    is_understood = _VERCEL_SYNTAX.search(_VERCEL_PART.sub("", source)) is None
    return is_simple and is_understood and not _is_catch_all(source, str(destination), base_path)
