"""A host's redirect rules: what their sources match, and where they lead."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from linkgraph.site.sources.listing import decoded

_VARIABLE = re.compile(r":([A-Za-z_]\w*)[*+]?|\$(\d)")
REWRITE = 200
_LONGEST_MATCHED = 1000
_MOST_COMPILED = 10_000


class Rule(NamedTuple):
    file: str
    """From the site's root."""
    line: int
    """0 if it is not known."""
    syntax: str
    """That of its source, which is a key of `SYNTAXES`."""
    source: str
    destination: str
    status: int
    is_forced: bool
    """Whether it applies although there is a file."""


class Pattern(NamedTuple):
    regex: str
    """It is searched for in a decoded path."""
    names: tuple[str, ...]
    """Of its groups."""
    outline: str
    """How every match starts. `_VARIES` stands for the rest of a segment."""


class _Part(NamedTuple):
    regex: str
    name: str | None = None
    """None if it is no group."""
    outline: str = ""
    is_open: bool = False
    """Whether it may take any number of segments."""


_VARIES = "\0"


def _fixed(text: str) -> _Part:
    return _Part(re.escape(text), outline=text)


def _pattern(parts: list[_Part]) -> Pattern:
    outline = ""
    for part in parts:
        outline += part.outline
        if part.is_open:
            break
    regex = "".join(part.regex for part in parts)
    names = tuple(part.name for part in parts if part.name is not None)
    return Pattern(rf"\A{regex}\Z", names, outline.rstrip("/"))


def _parts(source: str, variable: str) -> list[_Part]:
    """Of a line of ``_redirects``."""
    parts = []
    for place, text in enumerate(re.split(f"({variable})", source)):
        if place % 2 == 0:
            parts.append(_fixed(decoded(text)))
        elif text.startswith(":"):
            parts.append(_Part("([^/]+)", text[1:], _VARIES))
        else:
            regex = "(.*)" if text == "*" else "(?:/(.*))?"
            parts.append(_Part(regex, "splat", text.replace("*", _VARIES), is_open=True))
    return parts


def _netlify(source: str) -> Pattern | None:
    """The last slash makes no difference."""
    if "*" in source[:-1]:
        return None
    return _pattern([*_parts(source.rstrip("/"), r"/?\*\Z|(?<=/):\w+"), _Part("/?")])


def _cloudflare(source: str) -> Pattern | None:
    return _pattern(_parts(source, r"\*|:[A-Za-z]\w*"))


_VERCEL_TOKEN = re.compile(
    r"(?P<prefix>[/.]?)(?=:\w|\()(?::(?P<name>\w+))?"
    r"(?:\((?P<regex>(?:[^()\\]|\\.|\(\?[^()]*\))+)\))?(?P<times>[*+?]?)"
    r"|(?P<slash>\{/\}\?)|\\(?P<escaped>.)|(?P<text>(?:%\w\w)+|[\w-]+|[^(){}*+?\\])|."
)


def _vercel(source: str) -> Pattern | None:
    """The syntax of path-to-regexp, in its strict form."""
    parts = []
    for token in _VERCEL_TOKEN.finditer(source):
        if token["escaped"] or token["text"]:
            parts.append(_fixed(token["escaped"] or decoded(token["text"])))
        elif token["slash"]:
            parts.append(_Part("/?", outline=_VARIES, is_open=True))
        elif token["name"] or token["regex"]:
            times, inside = token["times"], token["regex"] or "[^/]+?"
            if times in ("*", "+"):  # Whole segments, so no last slash.
                inside = token["regex"] or "[^/].*(?<!/)"
            is_optional = times in ("*", "?")
            regex = f"(?:{re.escape(token['prefix'])}({inside})){'?' * is_optional}"
            outline = _VARIES if is_optional else token["prefix"] + _VARIES
            is_open = bool(times or token["regex"])
            parts.append(_Part(regex, token["name"] or "", outline, is_open))
        else:
            return None
    return _pattern(parts)


def _prefix(source: str) -> Pattern | None:
    """That of Apache's ``Redirect``: whole segments, and then the rest of the path."""
    if source.endswith("/"):
        return _pattern([_fixed(source), _Part("(.*)", "", _VARIES, is_open=True)])
    return _pattern([_fixed(source), _Part("(/.*)?", "", f"/{_VARIES}", is_open=True)])


_FIXED_START = re.compile(r"\^((?:[\w/-]|\\\W)*)(?![?*{])")


def _regex(source: str) -> Pattern | None:
    has_alternatives = "|" in re.sub(r"(?<!\\)\([^()]*\)", "", source)
    start = None if has_alternatives else _FIXED_START.match(source)
    return Pattern(source, (), (re.sub(r"\\(.)", r"\1", start[1]) if start else "") + _VARIES)


SYNTAXES: dict[str, Callable[[str], Pattern | None]] = {
    "netlify": _netlify,
    "cloudflare": _cloudflare,
    "vercel": _vercel,
    "prefix": _prefix,
    "regex": _regex,
}
_REPEAT = re.compile(r"[*+]|\{\d")
_MOST_REPEATS, _MOST_CHOICES = 3, 24
_REPEATED_GROUP_OR_POSIX_CLASS = re.compile(r"\)[*+{]|\[\[")


@lru_cache(maxsize=_MOST_COMPILED)
def pattern_of(syntax: str, source: str) -> Pattern | None:
    """None if the source is not understood, or could take minutes to match.

    >>> pattern_of("regex", "^/(a+)+$"), pattern_of("vercel", "/a{b}")
    (None, None)
    """
    pattern = SYNTAXES[syntax](source) if len(source) <= _LONGEST_MATCHED else None
    if pattern is None:
        return None
    bare = re.sub(r"\\.", "_", pattern.regex)
    # A segment that ends at a slash can match in one way only.
    bare = re.sub(r"\[\^/\]\+\??\)+(?=(?:\(\?:)?/)", ")", bare)
    is_slow = len(_REPEAT.findall(bare)) > _MOST_REPEATS
    is_slow |= bare.count("?") + bare.count("|") > _MOST_CHOICES
    if is_slow or _REPEATED_GROUP_OR_POSIX_CLASS.search(bare):
        return None
    if syntax in ("vercel", "regex"):
        try:
            _compiled(pattern.regex)
        except (re.error, OverflowError):
            return None
    return pattern


@lru_cache(maxsize=_MOST_COMPILED)
def _compiled(regex: str) -> re.Pattern[str]:
    return re.compile(regex, re.DOTALL)


def fixed_start(rule: Rule) -> str:
    """What the paths that a rule takes start with, decoded. It is all of a plain source."""
    pattern = pattern_of(rule.syntax, rule.source)
    start = pattern.outline.partition(_VARIES)[0] if pattern else ""
    if rule.syntax == "prefix":
        return rule.source
    return f"{start.rstrip('/')}/" if rule.source.endswith("/") else start


def split_destination(rule: Rule) -> tuple[str, bool]:
    """Its text up to any variable or fragment, and whether a variable follows."""
    fixed, *variables = _VARIABLE.split(rule.destination.partition("#")[0])
    return fixed, bool(variables)


def takes_every_path(rule: Rule, base_path: str) -> bool:
    """Such a rule answers for every missing page, so following it would hide every broken link.

    >>> rule = Rule("_redirects", 1, "netlify", "/*", "/index.html", 200, False)
    >>> [takes_every_path(rule._replace(destination=to), "/") for to in ("/", "/en/:splat")]
    [True, False]
    """
    pattern = pattern_of(rule.syntax, rule.source)
    if pattern is None or _VARIABLE.search(rule.destination):
        return False
    start, varies, _ = pattern.outline.partition(_VARIES)
    if not varies or not base_path.startswith(start):
        return False
    return any(_compiled(pattern.regex).search(f"{base}\x01") for base in (base_path, "/"))


Shape: TypeAlias = tuple[int | None, ...]
"""For an outline's segments, how many characters of each are fixed; None if all are."""
_Entry: TypeAlias = tuple[int, Rule, Pattern]


class RedirectRules:
    """A site may have thousands, so each is filed under the fixed text of its source."""

    def __init__(self, rules: Iterable[Rule], base_path: str, *, is_lenient: bool) -> None:
        """`is_lenient` passes over a rule that takes every path, or that leads back to its own."""
        self._base_path = base_path
        self._is_lenient = is_lenient
        self._by_shape: dict[Shape, dict[tuple[str, ...], list[_Entry]]] = {}
        self._catch_alls: set[int] = set()
        for order, rule in enumerate(rules):
            if pattern := pattern_of(rule.syntax, rule.source):
                shape = _shape(pattern.outline)
                alike = self._by_shape.setdefault(shape, {})
                entry = order, rule, pattern
                alike.setdefault(_fixed_text(pattern.outline, shape), []).append(entry)
                if takes_every_path(rule, base_path):
                    self._catch_alls.add(order)

    def match(self, path: str, *, has_file: bool) -> tuple[str, Rule] | None:
        """The first rule for a path from the folder's root, after the address that it gives."""
        if not self._by_shape or len(path) > _LONGEST_MATCHED:
            return None
        # Behind a proxy, the rules may give their paths without the base path.
        for base in dict.fromkeys([self._base_path, self._base_path if has_file else "/"]):
            whole = base + path
            shapes = self._by_shape.items()
            candidates = [rules.get(_fixed_text(whole, shape), ()) for shape, rules in shapes]
            for order, rule, pattern in sorted(chain.from_iterable(candidates)):
                if (has_file and not rule.is_forced) or not path.startswith(_scope(rule)):
                    continue
                address = _destination(rule, pattern, whole)
                if address is None:
                    continue
                leads_back = decoded(address).rstrip("/") == whole.rstrip("/")
                if not (self._is_lenient and (leads_back or order in self._catch_alls)):
                    return None if order in self._catch_alls else (address, rule)
        return None


def _scope(rule: Rule) -> str:
    """Apache reads the ``.htaccess`` of a folder only for the paths in it."""
    return rule.file.rpartition(".htaccess")[0]


def _shape(outline: str) -> Shape:
    """
    >>> _shape("/\\0/old/post-\\0")
    (None, 0, None, 5)
    """
    shape = [one.index(_VARIES) if _VARIES in one else None for one in outline.split("/")]
    return tuple(shape[:-1] if shape[-1] == 0 else shape)


def _fixed_text(path: str, shape: Shape) -> tuple[str, ...]:
    return tuple(segment[:length] for segment, length in zip(path.split("/"), shape, strict=False))


def _destination(rule: Rule, pattern: Pattern, path: str) -> str | None:
    match = _compiled(pattern.regex).search(path)
    if match is None:
        return None
    values = dict(zip(pattern.names, match.groups(""), strict=False))
    values |= {str(number): value for number, value in enumerate([match[0], *match.groups("")])}

    def filled(variable: re.Match[str]) -> str:
        name = variable[1] or variable[2]
        return quote(values[name]) if name in values else variable[0]

    return _VARIABLE.sub(filled, rule.destination).partition("#")[0]
