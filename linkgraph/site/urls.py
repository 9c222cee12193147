"""Web addresses, in one spelling."""

import re
from urllib.parse import urlsplit

from url import URL, URLError

from linkgraph.errors import InputError
from linkgraph.messages import option
from linkgraph.text import without_credentials

WEB_SCHEMES = ("http://", "https://")

_LOOPBACK = re.compile(
    r"https?://(?:(?:[^/]+\.)?localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])(?::\d+)?/"
)
_ESCAPE = re.compile("%[0-9a-fA-F]{2}")
_UNSAFE = re.compile(r"[|{}^`\[\]\\']")
_UNRESERVED = re.compile("[A-Za-z0-9._~-]")
# A browser takes "///x.org" for "//x.org", and the parser does not.
_EXTRA_SLASHES = re.compile(r"\A\s*[/\\]{3,}")


def joined(base: str, href: str) -> str | None:
    """The URL of an href, as a browser resolves it, or None if it is malformed."""
    try:
        url = URL.parse(base).join(_EXTRA_SLASHES.sub("//", href))
    except (URLError, UnicodeError):
        return None
    return without_credentials(str(url))


def normalised(url: str) -> str:
    """A resolved URL without its fragment, and with one spelling of each escape.

    >>> normalised("http://b.example/%7euser%2f#top")
    'http://b.example/~user%2F'
    """
    url = url.partition("#")[0]
    return _ESCAPE.sub(_plain_escape, url) if "%" in url else url


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if _UNRESERVED.match(character) else escape[0].upper()


def escaped(url: str) -> str:
    """A URL with the escapes that wget adds to a browser's.

    >>> escaped("http://[::1]/a|b?c={d}")
    'http://[::1]/a%7Cb?c=%7Bd%7D'
    """
    if not _UNSAFE.search(url):
        return url
    after_host = max(url.find("/", len("https://")), 0)
    return url[:after_host] + _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", url[after_host:])


def host_of(url: str) -> str:
    return url.split("/", 3)[2]


def is_local(url: str) -> bool:
    """Whether it leads to each visitor's own machine.

    >>> is_local("http://localhost:1313/a"), is_local("https://localhost.example/")
    (True, False)
    """
    return _LOOPBACK.match(url) is not None


def given_root(site_url: str | None) -> str | None:
    """The URL of the site's root folder, as the user gave it.

    >>> given_root("https://Example.org/manual/index.html")
    'https://example.org/manual/'
    """
    if site_url is None or site_url.lower() == "none":
        return None
    url = joined("about:blank", site_url)
    if url is None or not url.startswith(WEB_SCHEMES):
        # It is not repeated, as a malformed one may hold a password.
        raise InputError(
            f"{option('site_url')} is not a web address; "
            "give one such as https://example.org/manual/, or none"
        )
    parts = urlsplit(url)
    folder = re.sub(r"/index\.html?$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{host_of(url)}{folder}/"


def path_below(root: str, url: str) -> str | None:
    """What follows a folder's URL in another URL, if anything does. http and https are alike.

    >>> [path_below("https://x.org/a/", f"http://x.org/{path}") for path in ("a/b?c", "a", "ab")]
    ['b?c', '', None]
    """
    if not url.startswith(WEB_SCHEMES):
        return None
    folder, place = root.partition(":")[2], url.partition(":")[2]
    if place.startswith(folder):
        return place[len(folder) :]
    if place.partition("?")[0] + "/" == folder:
        return place[len(folder) - 1 :]
    return None
