"""How the hosts of static sites differ in what they answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from linkgraph.site.resolving.redirect_rules import Rule
from linkgraph.site.sources.listing import INDEX_ENDINGS, USUAL_ENDINGS, Endings, decoded

_FILE = (".html",)
_ONLY_INDEXES = Endings(bare=INDEX_ENDINGS, slashed=INDEX_ENDINGS)
_FILE_OR_INDEX = Endings(bare=_FILE + INDEX_ENDINGS, slashed=INDEX_ENDINGS + _FILE)

# What a site's own settings may change. The first three are Vercel's.
CLEAN_URLS, ADDS_SLASH, DROPS_SLASH = "cleanUrls", "trailingSlash", "no trailingSlash"
ADDS_SUFFIX = "adds .html"
_UNCLEAN_ENDING = re.compile(r"(?:(?:^|/)index(?:\.html)?|\.html)/?\Z")


@dataclass(frozen=True)
class Host:
    """With no name, it stands for any of them."""

    name: str = ""
    marks: tuple[str, ...] = ()
    """The files that only a site on this host has."""
    rule_files: tuple[str, ...] = ()
    usual_endings: Endings = USUAL_ENDINGS
    own_paths: tuple[str, ...] = ()
    """It answers these itself, so no build holds them."""
    serves_from_the_root: bool = False

    # Of one site.
    settings: frozenset[str] = frozenset()
    rules: tuple[Rule, ...] = ()

    @property
    def endings(self) -> Endings:
        if CLEAN_URLS in self.settings:
            return _FILE_OR_INDEX
        return USUAL_ENDINGS if ADDS_SUFFIX in self.settings else self.usual_endings

    def tidied(self, path: str) -> str:
        """Where it sends a path from the site's root before it tries any rule.

        >>> Host(settings=frozenset([CLEAN_URLS, ADDS_SLASH])).tidied("guide/setup.html")
        'guide/setup/'
        """
        if CLEAN_URLS in self.settings:
            path = _UNCLEAN_ENDING.sub("", path)
        if DROPS_SLASH in self.settings:
            return path.rstrip("/")
        if ADDS_SLASH in self.settings and (bare := path.rstrip("/")):
            return bare if "." in bare.rpartition("/")[2] else f"{bare}/"
        return path

    def selected(self, is_wanted: Callable[[str], bool], base_path: str) -> Self:
        """Without the rules that name a page which is not wanted."""

        def is_shown(address: str) -> bool:
            plain = re.sub(r"\A\^|\Ahttps?://[^/]*|\\|(?<!\\)[#$(].*", "", address)
            path = decoded(plain).removeprefix(base_path).lstrip("/")
            return all(map(is_wanted, [path, f"{path}.html", f"{path.rstrip('/')}/index.html"]))

        rules = (one for one in self.rules if is_shown(one.source) and is_shown(one.destination))
        return replace(self, rules=tuple(rules))


REDIRECTS, NETLIFY, VERCEL, HTACCESS = "_redirects", "netlify.toml", "vercel.json", ".htaccess"
_WRANGLER = ("wrangler.toml", "wrangler.json", "wrangler.jsonc")

_TABLE = [
    Host("netlify", (NETLIFY,), (REDIRECTS, NETLIFY), _FILE_OR_INDEX, (".netlify/",), True),
    Host("cloudflare", _WRANGLER, (REDIRECTS,), _FILE_OR_INDEX, ("cdn-cgi/",), True),
    Host("vercel", (VERCEL,), (VERCEL,), _ONLY_INDEXES, ("_vercel/",), True),
    Host("github-pages", (), (), Endings(bare=_FILE + INDEX_ENDINGS, slashed=INDEX_ENDINGS)),
    Host("apache", (HTACCESS,), (HTACCESS,), _ONLY_INDEXES),
]
HOSTS = {host.name: host for host in _TABLE}
ANY_HOST = Host(
    rule_files=(REDIRECTS, NETLIFY, VERCEL, HTACCESS), own_paths=(".netlify/", "_vercel/")
)
HOST_FILES = (*ANY_HOST.rule_files, *_WRANGLER)
