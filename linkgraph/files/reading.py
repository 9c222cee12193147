"""The bytes and the text of a file or of standard input, gzipped or not."""

import errno
import gzip
import io
import os
import sys
import zlib
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeAlias

from linkgraph.errors import InputError, LimitError

StrPath: TypeAlias = str | os.PathLike[str]

MAX_UNPACKED_BYTES = 1 << 30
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
    from turbohtml.detect import detect

    stream.seek(0)
    telling = b"".join(islice((line for line in stream if not line.isascii()), _TELLING_LINES))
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
            "save the file as UTF-8, or name its encoding, as in --encoding cp1252"
        ) from error
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"{name}: cannot read the text as {encoding} ({error}); "
            "give --encoding a name such as utf-8"
        ) from error


def read_text(path: StrPath, encoding: str | None = None) -> str:
    return decode(read_bytes(path), shown_path(path), encoding)
