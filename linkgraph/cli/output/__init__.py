"""Where a verb's result goes: standard output in one format, and perhaps a file in another."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO

import click

from linkgraph.cli.flags.common import Decorator, bundle, written_file_option
from linkgraph.cli.flags.paths import OutputPath
from linkgraph.cli.output.typesetting import Typesetting, latex, markdown, set_columns
from linkgraph.cli.process.streams import standard_output
from linkgraph.errors import InputError, TimeLimitError
from linkgraph.processes.clock import Progress
from linkgraph.text import printable, width_of

_FORMAT_OF_SUFFIX = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".md": "markdown",
    ".tex": "latex",
}
_TYPESETTERS = {"markdown": markdown, "latex": latex}
_WORKBOOK = ".xlsx"
TABLE_SUFFIXES = (*_FORMAT_OF_SUFFIX, _WORKBOOK)
IMAGE_SUFFIXES = (".svg", ".png", ".pdf")
PICTURE_SUFFIXES = (*IMAGE_SUFFIXES, ".dot")


class Styled(str):
    """A line of our own that holds colour codes, and so is printed as it is."""


@dataclass(frozen=True)
class Result:
    """The forms of one result. Each is made only if it is asked for."""

    text: Callable[[], Iterable[str]]
    json: Callable[[], Mapping[str, object]]
    """A value that is an iterator is written as an array, an item at a time."""
    csv: Callable[[], Iterable[Iterable[object]]]
    """The rows of its table, from which a workbook, Markdown and LaTeX are made too."""
    save: Callable[[Path], object] | None = None
    """Writes a file with one of the suffixes given to `output_options`."""
    other_form: Callable[[str], Iterable[str]] | None = None
    """Gives the lines of one of the forms given to `output_options`."""
    typesetting: Typesetting = field(default_factory=Typesetting)
    table: Callable[[], Iterable[Iterable[object]]] | None = None
    """The rows for a workbook, Markdown and LaTeX, if they are not those of `csv`."""


@dataclass(frozen=True)
class Output:
    format: str | None
    path: Path | None
    other_forms: Mapping[str, str | None] = field(default_factory=dict)
    """The verb's own forms, each with its suffix if it has one."""

    def emit(self, result: Result) -> None:
        if self.path is not None:
            try:
                self._save(result, self.path)
            except TimeLimitError:
                self._print(result)  # An answer is not lost for want of time to draw it.
                raise
        self._print(result)

    def _print(self, result: Result) -> None:
        if self.format is not None:
            self._write(result, self.format, standard_output(self.format))

    def _save(self, result: Result, path: Path) -> None:
        from linkgraph.files import replacing_text

        suffix = path.suffix.lower()
        form = _form_of_suffix(self.other_forms).get(suffix)
        if form:
            with replacing_text(path) as file:
                self._write(result, form, file)
        elif suffix == _WORKBOOK:
            from linkgraph.cli.output.workbook import write_workbook

            rows = (result.table or result.csv)()
            write_workbook(path, rows, has_header=result.typesetting.has_header)
        elif result.save is not None:
            result.save(path)

    def _write(self, result: Result, form: str, file: TextIO) -> None:
        from linkgraph.files import write_csv, write_json

        if form == "json":
            write_json(file, result.json())
        elif form == "csv":
            write_csv(file, result.csv())
        elif form in self.other_forms and result.other_form is not None:
            _write_lines(file, result.other_form(form))
        elif form in _TYPESETTERS:
            rows = (result.table or result.csv)()
            _write_lines(file, _TYPESETTERS[form](set_columns(rows, result.typesetting)))
        else:
            _write_lines(file, result.text())


def _form_of_suffix(other_forms: Mapping[str, str | None]) -> dict[str, str]:
    return _FORMAT_OF_SUFFIX | {suffix: form for form, suffix in other_forms.items() if suffix}


def _write_lines(file: TextIO, lines: Iterable[str]) -> None:
    shows_colors = file.isatty()
    for line in lines:
        if not isinstance(line, Styled):
            line = printable(line)
        elif not shows_colors:
            line = click.unstyle(line)
        file.write(line + "\n")


def output_file(suffixes: Sequence[str], purpose: str, *, required: bool = False) -> Decorator:
    """The ``-o`` option, checked before any work is done."""

    def check(path: Path) -> None:
        from linkgraph.files import check_writable

        if not path.name.lower().endswith(tuple(suffixes)):
            raise InputError(f"cannot write {path}: its name must end in {' '.join(suffixes)}")
        check_writable(path)

    return written_file_option(
        "-o",
        "--output",
        "path",
        check=check,
        type=OutputPath(path_type=Path),
        required=required,
        help=f"{purpose}: {' '.join(suffixes)}",
    )


def output_options(*suffixes: str, forms: Mapping[str, str | None] | None = None) -> Decorator:
    """``--format`` and ``-o``, handed to the command as `output`.

    `suffixes` are those that the verb's `Result.save` writes. `forms` are those of its
    `Result.other_form`, each with its suffix if it has one.
    """
    forms = forms or {}
    format_option = click.option(
        "--format",
        type=click.Choice(list(dict.fromkeys([*_FORMAT_OF_SUFFIX.values(), *forms]))),
        default="text",
        show_default=True,
        help="What goes to standard output.",
    )
    file_option = output_file([*suffixes, *_form_of_suffix(forms), _WORKBOOK], "Also write a file")
    return bundle("output", Output, format_option, file_option, other_forms=forms)


def columns(rows: Sequence[Sequence[str]], align: str) -> Iterator[str]:
    """Lines of a table; `align` has a ``<`` or ``>`` for each column.

    >>> list(columns([["a", "1"], ["bcd", "22"]], "<>"))
    ['a     1', 'bcd  22']
    """
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, align, widths, strict=True)
        padded = (f"{cell:{side}{room - width_of(cell) + len(cell)}}" for cell, side, room in cells)
        yield "  ".join(padded).rstrip()


def beyond_top(count: int, top: int, indent: str = "") -> list[str]:
    """The line below a list that ``--top`` cut short.

    >>> beyond_top(25, 20), beyond_top(20, 20)
    (['… and 5 more (see --top)'], [])
    """
    return [f"{indent}… and {count - top:,} more (see --top)"] if count > top else []


def paragraph(sentences: Sequence[str]) -> list[str]:
    """The lines of a remark below a result."""
    return ["", *sentences] if sentences else []


@contextmanager
def progress_bar(description: str) -> Iterator[Progress | None]:
    """A function of (done, total) that draws a bar, or None if no terminal is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    import rich.console
    import rich.progress

    # No refresh thread: a process with threads cannot fork its workers safely.
    bar = rich.progress.Progress(
        console=rich.console.Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task, drawn_at = bar.add_task(description, total=None), bar.get_time()

    def advance(done: float, total: float | None) -> None:
        nonlocal drawn_at
        if bar.get_time() - drawn_at > 0.1:
            drawn_at = bar.get_time()
            bar.start()
            bar.update(task, completed=done, total=total, refresh=True)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
