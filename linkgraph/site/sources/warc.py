"""WARC files as a source."""

import os
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from linkgraph.errors import InputError
from linkgraph.site.sources.documents import Task

WARC_SUFFIXES = (".warc", ".warc.gz")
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
        self.size = sum(map(os.path.getsize, self._shown))
        self.is_small = self.size < _FEW_BYTES

    def tasks(self, workers: int) -> Iterator[Task]:
        from linkgraph.site.sources.warc_records import slices

        whole = len(self._shown) >= _FILES_PER_WORKER * workers
        # Sorted, since the later record wins between two captures of the same second.
        for path, shown in sorted(self._shown.items()):
            yield from slices(path, shown, whole=whole)


def _warcs(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = [
        str(file) for file in Path(path).rglob("*") if file.name.lower().endswith(WARC_SUFFIXES)
    ]
    if not found:
        raise InputError(f"{path} holds no WARC files; their names end in .warc or .warc.gz")
    return found
