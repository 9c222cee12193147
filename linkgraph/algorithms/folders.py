"""The folder of each node whose name is a path."""

from collections import Counter

import numpy as np

from linkgraph.graph import Ints

_PARTS_OF_AN_ORIGIN = len(["https:", "", "host"])


def top_folders(names: list[str]) -> list[str]:
    folders = [_top_folder(name) for name in names]
    sizes = Counter(folders)
    for position, name in enumerate(names):
        # Generators give each page a folder of its own, as about/index.html.
        is_its_index = name.removeprefix(folders[position]) in ("", "index.html", "index.htm")
        if is_its_index and sizes[folders[position]] == 1:
            folders[position] = _folder_above(folders[position])
    return folders


def deepest_folders(names: list[str]) -> Ints:
    """A number for each node's own."""
    paths = (name.partition("?")[0] for name in names)
    folders = [path.rpartition("/")[0] for path in paths]
    sizes = Counter(folders)
    numbers = dict[str, int]()
    # Generators give each page a folder of its own, as about/index.html.
    shared = (one if sizes[one] > 1 else one.rpartition("/")[0] for one in folders)
    return np.array([numbers.setdefault(folder, len(numbers)) for folder in shared], np.intp)


def _top_folder(name: str) -> str:
    """
    >>> [_top_folder(name) for name in ("a/b/c.html", "c.html?p=1/2", "https://x.org/a/b")]
    ['a/', '/', 'https://x.org/a/']
    """
    path = name.partition("?")[0]
    folders = path.split("/")[:-1]
    depth = 1 + _PARTS_OF_AN_ORIGIN if "://" in path else 1
    return "/".join(folders[:depth]) + "/"


def _folder_above(folder: str) -> str:
    """
    >>> [_folder_above(folder) for folder in ("a/", "https://x.org/a/", "https://x.org/")]
    ['/', 'https://x.org/', 'https://x.org/']
    """
    above = folder.removesuffix("/").rpartition("/")[0] + "/"
    return folder if above.endswith("://") else above
