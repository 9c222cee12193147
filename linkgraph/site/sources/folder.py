"""A folder of pages."""

import os
from collections.abc import Iterator

from linkgraph.errors import InputError
from linkgraph.options import CrawlOptions
from linkgraph.site.sources import content
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.ignoring import GitIgnore
from linkgraph.site.sources.listing import Listing, is_clutter, text_name, warn_of_skipped_folder


class Folder(Collection):
    def __init__(self, root: str, options: CrawlOptions, ignore: GitIgnore | None = None) -> None:
        self.ignore = ignore
        self.listing = Listing()
        self.path = root
        self.shared_paths = [root]
        self._options = options
        real_root = os.path.realpath(root)
        is_a_checkout = os.path.exists(os.path.join(root, ".git"))
        self.name = "" if is_a_checkout else os.path.basename(os.path.abspath(root))
        self._root = os.path.join(real_root, "")
        # The few files that are not read from the path that their name spells.
        self._odd_bodies: dict[str, str | content.Unreadable] = {}
        # The folders being read, by real path: the root, and any that is mounted or symlinked.
        self._trees = {real_root: ""}
        self._pending = [(real_root, "")]
        for prefix, folder in options.mounts.items():
            self._trees[os.path.realpath(folder)] = prefix
            self._pending.append((os.path.realpath(folder), prefix))
        self._symlinks: list[tuple[str, str]] = []
        try:
            os.scandir(real_root).close()
        except OSError as error:
            raise InputError(f"cannot read {root}: {error.strerror}") from error
        # Symlinks wait for the real folders, and go in name order, so that no name depends on
        # the order in which the file system lists things.
        while self._pending:
            while self._pending:
                self._scan(*self._pending.pop())
            symlinks, self._symlinks = sorted(self._symlinks), []
            for name, path in symlinks:
                self._add_symlink(name, path)
        self.listing.pages.sort()

    def bodies(self) -> Iterator[tuple[str, str | content.Unreadable]]:
        for name in self.listing.pages:
            yield name, self._odd_bodies.get(name) or self._root + name

    def read(self, name: str, most: int) -> bytes:
        path = self._odd_bodies.get(name, self._root + name)
        if not isinstance(path, str) or not os.path.isfile(path):
            raise content.Unreadable("not a regular file")
        try:
            with open(path, "rb") as file:
                return file.read(min(most, os.path.getsize(path)))
        except OSError as error:
            raise content.Unreadable(error.strerror) from error

    def _scan(self, folder: str, prefix: str) -> None:
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if is_clutter(entry.name):
                        continue
                    name = prefix + text_name(entry.name)
                    if self.ignore and self.ignore(f"{name}/" if entry.is_dir() else name):
                        continue
                    if entry.is_symlink():
                        self._symlinks.append((name, entry.path))
                    elif not entry.is_dir():
                        self._add_file(name, entry.path, entry.is_file())
                    elif entry.path in self._trees:
                        self.listing.folder_links[f"{name}/"] = self._trees[entry.path]
                    else:
                        self._pending.append((entry.path, f"{name}/"))
        except OSError as error:
            warn_of_skipped_folder(prefix, error)

    def _add_symlink(self, name: str, path: str) -> None:
        real = os.path.realpath(path)
        inside = self._folder_name(real)
        if inside is None and not self._options.follow_symlinks:
            self.listing.leaving_links.add(name)
        elif os.path.isdir(real):
            if inside is None:
                self._trees[real] = f"{name}/"
                self._pending.append((real, f"{name}/"))
            else:
                self.listing.folder_links[f"{name}/"] = inside
        elif os.path.exists(real) or content.named_as_page(name):
            self._add_file(name, real, os.path.isfile(real))

    def _folder_name(self, real: str) -> str | None:
        """What a real path would be called as a folder of the collection, if it lies in it."""
        for tree, prefix in self._trees.items():
            below = os.path.join(real, "").removeprefix(os.path.join(tree, ""))
            if not os.path.isabs(below):
                return prefix + text_name(below).replace(os.sep, "/")
        return None

    def _add_file(self, name: str, path: str, is_regular: bool) -> None:
        # Two files share a name if one spells out the bytes of the other that are not UTF-8.
        if name in self.listing.files:
            return
        self.listing.files.add(name)
        if not is_regular:  # Opening a named pipe would wait for ever.
            self._odd_bodies[name] = content.Unreadable("not a regular file")
        elif path != self._root + name:
            self._odd_bodies[name] = path
        if not self._options.selects(name):
            return
        is_page = content.named_as_page(name)
        if is_page or (is_regular and content.may_be_mirrored(name) and holds_html(path)):
            self.listing.pages.append(name)


def holds_html(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            return content.starts_as_html(file.read(content.SNIFFED_BYTES))
    except OSError:
        return False
