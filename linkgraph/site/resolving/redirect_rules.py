"""The redirect rules of a static host: ``_redirects`` (Netlify, Cloudflare) and ``vercel.json``."""

import json
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import quote

from linkgraph.site.resolving.side_files import side_text
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import decoded
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import listed

log = logging.getLogger(__name__)

RULE_FILES = _NETLIFY, _VERCEL = "_redirects", "vercel.json"
_STATUS = re.compile(r"(\d{3})(!?)")
_NETLIFY_PART = re.compile(r"/?\*\Z|(?<=/):\w+")
_VERCEL_PART = re.compile(r"/?(?::\w+)?\(\.\*\)|/:\w+[*+]|:\w+")
_VERCEL_SYNTAX = re.compile(r"[()?{}*+\\]")
_ANY_PATH = re.compile(r"/?(?:\*|(?::\w+)?\(\.\*\)|:\w+[*+]?)")
_VARIABLE = re.compile(r":([A-Za-z_]\w*)\*?|\$(\d)")
_MOST_PARTS_IN_A_SEGMENT = 2
_LONGEST_PATH = 1000


class Rule(NamedTuple):
    order: int
    pattern: re.Pattern[str] | None
    """None if the source is a plain path."""
    variables: list[str]
    destination: str
    status: int
    is_forced: bool
    """Whether it applies although there is a file."""


@dataclass
class Rules:
    _plain: dict[str, list[Rule]] = field(default_factory=dict)
    _patterns: list[Rule] = field(default_factory=list)
    _count: int = 0

    @property
    def is_empty(self) -> bool:
        return not self._count

    def add(
        self, source: str, parts: re.Pattern[str], to: str, status: int, *, forced: bool
    ) -> None:
        self._count += 1
        source = decoded(source)
        if not parts.search(source):
            rule = Rule(self._count, None, [], to, status, forced)
            self._plain.setdefault(source.rstrip("/"), []).append(rule)
            return
        pattern, variables = _compiled(source.rstrip("/"), parts)
        self._patterns.append(Rule(self._count, pattern, variables, to, status, forced))

    def match(self, base_path: str, path: str, *, has_file: bool) -> tuple[str, int] | None:
        """The address and the status of the first rule for a path from the folder's root."""
        if self.is_empty or len(path) > _LONGEST_PATH:
            return None
        for whole in dict.fromkeys([base_path + path, f"/{path}"]):
            rules = [*self._plain.get(whole.rstrip("/"), ()), *self._patterns]
            for rule in sorted(rule for rule in rules if rule.is_forced or not has_file):
                address = _destination(rule, whole)
                # A rule that only adds or drops a slash leads to the same file.
                if address is not None and decoded(address).rstrip("/") != whole.rstrip("/"):
                    return address, rule.status
        return None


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
    if rule.pattern is None:
        return rule.destination.partition("#")[0]
    if (match := rule.pattern.fullmatch(path)) is None:
        return None
    values = dict(zip(rule.variables, match.groups(""), strict=True))
    values |= {str(number): value for number, value in enumerate(match.groups(""), 1)}

    def filled(variable: re.Match[str]) -> str:
        name = variable[1] or variable[2]
        return quote(values[name]) if name in values else variable[0]

    return _VARIABLE.sub(filled, rule.destination).partition("#")[0]


def is_catch_all(source: str, destination: str, base_path: str = "/") -> bool:
    """Such a rule answers for every missing page, so following it would hide every broken link.

    >>> is_catch_all("/*", "/index.html"), is_catch_all("/*", "/en/:splat")
    (True, False)
    """
    takes_all = _ANY_PATH.fullmatch(source.removeprefix(base_path)) is not None
    return takes_all and _VARIABLE.search(destination) is None


def read_rules(collection: Collection, base_path: str) -> Rules:
    rules = Rules()
    skipped: list[str] = []
    if text := side_text(collection, _NETLIFY):
        skipped += _add_netlify(rules, text, base_path)
    if text := side_text(collection, _VERCEL):
        skipped += _add_vercel(rules, text, base_path)
    skipped += sorted(name for name in collection.listing.files if name.endswith(".htaccess"))
    if skipped:
        log.info(
            "redirect rules that were not followed, so that links which rely on them count as "
            "broken: %s",
            listed(skipped, 3),
        )
    return rules


def _add_netlify(rules: Rules, text: str, base_path: str) -> Iterator[str]:
    """Gives the lines that are valid, but that are not followed."""
    faulty = []
    for number, line in enumerate(text.splitlines(), 1):
        words: list[str] = re.split(r"(?:^|\s)#", line, maxsplit=1)[0].split()
        if not words:
            continue
        source, destination, *rest = [*words, ""]
        status = _STATUS.fullmatch(rest[0]) if rest else None
        conditions = [word for word in rest[1:] if word] if status else rest[:-1]
        is_conditional = any("=" in word for word in conditions) or _is_query_condition(destination)
        if not _is_address(source) or not (is_conditional or _is_address(destination)):
            faulty.append(number)
        elif is_conditional or source.startswith(WEB_SCHEMES) or "*" in source[:-1]:
            yield f"{_NETLIFY} line {number}"
        elif conditions:
            faulty.append(number)
        elif not is_catch_all(source, destination, base_path):
            code, forced = (int(status[1]), bool(status[2])) if status else (301, False)
            rules.add(source, _NETLIFY_PART, destination, code, forced=forced)
        elif not status or int(status[1]) < 400:
            yield f"{_NETLIFY} line {number} (it takes every path)"
    if faulty:
        others = f" (nor are {len(faulty) - 1:,} more)" if faulty[1:] else ""
        log.warning(
            "%s, line %d: not a rule%s; write /FROM /TO [STATUS]", _NETLIFY, faulty[0], others
        )


def _is_address(word: object) -> bool:
    return isinstance(word, str) and word.startswith(("/", *WEB_SCHEMES))


def _is_query_condition(word: str) -> bool:
    return "=" in word and not _is_address(word)


def _add_vercel(rules: Rules, text: str, base_path: str) -> Iterator[str]:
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
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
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
    is_simple = sum(map(source.count, "*+")) <= 1 and all(
        segment.count(":") <= _MOST_PARTS_IN_A_SEGMENT for segment in source.split("/")
    )
    is_understood = _VERCEL_SYNTAX.search(_VERCEL_PART.sub("", source)) is None
    return is_simple and is_understood and not is_catch_all(source, str(destination), base_path)
