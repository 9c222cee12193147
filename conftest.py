"""The doctests run in an empty folder that holds only the samples, so they can write files."""

import io
from pathlib import Path

import pytest

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values
from linkgraph.formats.tables.table import Row, Table
from linkgraph.options import ReadOptions


@pytest.fixture(autouse=True)
def _doctest_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        folder = request.getfixturevalue("tmp_path")
        for name in ("sample_sites", "examples"):
            (folder / name).symlink_to(Path(__file__).parent / name)
        request.getfixturevalue("monkeypatch").chdir(folder)


def lined(*lines, delimiter=","):
    return [Row(number, line.split(delimiter)) for number, line in enumerate(lines, 1)]


def tabled(*lines, spaced=False, **options):
    file = InputFile("example", io.BytesIO(), ReadOptions(**options))
    return Table(
        file, lined(*lines, delimiter=" " if spaced else ","), Values.with_mark("."), spaced
    )


@pytest.fixture(autouse=True, scope="session")
def example_tables(doctest_namespace):
    """The rules that guess at a table show a yes and a no in these terms."""
    doctest_namespace.update(lined=lined, tabled=tabled)
