"""The top folder of each page."""

from collections import Counter


def top_folders(names: list[str]) -> list[str]:
    folders = [_top_folder(name) for name in names]
    sizes = Counter(folders)
    for position, name in enumerate(names):
        # Generators give each page a folder of its own, as about/index.html.
        is_its_index = name.removeprefix(folders[position]) in ("", "index.html", "index.htm")
        if is_its_index and sizes[folders[position]] == 1:
            folders[position] = _folder_above(folders[position])
    return folders


def _top_folder(name: str) -> str:
    """
    >>> [_top_folder(name) for name in ("a/b/c.html", "c.html?p=1/2", "https://x.org/a/b")]
    ['a/', '/', 'https://x.org/a/']
    """
    parts = name.partition("?")[0].split("/")
    depth = 4 if "://" in name.partition("?")[0] else 1
    return "/".join(parts[:-1][:depth]) + "/"


def _folder_above(folder: str) -> str:
    """
    >>> [_folder_above(folder) for folder in ("a/", "https://x.org/a/", "https://x.org/")]
    ['/', 'https://x.org/', 'https://x.org/']
    """
    above = folder.removesuffix("/").rpartition("/")[0] + "/"
    return folder if above.endswith("://") else above
