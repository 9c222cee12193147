"""A static host's redirect rules, from ``_redirects`` or ``vercel.json``, and where they lead."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias
from urllib.parse import quote

from linkgraph.messages import log
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import decoded
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import listed, without_credentials

VARIABLE = re.compile(r":([A-Za-z_]\w*)\*?|\$(\d)")
_LONGEST_MATCHED = 1000
_MOST_COMPILED = 10_000


class Rule(NamedTuple):
    order: int
    source: str
    parts: re.Pattern[str]
    """Finds the variable parts of the source."""
    destination: str
    status: int
    is_forced: bool
    """Whether it applies although there is a file."""


Shape: TypeAlias = tuple[int | None, ...]
"""For a source's first segments, how many characters of each are fixed; None if all are."""


class RedirectRules:
    """A site may have thousands, so each is filed under the fixed text of its source."""

    def __init__(self) -> None:
        self._by_shape: dict[Shape, dict[tuple[str, ...], list[Rule]]] = {}
        self._count = 0

    @property
    def is_empty(self) -> bool:
        return not self._count

    def add(
        self, source: str, parts: re.Pattern[str], to: str, status: int, *, forced: bool
    ) -> None:
        self._count += 1
        source = decoded(source).rstrip("/")
        shape = _shape(source, parts)
        alike = self._by_shape.setdefault(shape, {}).setdefault(_fixed_text(source, shape), [])
        alike.append(Rule(self._count, source, parts, without_credentials(to), status, forced))

    def match(self, base_path: str, path: str, *, has_file: bool) -> tuple[str, int] | None:
        """The address and the status of the first rule for a path from the folder's root."""
        if self.is_empty or len(path) > _LONGEST_MATCHED:
            return None
        for whole in dict.fromkeys([base_path + path, f"/{path}"]):
            shapes = self._by_shape.items()
            candidates = [rules.get(_fixed_text(whole, shape), ()) for shape, rules in shapes]
            for rule in sorted(chain.from_iterable(candidates)):
                address = _destination(rule, whole) if rule.is_forced or not has_file else None
                # A rule that only adds or drops a slash leads to the same file.
                if address is not None and decoded(address).rstrip("/") != whole.rstrip("/"):
                    return address, rule.status
        return None


def _shape(source: str, parts: re.Pattern[str]) -> Shape:
    """
    >>> _shape("/:lang/old/post-*/all", re.compile(r":\\w+|\\*"))
    (None, 0, None, 5)
    """
    shape: list[int | None] = []
    for segment in source.split("/"):
        part = parts.search(f"/{segment}")
        shape.append(None if part is None else max(part.start() - 1, 0))
        if part is not None and ("*" in segment or "+" in segment):
            break  # It takes any number of segments.
    return tuple(shape[:-1] if shape[-1] == 0 else shape)


def _fixed_text(path: str, shape: Shape) -> tuple[str, ...]:
    return tuple(segment[:length] for segment, length in zip(path.split("/"), shape, strict=False))


@lru_cache(maxsize=_MOST_COMPILED)
def _compiled(source: str, parts: re.Pattern[str]) -> tuple[re.Pattern[str], list[str]]:
    pattern, variables, copied = "", [], 0
    for part in parts.finditer(source):
        pattern += re.escape(source[copied : part.start()])
        copied = part.end()
        name = re.search(r":(\w+)", part[0])
        variables.append(name[1] if name else "splat")
        if part[0].endswith("+"):
            pattern += "/(.+)"
        elif "*" not in part[0]:
            pattern += "([^/]+)"
        else:
            pattern += "(?:/(.*))?" if part[0].startswith("/") else "(.*)"
    return re.compile(pattern + re.escape(source[copied:]) + "/?", re.DOTALL), variables


def _destination(rule: Rule, path: str) -> str | None:
    if not rule.parts.search(rule.source):
        return rule.destination.partition("#")[0] if rule.source == path.rstrip("/") else None
    pattern, variables = _compiled(rule.source, rule.parts)
    match = pattern.fullmatch(path)
    if match is None:
        return None
    values = dict(zip(variables, match.groups(""), strict=True))
    values |= {str(number): value for number, value in enumerate(match.groups(""), 1)}

    def filled(variable: re.Match[str]) -> str:
        name = variable[1] or variable[2]
        return quote(values[name]) if name in values else variable[0]

    return VARIABLE.sub(filled, rule.destination).partition("#")[0]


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
    text = collection.side_text(_NETLIFY)
    if text:
        skipped += _add_netlify(rules, text, base_path)
    text = collection.side_text(_VERCEL)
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
