"""The command with standard streams that are closed or full, or that are a terminal."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import click
import pytest
from support import COMMAND

from linkgraph.cli import cli
from linkgraph.registry import WRITTEN

STEERING = "\x1b]0;hello\x07a\x9b2J"
# It prints a note and then a "no", as a verb does, and loads none of their libraries.
ANSWER = """
import logging, sys
from linkgraph.cli import cli, main
from linkgraph.files import read_text

def answer(source):
    logging.getLogger("linkgraph").info("a note")
    print(read_text("-") if source else "No")
    sys.exit(1)

cli.commands["info"].callback = lambda paths, **_: answer(paths == ("-",))
main()
"""


def redirected(redirection, *command):
    if "/dev/full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    shell = ["sh", "-c", f'exec "$@" {redirection}', "sh", *command]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("source", "redirection", "code", "output", "error"),
    [
        ("x", "<&- 2>&-", 1, "No\n", ""),
        ("x", "2>/dev/full", 1, "No\n", ""),
        ("x", ">&-", 2, "", "a note\nerror: standard output is closed"),
        ("x", ">/dev/full", 2, "", "a note\nerror: output: No space left on device\n"),
        ("-", "<&-", 2, "", "error: cannot read standard input: it is closed\n"),
    ],
)
def test_a_no_is_one_only_if_it_was_printed(source, redirection, code, output, error):
    ended = redirected(redirection, sys.executable, "-c", ANSWER, "info", source)
    assert ended[:2] == (code, output)
    assert error in ended[2] and "Traceback" not in ended[2]


@pytest.mark.parametrize(
    ("flag", "redirection"), [("--version", ">/dev/full"), ("--unknown", "2>/dev/full")]
)
def test_what_click_prints_fails_with_2(flag, redirection):
    code, _, error = redirected(redirection, *COMMAND, flag)
    assert code == 2 and "Traceback" not in error


def test_a_closed_pipe_is_silent_before_any_verb():
    ours, theirs = os.pipe()
    os.close(ours)
    done = subprocess.run([*COMMAND, "--version"], stdout=theirs, stderr=subprocess.PIPE)
    os.close(theirs)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("failure", "code"), [(click.Abort(), 130), (EOFError(), 2), (click.FileError("f"), 2)]
)
def test_what_click_would_end_in_1(run, monkeypatch, failure, code):
    def fail(**_):
        raise failure

    monkeypatch.setattr(cli.commands["info"], "callback", fail)
    run("info", "x", code=code)


def on_a_terminal(monkeypatch, *arguments):
    ours, theirs = pty.openpty()
    with open(theirs, "w") as terminal, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal)
        patch.setattr(sys, "stderr", terminal)
        with pytest.raises(SystemExit):
            cli(arguments)
        terminal.write("the end")
        terminal.flush()
        shown = b""
        while not shown.endswith(b"the end"):
            shown += os.read(ours, 1 << 16)
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize(
    "arguments",
    [
        *(["rank", "--format", form] for form in ("text", "json", "csv", "markdown", "latex")),
        *(["export", "--format", format.name] for format in WRITTEN if format.name != "mtx"),
        ["diff", "ties.csv", "ties.csv", STEERING],
    ],
    ids=lambda arguments: "-".join(arguments[::2]),
)
def test_no_format_steers_a_terminal(monkeypatch, tmp_path, arguments):
    monkeypatch.chdir(tmp_path)
    Path("ties.csv").write_text(f"Source,Target\n{STEERING},b\n", encoding="utf-8")
    shown = on_a_terminal(monkeypatch, *arguments, "ties.csv")
    assert "hello" in shown
    assert not set("\x1b\x07\x9b") & set(shown)


def test_csv_for_a_program_keeps_every_character(run):
    Path("ties.csv").write_text(f"Source,Target\n{STEERING},b\n", encoding="utf-8")
    assert STEERING in run("rank", "ties.csv", "--format", "csv", "-o", "rank.csv").stdout
    assert STEERING in Path("rank.csv").read_text(encoding="utf-8")
