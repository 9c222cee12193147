"""Writing a file whole or not at all."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from linkgraph.errors import InputError
from linkgraph.files.reading import StrPath

_DRAFTS: set[Path] = set()


def check_writable(path: StrPath) -> None:
    """Fail before the work is done, not after, where the output has no chance."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"cannot write {path}: it is a folder; give a file name")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {target.parent}; create it")
    if not os.access(target if target.exists() else target.parent, os.W_OK):
        raise InputError(f"cannot write {path}: permission denied; choose another place")


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".linkgraph-{os.getpid()}-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            # A device or a pipe must be written to, not replaced.
            with target.open("wb") as file:
                yield file
            return
        _DRAFTS.add(draft)
        try:
            with draft.open("xb") as file:
                yield file
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
            _DRAFTS.discard(draft)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def replacing_text(path: StrPath) -> Iterator[TextIO]:
    """`replacing`, for UTF-8 text."""
    with (
        replacing(path) as file,
        io.TextIOWrapper(file, "utf-8", errors="backslashreplace", newline="") as text,
    ):
        yield text


def discard_drafts() -> None:
    """For a process that ends while one of its threads is still writing."""
    for draft in list(_DRAFTS):
        draft.unlink(missing_ok=True)
