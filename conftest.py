"""The doctests run in an empty folder that holds only the samples, so they can write files."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _doctest_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        folder = request.getfixturevalue("tmp_path")
        for name in ("sample_sites", "examples"):
            (folder / name).symlink_to(Path(__file__).parent / name)
        request.getfixturevalue("monkeypatch").chdir(folder)
