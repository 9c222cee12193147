"""Between a page's name and the path of its file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TypeAlias

Folders: TypeAlias = Mapping[str, str]
"""By how their names start, where the pages are files. The site's own folder comes last."""


def path_of_page(page: str, folders: Folders) -> str:
    """As an editor opens it from the working folder. An archive has no `folders`."""
    for prefix, folder in folders.items():
        if page.startswith(prefix):
            return os.path.normpath(os.path.join(folder, page[len(prefix) :])).replace(os.sep, "/")
    return page


def page_at(path: str, folders: Folders) -> str:
    """Undo `path_of_page`, for a path that the shell completed. Any other stays as it is."""
    file = Path(os.path.abspath(path))
    for prefix, folder in folders.items():
        if file.is_relative_to(root := os.path.abspath(folder)) and os.path.isfile(file):
            return prefix + file.relative_to(root).as_posix()
    return path
