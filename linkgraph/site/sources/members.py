"""The members of a .zip or a .tar, as far as they can be read."""

import io
import mmap
import os
import stat
import struct
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO, NamedTuple, cast

from linkgraph.site.sources.listing import text_name

_ZIP_NAME_IS_UTF8 = 0x800
_ZIP_SIZES_FOLLOW = 0x8
_ZIP_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_ZIP_MEMBER_MARK = b"PK\x03\x04"
_ZIP_SIZES_MARK = b"PK\x07\x08"
_MAX_SYMLINK_BYTES = 4096


class Member(NamedTuple):
    name: str
    offset: int
    size: int = 0
    open: Callable[[], IO[bytes] | None] | None = None
    """None for anything but a regular file."""
    symlink: str | None = None
    is_folder: bool = False


def zip_members(path: str, stack: ExitStack) -> Iterator[Member]:
    try:
        archive = stack.enter_context(zipfile.ZipFile(path))
    except zipfile.BadZipFile:
        yield from _members_without_directory(stack.enter_context(open(path, "rb")))  # noqa: SIM115
        raise
    for info in archive.infolist():
        name = _zip_name(info)
        if name.endswith("/"):
            yield Member(name, info.header_offset, is_folder=True)
        elif stat.S_ISLNK(info.external_attr >> 16):
            with archive.open(info) as link:
                target = link.read(_MAX_SYMLINK_BYTES).decode(errors="backslashreplace")
            yield Member(name, info.header_offset, symlink=target)
        else:
            yield Member(name, info.header_offset, info.file_size, partial(archive.open, info))


def _zip_name(info: zipfile.ZipInfo) -> str:
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & _ZIP_NAME_IS_UTF8:
        # macOS and Info-ZIP write UTF-8 names without setting the flag that says so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _members_without_directory(file: io.BufferedReader) -> Iterator[Member]:
    """A zip's directory is at its end, so a truncated one is read by each member's own header."""

    def opened(info: zipfile.ZipInfo, start: int) -> IO[bytes]:
        file.seek(start)
        return cast("IO[bytes]", zipfile.ZipExtFile(file, "r", info))

    size = os.fstat(file.fileno()).st_size
    while len(header := file.read(_ZIP_HEADER.size)) == _ZIP_HEADER.size:
        mark, flags, method, crc, packed, unpacked, name_size, extra = _ZIP_HEADER.unpack(header)
        if mark != _ZIP_MEMBER_MARK:
            return
        info = zipfile.ZipInfo(
            file.read(name_size).decode("utf-8" if flags & _ZIP_NAME_IS_UTF8 else "cp437")
        )
        start = file.seek(extra, os.SEEK_CUR)
        end = start + packed
        if flags & _ZIP_SIZES_FOLLOW:
            packed, end = _streamed_size(file, start)
            file.seek(start + packed + 4)
            crc, _, unpacked = struct.unpack("<III", file.read(12))
        if end > size:
            return
        info.flag_bits, info.compress_type, info.CRC = flags, method, crc
        info.compress_size, info.file_size = packed, unpacked
        name = _zip_name(info)
        yield Member(
            name, start, unpacked, partial(opened, info, start), is_folder=name.endswith("/")
        )
        file.seek(end)


def _streamed_size(file: io.BufferedReader, start: int) -> tuple[int, int]:
    """The packed size and the end of a member whose sizes follow it, in a record with a mark."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        at = start - 1
        while 0 <= (at := data.find(_ZIP_SIZES_MARK, at + 1)) <= len(data) - 16:
            if int.from_bytes(data[at + 8 : at + 12], "little") == at - start:
                return at - start, at + 16
    raise EOFError


def tar_members(path: str, stack: ExitStack) -> Iterator[Member]:
    archive = stack.enter_context(tarfile.open(path, encoding="utf-8"))  # noqa: SIM115
    regular: dict[str, Member] = {}
    for info in archive:
        member = Member(text_name(info.name), info.offset, is_folder=info.isdir())
        if info.isreg():
            opener = partial(archive.extractfile, info)
            member = regular[info.name] = member._replace(size=info.size, open=opener)
        elif info.islnk() and info.linkname in regular:
            member = regular[info.linkname]._replace(name=member.name)
        elif info.issym():
            member = member._replace(symlink=text_name(info.linkname))
        yield member
    # tarfile takes a file that stops between two members for one that ends there.
    archive.fileobj.seek(archive.offset)
    if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise EOFError
