"""WARC files as a source."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from linkgraph.errors import InputError
from linkgraph.files import TAR_SUFFIXES
from linkgraph.site.sources.documents import Revisit, Task
from linkgraph.site.sources.listing import is_clutter, warn_of_skipped_folder

if TYPE_CHECKING:
    from linkgraph.site.sources.warc_records import Slice

_FILE_SUFFIXES = (".warc", ".warc.gz")
_PACKAGE_SUFFIXES = (".wacz", ".zip", *TAR_SUFFIXES)
WARC_SUFFIXES = (*_FILE_SUFFIXES, ".wacz")
_RUNS_PER_WORKER = 3
_FEW_BYTES = 1 << 20
_FILES_PER_WORKER = 8


class WebArchive:
    def __init__(self, paths: list[str]) -> None:
        self.shared_paths = [file for path in paths for file in _warcs(path)]
        if find_spec("fastwarc") is None:
            raise InputError("reading WARC files needs the extra: install linkgraph[warc]")
        for path in self.shared_paths:
            if not os.path.isfile(path) or not os.access(path, os.R_OK):
                raise InputError(f"cannot read {path}; give a regular file that you may read")
        self._shown = {os.path.realpath(path): path for path in self.shared_paths}
        self._packaged = {path: _packaged(path, shown) for path, shown in self._shown.items()}
        self._slices: list[Slice] = []
        self.size = sum(
            sum(members.values()) or os.path.getsize(path)
            for path, members in self._packaged.items()
        )
        self.is_small = self.size < _FEW_BYTES

    def tasks(self, workers: int) -> Iterator[Task]:
        # Sorted, since the later record wins between two captures of the same second.
        for path in sorted(self._shown):
            for piece in self._slices_of(path, workers):
                self._slices.append(piece)
                yield piece

    def _slices_of(self, path: str, workers: int) -> Iterator[Slice]:
        from linkgraph.site.sources.warc_records import Slice, slices

        shown = self._shown[path]
        are_files_many = len(self._shown) >= _FILES_PER_WORKER * workers
        members = self._packaged[path]
        if members:
            for run in _runs(members, _RUNS_PER_WORKER * workers):
                yield Slice(path, shown, 0, sum(run.values()), frozenset(run))
        elif are_files_many:  # Cutting them would cost more than it evens out.
            yield Slice(path, shown, 0, os.path.getsize(path))
        else:
            yield from slices(path, shown)

    def revisiting_task(self, number: int, revisits: list[Revisit]) -> Task:
        """One of `tasks` again, for the documents in it that these revisits refer to."""
        by_original: dict[str, list[Revisit]] = {}
        for revisit in revisits:
            by_original.setdefault(revisit.original, []).append(revisit)
        return self._slices[number]._replace(revisits=by_original)

    def rejoining_task(self, number: int, first_segments: list[str]) -> Task:
        """For pages in segments. The first of them starts in that one of `tasks`."""
        from linkgraph.site.sources.warc_segments import Rejoining

        return Rejoining(self._slices[number:] + self._slices[:number], first_segments)


def _packaged(path: str, shown: str) -> dict[str, int]:
    """The WARC files in a WACZ, a zip or a tar, in its order and with their sizes."""
    if not shown.lower().endswith(_PACKAGE_SUFFIXES):
        return {}
    from linkgraph.site.sources.archive import members_of
    from linkgraph.site.sources.members import DAMAGE

    warcs = {}
    try:
        with ExitStack() as stack:
            for member in members_of(path, stack):
                is_warc = member.name.lower().endswith(_FILE_SUFFIXES)
                if is_warc and member.open and not any(map(is_clutter, member.name.split("/"))):
                    warcs[member.name] = member.size
    except DAMAGE as error:
        if not warcs:
            raise InputError(f"{shown} is not a readable archive; copy or pack it again") from error
    if not warcs:
        raise InputError(f"{shown} holds no WARC files; their names end in .warc or .warc.gz")
    return warcs


def _runs(members: dict[str, int], count: int) -> Iterator[dict[str, int]]:
    """Neighbours go together, since a packed tar is read from its start to reach any of them."""
    sized, length = list(members.items()), len(members) // count + 1
    return (dict(sized[start : start + length]) for start in range(0, len(sized), length))


def _warcs(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = [file for file in _files_below(path) if file.lower().endswith(WARC_SUFFIXES)]
    if not found:
        raise InputError(f"{path} holds no WARC files; their names end in .warc, .warc.gz or .wacz")
    return found


def _files_below(root: str) -> Iterator[str]:
    """Before Python 3.12, `os.walk` recurses, and fails a thousand folders down."""
    folders = [root]
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    else:
                        yield str(Path(entry.path))
        except OSError as error:
            warn_of_skipped_folder(folder, error)
