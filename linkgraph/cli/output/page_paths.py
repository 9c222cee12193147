"""Between a page's name and the path of its file."""

import os
from pathlib import Path


def path_of_page(page: str, folder: str | None) -> str:
    """As an editor opens it from the working folder. `folder` is None for an archive."""
    if folder is None:
        return page
    return os.path.normpath(os.path.join(folder, page)).replace(os.sep, "/")


def page_at(path: str, folder: str) -> str:
    """Undo `path_of_page`, for a path that the shell completed. Any other stays as it is."""
    file, root = Path(os.path.abspath(path)), os.path.abspath(folder)
    is_a_page = file.is_relative_to(root) and os.path.isfile(file)
    return file.relative_to(root).as_posix() if is_a_page else path
