"""A .zip or .tar archive of a folder of pages, read without unpacking it to disk."""

import posixpath
from collections.abc import Iterator
from contextlib import ExitStack

from linkgraph.errors import InputError
from linkgraph.messages import log, option
from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import LONGEST_PATH, MAX_SYMLINK_HOPS, Listing, is_clutter
from linkgraph.site.sources.members import (
    DAMAGE,
    ZIP_MARK,
    Member,
    read_in_steps,
    tar_members,
    zip_members,
)
from linkgraph.text import counted, listed


def members_of(path: str, stack: ExitStack) -> Iterator[Member]:
    """Of a zip or a tar, whatever its name."""
    with open(path, "rb") as file:
        is_zip = file.read(len(ZIP_MARK)) == ZIP_MARK
    return zip_members(path, stack) if is_zip else tar_members(path, stack)


class Archive(Collection):
    def __init__(self, path: str, options: CrawlOptions, stack: ExitStack, *, is_zip: bool) -> None:
        self.listing = Listing()
        self.path = path
        self._options = options
        members: list[Member] = []
        try:
            members.extend((zip_members if is_zip else tar_members)(path, stack))
        except DAMAGE as error:
            if not members:
                raise InputError(
                    f"{path} is not a readable archive ({_reason(error)}); copy or pack it again"
                ) from error
            log.warning("%s is truncated or damaged (%s); kept what was read", path, _reason(error))

        self.name, self._members = _by_name(members)
        files: dict[str, Member] = {}
        for name, member in self._members.items():
            real = name if member.symlink is None else self._real_name(name)
            if real is None:
                self.listing.leaving_links.add(name)
            elif real in self._members and not self._members[real].is_folder:
                files[name] = self._members[real]
            elif member.symlink is not None and content.named_as_page(name):
                files[name] = member
            elif member.symlink is not None:
                self.listing.folder_links[f"{name}/"] = f"{real}/".lstrip("/")
        self._files = files
        self.listing.files.update(files)
        self.listing.warn_of_leaving_links(
            f"unpack the archive and use {option('follow_symlinks', True)}"
        )
        # In the order of the archive, as going back in a compressed tar means starting over.
        in_order = sorted(files.items(), key=lambda item: item[1].offset)
        self.listing.pages = sorted(name for name, one in in_order if self._is_page(name, one))

    def bodies(self) -> Iterator[tuple[str, bytes | content.Unreadable]]:
        previous = None
        for name in sorted(self.listing.pages, key=lambda name: self._files[name].offset):
            member = self._files[name]
            if member is not previous:  # A symlink shares its target's.
                body = self._body(member)
            previous = member
            yield name, body

    def read(self, name: str, most: int) -> bytes:
        body = self._read(self._files[name], most)
        if isinstance(body, content.Unreadable):
            raise body
        return body

    def _body(self, member: Member) -> bytes | content.Unreadable:
        if member.size > content.byte_limit(self._options.max_page_size):
            return content.too_large(self._options.max_page_size)
        return self._read(member, member.size)

    def _read(self, member: Member, most: int) -> bytes | content.Unreadable:
        try:
            file = None if member.open is None else member.open()
            if file is None:
                return content.Unreadable("not a regular file")
            with file:
                return read_in_steps(file, min(most, member.size))
        except DAMAGE as error:
            return content.Unreadable(_reason(error))

    def _is_page(self, name: str, member: Member) -> bool:
        if not self._options.selects(name):
            return False
        if content.named_as_page(name):
            return True
        if not content.may_be_mirrored(name):
            return False
        head = self._read(member, content.SNIFFED_BYTES)
        return isinstance(head, bytes) and content.starts_as_html(head)

    def _real_name(self, name: str) -> str | None:
        """A name with its symlinks resolved, or None if they lead out of the archive."""
        real: list[str] = []
        parts, hops = name.split("/")[::-1], 0
        while parts:
            part = parts.pop()
            if part == "..":
                if not real:
                    return None
                real.pop()
            elif part not in ("", "."):
                member = self._members.get("/".join([*real, part]))
                if member is None or member.symlink is None or hops == MAX_SYMLINK_HOPS:
                    real.append(part)
                elif member.symlink.startswith("/"):
                    return None
                else:
                    parts += member.symlink.split("/")[::-1]
                    hops += 1
        return "/".join(real)


def _reason(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(":") or "unexpected end of data"


def _is_kept(name: str) -> bool:
    """
    >>> _is_kept("site/a.html"), _is_kept("../a.html"), _is_kept("site/.git/HEAD")
    (True, False, False)
    """
    parts = name.split("/")
    return len(name) <= LONGEST_PATH and ".." not in parts and not any(map(is_clutter, parts))


def _by_name(members: list[Member]) -> tuple[str, dict[str, Member]]:
    """The name of the folder that was packed, and the members by their names inside it."""
    named = {posixpath.normpath(member.name.lstrip("/")): member for member in members}
    climbing = sorted(name for name in named if name.partition("/")[0] == "..")
    if climbing:
        log.warning(
            "skipped %s with a name that climbs out of the archive: %s",
            counted(len(climbing), "member"),
            listed(climbing, most=2),
        )
    too_long = sum(len(name) > LONGEST_PATH for name in named)
    if too_long:
        log.warning(
            "skipped %s with a name of over %s characters, which no folder could hold",
            counted(too_long, "member"),
            f"{LONGEST_PATH:,}",
        )
    named = {name: member for name, member in named.items() if _is_kept(name)}
    # The packed folder has the outermost entry, or is implied by the names of its files.
    outermost = min(named, key=lambda name: (name != ".", len(name)), default=".")
    for top in (outermost, outermost.partition("/")[0]):
        is_folder = top not in named or named[top].is_folder
        if is_folder and all(f"{name}/".startswith(f"{top}/") for name in named):
            inside = {name[len(top) + 1 :]: one for name, one in named.items() if name != top}
            return posixpath.basename(top), inside
    named.pop(".", None)
    return "", named
