"""What Git ignores: builds, installed packages and generated files."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from linkgraph.site.sources.listing import folders_above


class GitIgnore:
    """The rules in a folder, and those above it in its repository unless they ignore all of it."""

    def __init__(self, folder: str) -> None:
        self.has_matched = False
        self._rules_in = cache(self._read_rules)
        self._ignores_folder = cache(self._is_ignored)
        root = Path(folder).resolve()
        self._top = next((one for one in (root, *root.parents) if (one / ".git").exists()), root)
        self._prefix = "".join(f"{part}/" for part in root.relative_to(self._top).parts)
        if self._prefix and self("index.md"):
            self._top, self._prefix = root, ""
            self._rules_in.cache_clear()
            self._ignores_folder.cache_clear()

    def __call__(self, name: str) -> bool:
        """A folder's name ends in a slash."""
        is_ignored = self._is_ignored(self._prefix + name)
        self.has_matched |= is_ignored
        return is_ignored

    def _is_ignored(self, path: str) -> bool:
        folders = folders_above(path.removesuffix("/"))
        if folders[-1] and self._ignores_folder(folders[-1]):
            return True
        for folder in reversed(folders):
            for pattern, ignores in reversed(self._rules_in(folder)):
                # Its group is the slash after a folder, whose rule does not decide for its files.
                found = pattern.finditer(path.removeprefix(folder))
                if any(not one.lastgroup or one.end() == one.endpos for one in found):
                    return ignores
        return False

    def _read_rules(self, folder: str) -> list[tuple[re.Pattern[str], bool]]:
        lines = []
        for name in (".git/info/exclude", ".gitignore"):
            with suppress(OSError, ValueError):
                if (file := self._top / folder / name).is_file():
                    lines += file.read_text("utf-8-sig", "replace").splitlines()
        return [rule for line in lines for rule in _rule_in(line)]


def _rule_in(line: str) -> Iterator[tuple[re.Pattern[str], bool]]:
    """Git passes over a malformed line too."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    with suppress(ValueError, re.error), warnings.catch_warnings(action="ignore"):
        # "a/**" is all that is in the folder, and not the folder itself.
        pattern = GitIgnoreSpecPattern(f"{line}/?*" if line.endswith("/**") else line)
        if pattern.regex is not None:
            yield pattern.regex, bool(pattern.include)
