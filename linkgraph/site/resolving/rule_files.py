"""Reading a host's files of settings and redirect rules."""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from linkgraph.messages import log
from linkgraph.site.resolving import hosts
from linkgraph.site.resolving.redirect_rules import REWRITE, Rule, pattern_of
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import without_credentials

_PERMANENT, _GONE = 301, 410

_COMMENT = re.compile(r"(?:^|\s)#")
_STATUS = re.compile(r"(\d{3})(!?)")
_CLOUDFLARE_STATUSES = (REWRITE, 301, 302, 303, 307, 308)
_CLOUDFLARE_VARIABLE = re.compile(r"\*|:[A-Za-z]")
CLOUDFLARE_STATIC, CLOUDFLARE_DYNAMIC = 2000, 100

_APACHE_WORD = re.compile(r"""(["'])((?:\\.|(?!\1).)*+)\1|(\S+)""")
_APACHE_LINE = re.compile(r"(?:.*\\\n)*+.*\n?")
_APACHE_CONDITION = re.compile(r"<(/?)(?:If|ElseIf|Else|Files|FilesMatch|Limit)\b", re.I)
# A rewrite that adds the suffix is not followed as such, but its effect is.
_APACHE_ADDS_SUFFIX = re.compile(r"(?i)Options\b.*(?<!-)MultiViews|RewriteRule\s.*[\d}]\.html")
_APACHE_REDIRECTS = ("redirect", "redirectmatch", "redirectpermanent", "redirecttemp")
_APACHE_STATUSES = {"permanent": _PERMANENT, "temp": 302, "seeother": 303, "gone": _GONE}


class RuleReader:
    """Gathers what the files of one site say."""

    def __init__(self, host: str) -> None:
        self.rules: list[Rule] = []
        self.settings: set[str] = set()
        self.unfollowed: list[str] = []
        """The place of each rule that is valid, but that is not followed."""
        self._host = host
        self._file = ""

    def read(self, file: str, text: str) -> None:
        self._file = file
        readers = {
            hosts.REDIRECTS: self._read_redirects,
            hosts.NETLIFY: self._read_netlify,
            hosts.VERCEL: self._read_vercel,
            hosts.HTACCESS: self._read_htaccess,
        }
        readers[file.rpartition("/")[2]](re.sub(r"\r\n?", "\n", text))

    def _add(
        self, line: int, syntax: str, source: Any, to: Any, status: Any, *, is_forced: bool
    ) -> None:
        is_plain = isinstance(source, str) and _is_address(to) and isinstance(status, int)
        if is_plain and (syntax == "regex" or source[:1] == "/") and pattern_of(syntax, source):
            to = without_credentials(to).partition("?")[0]
            self.rules.append(Rule(self._file, line, syntax, source, to, status, is_forced))
        else:
            self._skip(line)

    def _skip(self, line: int, why: str = "") -> None:
        self.unfollowed.append(f"{self._file} line {line}{why and f' ({why})'}")

    def _warn(self, lines: list[int], remedy: str) -> None:
        if lines:
            others = (
                f" (nor {'is' if len(lines) == 2 else 'are'} {len(lines) - 1:,} more)"
                if len(lines) > 1
                else ""
            )
            log.warning("%s, line %d: not a rule%s; %s", self._file, lines[0], others, remedy)

    def _read_redirects(self, text: str) -> None:
        faulty, static, dynamic = [], 0, 0
        for line, written in enumerate(text.split("\n"), 1):
            words = _COMMENT.split(written, maxsplit=1)[0].split()
            if not words:
                continue
            source, to, *rest = [*words, ""] if len(words) == 1 else words
            found = _STATUS.fullmatch(rest[0]) if rest else None
            status, is_forced = (int(found[1]), bool(found[2])) if found else (_PERMANENT, False)
            extras = rest[1:] if found else rest
            if _is_address(source) and any("=" in x and not _is_address(x) for x in [to, *extras]):
                self._skip(line)
            elif extras or not (_is_address(source) and _is_address(to)):
                faulty.append(line)
            elif self._host != "cloudflare":
                self._add(line, "netlify", source, to, status, is_forced=is_forced)
            elif is_forced or status not in _CLOUDFLARE_STATUSES:
                self._skip(line, f"Cloudflare has no status {rest[0]}")
            else:
                # After the first dynamic rule, it counts every rule as one.
                is_static = not (dynamic or _CLOUDFLARE_VARIABLE.search(source))
                static, dynamic = static + is_static, dynamic + (not is_static)
                if (static > CLOUDFLARE_STATIC) if is_static else (dynamic > CLOUDFLARE_DYNAMIC):
                    self._skip(line, "past Cloudflare's limit")
                else:
                    self._add(line, "cloudflare", source, to, status, is_forced=True)
        self._warn(faulty, "write /FROM /TO [STATUS]")

    def _read_netlify(self, text: str) -> None:
        try:
            entries = tomllib.loads(text).get("redirects", [])
        except (ValueError, RecursionError) as error:
            log.warning("%s: not TOML (%s); mend it", self._file, error)
            return
        for line, entry in _with_lines(text, entries, "from", r"(?m)^[ \t]*(?:\[\[ *)?redirects"):
            if entry.get("query") or entry.get("conditions"):
                self._skip(line)
            else:
                ends, status = (entry.get("from"), entry.get("to")), entry.get("status", _PERMANENT)
                self._add(line, "netlify", *ends, status, is_forced=entry.get("force") is True)

    def _read_vercel(self, text: str) -> None:
        try:
            settings = json.loads(text)
        except json.JSONDecodeError as error:
            log.warning("%s, line %d: not JSON (%s); mend it", self._file, error.lineno, error.msg)
            return
        except (ValueError, RecursionError):
            settings = None
        if not isinstance(settings, dict):
            log.warning("%s, line 1: not a JSON object of settings; mend it", self._file)
            return
        if settings.get("cleanUrls") is True:
            self.settings.add(hosts.CLEAN_URLS)
        if isinstance(slash := settings.get("trailingSlash"), bool):
            self.settings.add(hosts.ADDS_SLASH if slash else hosts.DROPS_SLASH)
        for line, _ in _with_lines(text, settings.get("routes", []), "src", '"routes"'):
            self._skip(line)
        # It tries redirects before files, and rewrites after them.
        for key, status in (("redirects", _PERMANENT), ("rewrites", REWRITE)):
            for line, entry in _with_lines(text, settings.get(key) or [], "source", f'"{key}"'):
                ends = entry.get("source"), entry.get("destination")
                if entry.get("has") or entry.get("missing"):
                    self._skip(line)
                else:
                    self._add(line, "vercel", *ends, status, is_forced=status != REWRITE)

    def _read_htaccess(self, text: str) -> None:
        faulty, conditions = [], 0
        for line, written in _apache_lines(text):
            directive, *words = _apache_words(written)
            directive = directive.lower()
            if condition := _APACHE_CONDITION.match(written):
                conditions += -1 if condition[1] else 1
            if _APACHE_ADDS_SUFFIX.match(written):
                self.settings.add(hosts.ADDS_SUFFIX)
            elif directive == "rewriterule" or (directive in _APACHE_REDIRECTS and conditions):
                self._skip(line)
            elif directive in _APACHE_REDIRECTS and not self._add_apache(line, directive, words):
                faulty.append(line)
        self._warn(faulty, "write Redirect [STATUS] /FROM /TO")

    def _add_apache(self, line: int, directive: str, words: list[str]) -> bool:
        """False if Apache would refuse it."""
        status = _PERMANENT
        if words and (words[0].lower() in _APACHE_STATUSES or _STATUS.fullmatch(words[0])):
            status, words = _APACHE_STATUSES.get(words[0].lower()) or int(words[0][:3]), words[1:]
        if status >= 400:
            words = [*words, "/"]
        if len(words) != 2:
            return False
        source, to = words
        if directive == "redirectmatch":  # Apache escapes the path that results.
            to = re.sub(r"\\(.)|(%)", lambda found: quote(found[1] or found[2]), to)
            self._add(line, "regex", source, to, status, is_forced=True)
        else:
            path, *suffix = re.split("([?#])", to.replace("$", "%24"), maxsplit=1)
            self._add(line, "prefix", source, path + "$1" * (not suffix), status, is_forced=True)
        return True


def _is_address(word: object) -> bool:
    return isinstance(word, str) and word.startswith(("/", *WEB_SCHEMES))


def _with_lines(
    text: str, entries: object, key: str, opening: str
) -> Iterator[tuple[int, dict[str, Any]]]:
    """The parsers of JSON and TOML give no lines, so each entry's `key` is looked for in turn."""
    start = re.search(opening, text)
    position = start.start() if start else 0
    line = text.count("\n", 0, position) + 1
    keys = re.compile(rf"""(?m)(?:^|[{{,])[ \t]*["']?{key}["']?\s*[:=]""").finditer(text, position)
    for entry in entries if isinstance(entries, list) else [entries]:
        fields = entry if isinstance(entry, dict) else {}
        if key in fields and (found := next(keys, None)):
            line += text.count("\n", position, found.start())
            position = found.start()
        yield line, fields


def _apache_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, and with a line that ends in a backslash joined to the next."""
    line = 1
    for written in _APACHE_LINE.findall(text):
        joined = written.replace("\\\n", "").strip()
        if joined and not joined.startswith("#"):
            yield line, joined
        line += written.count("\n")


def _apache_words(line: str) -> Iterator[str]:
    for mark, quoted, bare in _APACHE_WORD.findall(line):
        yield re.sub(rf"\\([\\{mark}])", r"\1", quoted or bare)
