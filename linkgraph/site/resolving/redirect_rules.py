"""The redirect rules of a static host, and where they send a path."""

import re
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeAlias
from urllib.parse import quote

from linkgraph.site.sources.listing import decoded
from linkgraph.text import without_credentials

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
