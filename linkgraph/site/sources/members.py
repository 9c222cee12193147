"""The members of a .zip or a .tar, as far as they can be read."""

import bz2
import copy
import io
import lzma
import mmap
import os
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO, NamedTuple, cast

from linkgraph.site.sources.listing import text_name

_READ_STEP = 1 << 13
# zipfile reports a password as a RuntimeError, and an unknown method as a subclass of it.
DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)


class Member(NamedTuple):
    name: str
    offset: int
    size: int = 0
    open: Callable[[], IO[bytes] | None] | None = None
    """None for anything but a regular file."""
    symlink: str | None = None
    is_folder: bool = False


def read_in_steps(file: IO[bytes], most: int) -> bytes:
    """zipfile unpacks all the LZMA data that it reads at once, whatever size was declared."""
    parts = []
    while most > 0 and (part := file.read(min(most, _READ_STEP))):
        parts.append(part)
        most -= len(part)
    return b"".join(parts)


_MAX_TAR_HEADER_BYTES = 1 << 20
_TAR_HEADER_TYPES = (
    tarfile.GNUTYPE_LONGNAME,
    tarfile.GNUTYPE_LONGLINK,
    tarfile.XHDTYPE,
    tarfile.XGLTYPE,
    tarfile.SOLARIS_XHDTYPE,
)


class _BoundedTarInfo(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        """tarfile's hook for subclasses. It would read a long name of any size into memory."""
        if self.type in _TAR_HEADER_TYPES and self.size > _MAX_TAR_HEADER_BYTES:
            raise ValueError("a member's header is larger than the limit of 1 MB")
        return super()._proc_member(archive)  # type: ignore[misc,no-any-return]


def tar_members(path: str, stack: ExitStack) -> Iterator[Member]:
    archive = tarfile.open(path, encoding="utf-8", tarinfo=_BoundedTarInfo)  # noqa: SIM115
    stack.enter_context(archive)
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


_NAME_IS_UTF8 = 0x800
_SIZES_FOLLOW = 0x8
_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_SIZES = struct.Struct("<4sIII")
ZIP_MARK = b"PK\x03\x04"
_SIZES_MARK = b"PK\x07\x08"
_UNICODE_PATH = 0x7075
_MAX_SYMLINK_BYTES = 4096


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
            with _unpacking(archive.open, info) as link:
                target = link.read(_MAX_SYMLINK_BYTES).decode(errors="backslashreplace")
            yield Member(name, info.header_offset, symlink=target)
        else:
            yield Member(
                name, info.header_offset, info.file_size, partial(_unpacking, archive.open, info)
            )


def _unpacking(
    open_member: Callable[[zipfile.ZipInfo], IO[bytes]], info: zipfile.ZipInfo
) -> IO[bytes]:
    """zipfile puts no bound on what a read of bzip2 data unpacks to, where bz2 does."""
    if info.compress_type != zipfile.ZIP_BZIP2:
        return open_member(info)
    as_stored = copy.copy(info)
    as_stored.compress_type, as_stored.file_size = zipfile.ZIP_STORED, info.compress_size
    del as_stored.CRC  # It is that of the unpacked data, which bzip2 checks for itself.
    return bz2.BZ2File(open_member(as_stored))


def _unicode_path(info: zipfile.ZipInfo) -> str | None:
    """The name that WinZip and WinRAR keep in an extra field, beside one in an old code page."""
    extra = info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and not info.flag_bits & _NAME_IS_UTF8:
            # The checksum of the plain name shows that the member was not renamed since.
            checksum = zlib.crc32(info.orig_filename.encode("cp437"))
            if field[1:5] == checksum.to_bytes(4, "little"):
                return field[5:].decode(errors="backslashreplace")
    return None


def _zip_name(info: zipfile.ZipInfo) -> str:
    name = _unicode_path(info)
    if name:
        return name.replace("\\", "/")
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & _NAME_IS_UTF8:
        # macOS and Info-ZIP write UTF-8 names without setting the flag that says so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _members_without_directory(file: io.BufferedReader) -> Iterator[Member]:
    """A zip's directory is at its end, so a truncated one is read by each member's own header."""

    def opened(start: int, info: zipfile.ZipInfo) -> IO[bytes]:
        file.seek(start)
        return cast("IO[bytes]", zipfile.ZipExtFile(file, "r", info))

    size = os.fstat(file.fileno()).st_size
    while len(header := file.read(_HEADER.size)) == _HEADER.size:
        mark, flags, method, crc, packed, unpacked, name_size, extra = _HEADER.unpack(header)
        if mark != ZIP_MARK:
            return
        encoding = "utf-8" if flags & _NAME_IS_UTF8 else "cp437"
        info = zipfile.ZipInfo(file.read(name_size).decode(encoding))
        info.extra = file.read(extra)
        start = file.tell()
        end = start + packed
        if flags & _SIZES_FOLLOW:
            packed, end = _streamed_size(file, start)
            file.seek(start + packed)
            _, crc, _, unpacked = _SIZES.unpack(file.read(_SIZES.size))
        if end > size:
            return
        info.flag_bits, info.compress_type, info.CRC = flags, method, crc
        info.compress_size, info.file_size = packed, unpacked
        name = _zip_name(info)
        opener = partial(_unpacking, partial(opened, start), info)
        yield Member(name, start, unpacked, opener, is_folder=name.endswith("/"))
        file.seek(end)


def _streamed_size(file: io.BufferedReader, start: int) -> tuple[int, int]:
    """The packed size and the end of a member whose sizes follow it, in a record with a mark."""
    with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        at = start - 1
        last = len(data) - _SIZES.size
        while 0 <= (at := data.find(_SIZES_MARK, at + 1)) <= last:
            _, _, packed, _ = _SIZES.unpack_from(data, at)
            if packed == at - start:
                return packed, at + _SIZES.size
    raise EOFError
