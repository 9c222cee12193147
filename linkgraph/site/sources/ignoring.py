"""What Git ignores: builds, installed packages and generated files."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from linkgraph.site.sources.listing import folders_above


class GitIgnore:
    """`text_of` reads a file by its path from the top, and `prefix` leads down to the pages."""

    def __init__(self, text_of: Callable[[str], str | None], prefix: str = "") -> None:
        self.has_matched = False
        self._text_of = text_of
        self._prefix = prefix
        self._rules_in = cache(self._read_rules)
        self._ignores_folder = cache(self._is_named)

    @classmethod
    def on_disk(cls, folder: str) -> "GitIgnore":
        """The rules in a folder, and those above it in its repository unless they ignore it all."""
        root = Path(folder).resolve()
        top = next((one for one in (root, *root.parents) if (one / ".git").exists()), root)
        prefix = "".join(f"{part}/" for part in root.relative_to(top).parts)
        of_the_repository = cls(partial(_text_in, top), prefix)
        if prefix and of_the_repository("index.md"):
            return cls(partial(_text_in, root))
        return of_the_repository

    def __call__(self, name: str) -> bool:
        """A folder's name ends in a slash."""
        path = self._prefix + name
        _, *folders = folders_above(path.removesuffix("/"))
        is_ignored = any(map(self._ignores_folder, folders)) or self._is_named(path)
        self.has_matched |= is_ignored
        return is_ignored

    def _is_named(self, path: str) -> bool:
        for folder in reversed(folders_above(path.removesuffix("/"))):
            for pattern, ignores in reversed(self._rules_in(folder)):
                # Its group is the slash after a folder, whose rule does not decide for its files.
                found = pattern.finditer(path.removeprefix(folder))
                if any(not one.lastgroup or one.end() == one.endpos for one in found):
                    return ignores
        return False

    def _read_rules(self, folder: str) -> list[tuple[re.Pattern[str], bool]]:
        texts = (self._text_of(folder + name) for name in (".git/info/exclude", ".gitignore"))
        lines = (line for text in texts for line in (text or "").splitlines())
        return [rule for line in lines for rule in _rule_in(line)]


def _text_in(folder: Path, name: str) -> str | None:
    with suppress(OSError, ValueError):
        if (file := folder / name).is_file():
            return file.read_text("utf-8-sig", "replace")
    return None


def _rule_in(line: str) -> Iterator[tuple[re.Pattern[str], bool]]:
    """Git passes over a malformed line too."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    with suppress(ValueError, re.error), warnings.catch_warnings(action="ignore"):
        # "a/**" is all that is in the folder, and not the folder itself.
        pattern = GitIgnoreSpecPattern(f"{line}/?*" if line.endswith("/**") else line)
        if pattern.regex is not None:
            yield pattern.regex, bool(pattern.include)
