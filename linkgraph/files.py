"""Users' files: reading one, writing one whole or not at all, and the limits on their sizes."""

import csv
import errno
import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal, TextIO, TypeAlias

from linkgraph.errors import InputError, LimitError
from linkgraph.messages import option
from linkgraph.text import guard_formula

StrPath: TypeAlias = str | os.PathLike[str]

MAX_CELLS = 100_000_000
MAX_UNPACKED_BYTES = 1 << 30
MARKDOWN_SUFFIXES = (".md", ".mdx", ".markdown")
TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
GZIP_MAGIC = b"\x1f\x8b"
# With the usual 8 KB, each long row of a matrix is pieced together from several reads.
_BUFFER_BYTES = 1 << 18
_TELLING_LINES = 5000
# The web's names of encodings, where Python knows them otherwise or means less by them.
_PYTHON_CODECS = {
    "big5": "cp950",
    "euc-kr": "cp949",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "windows-874": "cp874",
}

_DRAFTS: set[Path] = set()


def shown_path(path: StrPath) -> str:
    """How a message names a source."""
    return "standard input" if path == "-" else os.fspath(path)


def read_bytes(path: StrPath) -> bytes:
    """The content of a file, or of standard input for ``-``, unpacked if it is gzipped."""
    try:
        data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except OSError as error:
        reason = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise InputError(f"cannot read {shown_path(path)}: {reason}") from error
    return unpacked(data, shown_path(path))


def unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(GZIP_MAGIC):
        return data
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(
            f"{name}: damaged gzip data ({error}); copy or pack the file again"
        ) from error
    if len(data) > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{name} unpacks to more than the limit of 1 GB; "
            "unpack it yourself and give the plain file"
        )
    return data


def open_bytes(path: StrPath) -> BinaryIO:
    """`read_bytes` as a seekable stream, which leaves a plain file on disk."""
    if path != "-" and os.path.isfile(path) and os.access(path, os.R_OK):
        file = io.BufferedReader(io.FileIO(path), _BUFFER_BYTES)
        if not file.peek(2).startswith(GZIP_MAGIC):
            return file
        file.close()
    return io.BytesIO(read_bytes(path))


def encoding_of(stream: BinaryIO) -> str:
    """The library is shown the lines that are not ASCII, wherever in a long file they stand."""
    stream.seek(0)
    telling = b"".join(islice((line for line in stream if not line.isascii()), _TELLING_LINES))
    if not telling:  # That spares importing the library.
        return "utf-8"
    from turbohtml.detect import detect

    detected = (detect(telling).encoding or "utf-8").lower()
    return _PYTHON_CODECS.get(detected, detected)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as text, in the given encoding or the detected one. `name` is for messages."""
    encoding = encoding or encoding_of(io.BytesIO(data))
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: this is not {encoding} text; "
            f"save the file as UTF-8, or name its encoding, as in {option('encoding', 'cp1252')}"
        ) from error
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"{name}: cannot read the text as {encoding} ({error}); "
            f"give {option('encoding')} a name such as utf-8"
        ) from error


def read_text(path: StrPath, encoding: str | None = None) -> str:
    return decode(read_bytes(path), shown_path(path), encoding)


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


def discard_drafts() -> None:
    """For a process that ends while one of its threads is still writing."""
    for draft in list(_DRAFTS):
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_text(path: StrPath) -> Iterator[TextIO]:
    """`replacing`, for UTF-8 text."""
    with (
        replacing(path) as file,
        io.TextIOWrapper(file, "utf-8", errors="backslashreplace", newline="") as text,
    ):
        yield text


def write_csv(file: TextIO, rows: Iterable[Iterable[object]], *, quote_text: bool = False) -> None:
    """Write rows so that a spreadsheet shows every text cell as text."""
    quoting: Literal[0, 2] = csv.QUOTE_NONNUMERIC if quote_text else csv.QUOTE_MINIMAL
    csv.writer(file, lineterminator="\n", quoting=quoting).writerows(
        [guard_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def _plain(value: object) -> object:
    """An attribute that JSON has no type for: numpy's as numbers, any other as text."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return str(value)


def write_json(file: TextIO, record: Mapping[str, object]) -> None:
    """Write one JSON object, a key to a line; an iterator becomes an array, an item to a line."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=_plain).encode
    file.write("{")
    separator = ""
    for key, value in record.items():
        file.write(f"{separator}\n  {encode(key)}: ")
        separator = ","
        if isinstance(value, Iterator):
            _write_array(file, map(encode, value))
        else:
            file.write(encode(value))
    file.write("\n}\n")


def _write_array(file: TextIO, items: Iterator[str]) -> None:
    first = next(items, None)
    if first is None:
        file.write("[]")
        return
    file.write(f"[\n    {first}")
    for item in items:
        file.write(f",\n    {item}")
    file.write("\n  ]")


def check_cells(cells: int, max_cells: int, what: str) -> None:
    """Refuse a board, a grid or a dense result past the limit."""
    if cells > max_cells:
        raise LimitError(
            f"{what} has {cells:,} cells, past the limit of {max_cells:,}; "
            f"raise it with {option('max_cells')}"
        )
