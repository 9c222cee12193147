"""What Git ignores: builds, installed packages and generated files."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class GitIgnore:
    """The rules in a folder, and those above it in its repository unless they ignore all of it."""

    def __init__(self, folder: str) -> None:
        self.has_matched = False
        self._rules_in = cache(self._read_rules)
        root = Path(folder).resolve()
        self._top = next((one for one in (root, *root.parents) if (one / ".git").exists()), root)
        self._prefix = "".join(f"{part}/" for part in root.relative_to(self._top).parts)
        if self._prefix and self("index.md"):
            self._top, self._prefix = root, ""
            self._rules_in.cache_clear()

    def __call__(self, name: str) -> bool:
        """A folder's name ends in a slash."""
        path = self._prefix + name
        ends = [0, *(slash.end() for slash in re.finditer("/(?!$)", path))]
        for end in reversed(ends):
            rules = self._rules_in(path[:end])
            verdict = None if rules is None else rules.check_file(path[end:]).include
            if verdict is not None:
                self.has_matched |= verdict
                return verdict
        return False

    def _read_rules(self, folder: str) -> GitIgnoreSpec | None:
        lines = []
        for name in (".git/info/exclude", ".gitignore"):
            with suppress(OSError, ValueError):
                if (file := self._top / folder / name).is_file():
                    lines += file.read_text("utf-8-sig", "replace").splitlines()
        if not lines:
            return None

        from pathspec import GitIgnoreSpec

        patterns: list[Any] = []
        for line in lines:
            with suppress(ValueError, re.error):  # Git passes over a malformed line too.
                patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
        return GitIgnoreSpec(patterns, backend="simple")
