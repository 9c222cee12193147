"""What a link in Markdown leads to. It is whole if any common generator would make it so."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain

from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.site.parsing.addresses import ABOVE, BY_NAME, ON_A_PAGE, page_and_href
from linkgraph.site.parsing.markdown.front_matter import route_of
from linkgraph.site.resolving.contents import Contents
from linkgraph.site.resolving.serving import Serving
from linkgraph.site.resolving.targets import FileTargets
from linkgraph.site.sources.collection import Collection
from linkgraph.site.sources.listing import decoded, folders_above
from linkgraph.site.tables import NO_PAGE, Status, Target
from linkgraph.site.urls import WEB_SCHEMES, host_of, path_below

_DOCS_ROOT = re.compile(r"(?:^|/)(?:docs?|content|version-[^/]+)/$")
_OF_DOCUSAURUS = re.compile(r"\.mdx$|(?:^|/)(?:_category_\.|docusaurus\.config\.|website$)")
_STATIC = re.compile(r"(?:^|/)(?:public|static)/$")
_SCRIPTED_PAGE = re.compile(r"(?:^|/)pages/(.+)\.(?:[jt]sx?|vue|astro|html)$")
_GENERATED = re.compile(r"(?:^|/)(?:category|categories|tags)(?:/|$)|^(?:blog|search)/?$|\.xml$")
_LANGUAGE = re.compile(r"[a-z]{2}(?:-\w{2,4})?")
_LONGEST_BASE_PATH = 2
_FEWEST_WITNESSES = 3
_SHARE_OF_A_ROOT = 1 / 3
# Where hardly a link is a wikilink that holds, two brackets are meant as they stand.
_MOST_LINKS_FOR_A_WIKILINK = 10
_HOMES = ("", "home", "docs", "content")


class MarkdownTargets(FileTargets):
    """A folder's name ends in a slash here, and the root's is empty."""

    def __init__(
        self,
        collection: Collection,
        routes: Mapping[str, list[str]],
        addresses: Iterable[str],
        contents: Contents,
        site_root: str | None,
        *,
        keep_external: bool,
    ) -> None:
        super().__init__(collection.listing, Serving(), keep_external=keep_external)
        self._collection = collection
        self._routes = routes
        self._contents = contents
        self._links = [page_and_href(one) for one in addresses if one.startswith(ON_A_PAGE)]
        self._site_root = site_root
        self._drops_urls = False

    def guess_site_root(self, addresses: Iterable[str]) -> str | None:
        """Where the site is published, if most links to some place lead to pages that it has."""
        paths_on = defaultdict(set)
        for url in filter(lambda one: one.startswith(WEB_SCHEMES), addresses):
            paths_on[host_of(url)].add(url.split("/", 3)[3])
        pages = defaultdict(set)
        for host, paths in paths_on.items():
            for path in paths:
                for base in folders_above(path)[:_LONGEST_BASE_PATH]:
                    if page := path != base and self._published(path[len(base) :]):
                        pages[host, base].add(page)
        for host, base in sorted(pages, key=lambda root: (-len(pages[root]), root))[:1]:
            below = [path.removeprefix(base) for path in paths_on[host] if path.startswith(base)]
            is_borne_out = 2 * sum(self._published(path) is not None for path in below) > len(below)
            if is_borne_out and len(pages[host, base]) >= _FEWEST_WITNESSES:
                self._site_root = f"https://{host}/{base}"
        return self._site_root

    def _published(self, path: str) -> str | None:
        """The page at a path from the root of the published site."""
        route = route_of(decoded(path.partition("?")[0]))
        routes = (f"{folder}{route}".rstrip("/") for folder in self._site_roots)
        return next(filter(None, map(self._by_route.get, routes)), None)

    def start(self) -> int:
        homes = (self._by_route[route] for route in _HOMES if route in self._by_route)
        return self.page_numbers.get(next(chain(homes, self._contents.paths), ""), NO_PAGE)

    def look_up(self, address: str, hops: int = 0) -> Target:
        if address.startswith(ON_A_PAGE):
            return self.linked(*page_and_href(address))
        path = self._site_root and path_below(self._site_root, address)
        if path is None:
            return super().look_up(address)
        # The published site may have pages that no file here makes.
        page = self._published(path)
        return self._of_file(page) if page else Target(Status.OUTSIDE, address)

    def linked(self, page: str, href: str) -> Target:
        """`href` has no fragment."""
        if href.startswith(BY_NAME):
            return self._wikilinked(page, href.removeprefix(BY_NAME))
        path = decoded(href.partition("?")[0]).replace("\\", "/")
        if not path:
            return self._of_file(page)
        if path.startswith("/"):
            return self._from_the_root(page, path[1:])
        plain = _joined(_folder_of(page), path)
        if plain in self._listing.files:
            return self._of_file(plain)
        target = self._first_of(chain([plain], self._other_readings(page, path)))
        if target is None and self._is_a_vault:
            target = self._named(page, path)
        return target or self._missing(plain)

    def _other_readings(self, page: str, path: str) -> Iterator[str]:
        if not path.lower().endswith(MARKDOWN_SUFFIXES):  # A browser will resolve it.
            for route in self._routes.get(page, ()):
                if not route.startswith("/"):
                    yield from (_joined(_folder_of(route), path), _joined(f"{route}/", path))
        elif self._may_be_docusaurus and not path.startswith("."):  # It also looks from the root.
            yield from (one + path for one in folders_above(page) if self._is_a_docs_root(one))

    def _is_a_docs_root(self, folder: str) -> bool:
        return bool(_DOCS_ROOT.search(folder) if folder else self._collection.name)

    @cached_property
    def _may_be_docusaurus(self) -> bool:
        names = chain(self._listing.files, self._contents.beside)
        return not self._contents.paths and any(map(_OF_DOCUSAURUS.search, names))

    def _first_of(self, paths: Iterable[str]) -> Target | None:
        """GitHub lists a folder that has no page of its own."""
        folder = None
        for path in paths:
            if file := self._file_at(path):
                return self._of_file(file)
            if folder is None and f"{path.rstrip('/')}/".lstrip("/") in self._folders:
                folder = Target(Status.ASSET, path or "/")
        return folder

    def _file_at(self, path: str) -> str | None:
        path = self._listing.through_folder_links(path)
        if path in self._listing.files:
            return path
        if path.endswith("index.md"):  # mdBook makes that of a README.md.
            path = path.removesuffix(".md")
        return self._by_route.get(route_of(path))

    def _missing(self, path: str) -> Target:
        if (
            path.startswith(ABOVE)
            or self._listing.leaves(path)
            or self._collection.is_ignored(path)
        ):
            return Target(Status.OUTSIDE, path)
        alike = self._listing.find_alike(path)
        return (
            self._of_file(alike)._replace(misspelt=path) if alike else Target(Status.BROKEN, path)
        )

    # Links from the site's root.

    def _from_the_root(self, page: str, path: str) -> Target:
        roots = [one for one in self._roots if page.startswith(one[0]) and _starts(path, one[1])]
        ways = [(folder, path[len(base) :]) for folder, base in roots]
        static = (folder + rest for _, rest in ways for folder in self._static_folders)
        if target := self._first_of(chain((folder + rest for folder, rest in ways), static)):
            return target
        folder, rest = ways[0]
        top, slash, _ = rest.rstrip("/").partition("/")
        folders = [*(one for one, _ in ways), *self._static_folders]
        is_ours = any(f"{one}{top}/" in self._folders for one in folders) if slash else True
        is_made_by_a_build = _GENERATED.search(rest) or route_of(rest) in self._scripted_pages
        if _LANGUAGE.fullmatch(top):  # What is not translated may be shown in the first language.
            is_ours &= self._file_at(folder + rest.partition("/")[2]) is None
        if f"../{top}" in self._contents.beside and not (slash and is_ours):
            return Target(Status.OUTSIDE, f"/{path}")  # GitHub starts from the repository's root.
        if path.lower().endswith(MARKDOWN_SUFFIXES) or (is_ours and not is_made_by_a_build):
            return self._missing(_joined(folder, rest))
        return Target(Status.OUTSIDE, f"/{path}")

    @cached_property
    def _roots(self) -> list[tuple[str, str]]:
        """Each folder that such links start from, with its base path, the best attested first."""
        paths_below: defaultdict[str, set[str]] = defaultdict(set)
        for page, href in self._links:
            if href.startswith("/") and href != "/":
                path = decoded(href[1:].partition("?")[0])
                for folder in folders_above(page):
                    paths_below[folder].add(path)
        named_bases = [f"{self._collection.name}/", Serving(self._site_root).base_path[1:]]
        votes = {("", ""): 0}
        for folder, paths in paths_below.items():
            landings = Counter(
                base
                for path in paths
                for base in folders_above(path)[: _LONGEST_BASE_PATH + 1]
                if path != base and self._file_at(folder + path[len(base) :])
            )
            of_pages = sum("." not in posixpath.basename(route_of(path)) for path in paths)
            for base, count in landings.items():
                is_root = not folder or _DOCS_ROOT.search(folder)
                is_plain = is_root and (not base or base in named_bases)
                if is_plain or count >= max(_FEWEST_WITNESSES, _SHARE_OF_A_ROOT * of_pages):
                    votes[folder, base] = count
        return sorted(votes, key=lambda root: (-votes[root], root))

    @cached_property
    def _site_roots(self) -> list[str]:
        return [
            *sorted(self._contents.mkdocs_folders),
            *(folder for folder, _ in self._roots),
            "docs/",
        ]

    @cached_property
    def _static_folders(self) -> list[str]:
        return sorted(filter(_STATIC.search, self._folders))

    @cached_property
    def _scripted_pages(self) -> set[str]:
        return {
            route_of(found[1]) for found in map(_SCRIPTED_PAGE.search, self._listing.files) if found
        }

    # Wikilinks.

    def _wikilinked(self, page: str, name: str) -> Target:
        target = self._named(page, name)
        if target is not None:
            return target
        wikilinks, others = self._link_counts
        if self._is_a_vault or others <= _MOST_LINKS_FOR_A_WIKILINK * (wikilinks + 1):
            return Target(Status.BROKEN, name)
        return Target(Status.OUTSIDE, f"[[{name}]]")

    def _named(self, page: str, name: str) -> Target | None:
        """The file whose path ends so: that beside the page, or else the nearest to the root."""
        if not name:
            return self._of_file(page)
        beside = _key(_joined(_folder_of(page), name))
        ending = "/" + _key(name).strip("/")
        found = [
            (
                is_a_route,
                path != beside,
                -len(posixpath.commonprefix([page, file])),
                len(path),
                file,
            )
            for path, file, is_a_route in self._by_last_name.get(
                beside.rstrip("/").rpartition("/")[2], ()
            )
            if path == beside or f"/{path}".endswith(ending)
        ]
        return self._of_file(min(found)[-1]) if found else None

    @cached_property
    def _link_counts(self) -> tuple[int, int]:
        """Of the wikilinks that hold, and of the links of other kinds."""
        named = [link for link in self._links if link[1].startswith(BY_NAME)]
        whole = sum(bool(self._named(page, href.removeprefix(BY_NAME))) for page, href in named)
        return whole, sum(href not in ("", "./") for _, href in self._links) - len(named)

    @cached_property
    def _is_a_vault(self) -> bool:
        """Obsidian finds the file of any link by its name."""
        wikilinks, others = self._link_counts
        return ".obsidian/" in self._folders or wikilinks > _MOST_LINKS_FOR_A_WIKILINK * (
            others + 1
        )

    # Indexes.

    @cached_property
    def _by_route(self) -> dict[str, str]:
        """A route from the site's root is entered under each folder that may be that root."""
        pages: dict[str, str] = {}
        for page in sorted(self._routes, key=lambda page: ("index." not in page, page)):
            for route in self._routes[page]:
                folders = folders_above(page) if route.startswith("/") else [""]
                for folder in folders:
                    pages.setdefault((folder + route.lstrip("/")).rstrip("/"), page)
        unread = self._listing.files - self._routes.keys()  # Some pages may have been left out.
        for file in sorted(file for file in unread if file.endswith((".html", *MARKDOWN_SUFFIXES))):
            pages.setdefault(route_of(file.rpartition(".")[0]), file)
        return pages

    @cached_property
    def _by_last_name(self) -> dict[str, list[tuple[str, str, bool]]]:
        """Each path, with its file and whether it is only a route of that."""
        paths = [(_key(file), file, False) for file in self._listing.files]
        paths += [(_key(one), page, True) for page in self._routes for one in self._routes[page]]
        found = defaultdict(list)
        for path in paths:
            found[path[0].rpartition("/")[2]].append(path)
        return found

    @cached_property
    def _folders(self) -> set[str]:
        deepest = set(map(_folder_of, self._listing.files))
        return {folder for one in deepest for folder in folders_above(one)}


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _joined(folder: str, path: str) -> str:
    joined = posixpath.normpath(f"./{folder}{path}")
    return "" if joined == "." else ABOVE if joined == ".." else joined


def _starts(path: str, base: str) -> bool:
    return f"{path}/".startswith(base)


def _key(path: str) -> str:
    """What the names of one note have in common. GitHub's wikis spell a space as a hyphen."""
    folded = unicodedata.normalize("NFC", path).lower().replace(" ", "-")
    return folded.rpartition(".")[0] if folded.endswith(MARKDOWN_SUFFIXES) else folded
