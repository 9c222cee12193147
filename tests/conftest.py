import json
import sys

import pytest
from click.testing import CliRunner

from linkgraph.cli import cli


@pytest.fixture(autouse=True)
def _limit_on_digits():
    """A verb that prints a long count lifts it for the whole process."""
    most_digits = sys.get_int_max_str_digits()
    yield
    sys.set_int_max_str_digits(most_digits)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in an empty folder and check its exit code."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, code=0, stdin=None):
        result = CliRunner().invoke(
            cli, list(map(str, arguments)), input=stdin, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result

    return invoke


@pytest.fixture
def run_json(run):
    def invoke(*arguments, **options):
        return json.loads(run(*arguments, "--format", "json", **options).stdout)

    return invoke
