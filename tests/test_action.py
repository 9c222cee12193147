"""The GitHub Action's own script and the pre-commit hook's command, run as their hosts run them."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import ROOT, tool, write_site

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
BAKERY = {"path": "sample_sites/bakery/site", "built-from": "sample_sites/bakery/docs"}


@pytest.fixture
def audit_step(tmp_path):
    def run(inputs, folder=ROOT):
        (step,) = [step for step in ACTION["runs"]["steps"] if step.get("id") == "audit"]
        inputs = {name: one.get("default", "") for name, one in ACTION["inputs"].items()} | inputs
        installed = Path(sys.executable).with_name("linkgraph")
        write_site(tmp_path, {"linkgraph/bin/linkgraph": installed, "summary": "", "output": ""})
        variables = {
            "RUNNER_TEMP": str(tmp_path),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
            "GITHUB_OUTPUT": str(tmp_path / "output"),
            "GITHUB_SERVER_URL": "https://git.example",
            "GITHUB_REPOSITORY": "a/b",
            "GITHUB_SHA": "c0ffee",
        }
        for name, expression in step["env"].items():
            variables[name] = inputs[re.fullmatch(r"\${{ inputs\.(\S+) }}", expression)[1]]
        command = [tool("bash"), "-eo", "pipefail", "-c", step["run"]]
        result = subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, text=True
        )
        return result, (tmp_path / "summary").read_text(), (tmp_path / "output").read_text()

    return run


def test_it_annotates_sums_up_and_reports(audit_step):
    result, summary, output = audit_step(BAKERY)
    file = "sample_sites/bakery/docs/loaf.md"
    assert result.returncode == 1
    assert f"::error file={file},line=7," in result.stdout
    assert f"[`{file}:7:38`](https://git.example/a/b/blob/c0ffee/{file}?plain=1#L7)" in summary
    assert "Baking at home" in Path(output.strip().removeprefix("report=")).read_text("utf-8")


def test_its_inputs_are_flags_and_no_script(audit_step):
    arguments = "--ignore 'oven*' --ignore '$(exit 9); a b'"
    inputs = BAKERY | {"arguments": arguments, "fail-on": "none", "report": ""}
    result, summary, output = audit_step(inputs)
    assert (result.returncode, output) == (0, "")
    assert "loaf.md#knead" in summary and "ovens" not in summary


def test_it_fails_on_an_address_that_is_lost(audit_step):
    inputs = {"path": "sample_sites/garden", "previous": "sample_sites/garden-before.json"}
    result, summary, _ = audit_step(inputs | {"fail-on": "lost"})
    assert result.returncode == 1 and "`terms.html`: now at `glossary.html`" in summary


def test_bad_input_fails_with_its_message(audit_step):
    result, summary, _ = audit_step({"path": "no such folder"})
    assert (result.returncode, summary) == (2, "")
    assert "no such folder does not exist" in result.stderr


@pytest.mark.parametrize(("count", "is_whole"), [(30, True), (3000, False)])
def test_the_summary_has_all_that_github_allows(audit_step, tmp_path, count, is_whole):
    text = "".join(f"[x](gone-{number % 30}.md)\n" for number in range(count))
    docs = write_site(tmp_path / "docs", {f"{'long' * 50}.md": text})
    _, summary, _ = audit_step({"report": ""}, docs)
    assert (summary.count("?plain=1#L") == count) == ("too long" not in summary) == is_whole
    assert len(summary.encode()) < 2**20


def test_the_hook_reads_the_markdown_beside_an_index_page(run, tmp_path):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    write_site(tmp_path, {"index.html": "", "README.md": "\n[x](gone.md)"})
    assert "README.md:2:1" in run(*shlex.split(hook["entry"])[1:], *hook["args"], code=1).stdout
