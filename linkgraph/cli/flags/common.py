"""Building blocks for the verbs' options, so that a flag means the same everywhere."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from linkgraph.cli.flags.config import config_option
from linkgraph.cli.flags.paths import InputPath, OutputPath
from linkgraph.errors import InputError
from linkgraph.messages import flag_name
from linkgraph.options import EDITS, FILES, PAGES, WEIGHTS, LoadOptions, declared
from linkgraph.text import listed

Command: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Command], Command]

PICTURES = "Pictures"
_OWN, _OUTPUT = "Options", "Output"
_HEADINGS = (_OWN, PAGES, FILES, WEIGHTS, EDITS, PICTURES, _OUTPUT)
_OUTPUT_FLAGS = {"--format", "--output", "--top", "--digits"}
_DECLARED = {name: (default, option) for name, default, option in declared(LoadOptions)}


def examples(*arguments: str) -> str:
    """The epilog of a command's help."""
    return "\b\nExamples:\n" + "\n".join(f"  linkgraph {line}" for line in arguments)


def bundle(name: str, record: type, *options: Decorator, **fixed: Any) -> Decorator:
    """Add `options` to a command, which gets their values and `fixed` as the dataclass `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**values: Any) -> None:
            given = {f.name: values.pop(f.name) for f in fields(record) if f.name in values}
            command(**values, **{name: record(**given, **fixed)})

        decorated: Command = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def flag_of(name: str) -> Decorator:
    """The flag for one of the library's options."""
    default, option = _DECLARED[name]
    settings: dict[str, Any] = {"metavar": option.metavar, "help": option.help}
    if option.choices:
        settings["type"] = click.Choice(option.choices)
    if option.bounds:
        settings["type"] = click.IntRange(*option.bounds)
    if option.kind:
        settings["type"] = InputPath() if option.kind == "file" else float
    flag = flag_name(name)
    if default is False:
        settings["is_flag"] = True
    elif default is True:
        flag += f"/--no-{name}"
        settings["default"] = True
    elif default == ():
        settings["multiple"] = True
    elif default is not None:
        settings["default"] = default
    return click.option(flag, **settings)


def in_section(
    title: str, options: Sequence[Decorator], names: list[str] | None = None
) -> Decorator:
    """Add options that `Verb` lists under a title of their own, and note their `names`."""

    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
            added = command.__click_params__[-1]
            added.section = title
            if names is not None:
                names.append(added.name)
        return command

    return decorate


class Verb(click.Command):
    """A command whose help lists its own options first, and then those that verbs share."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.params.append(config_option())

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in _HEADINGS}
        for parameter in self.get_params(ctx):
            record = parameter.get_help_record(ctx)
            if isinstance(parameter, click.Option) and record:
                usual = _OWN if _OUTPUT_FLAGS.isdisjoint(parameter.opts) else _OUTPUT
                sections[getattr(parameter, "section", usual)].append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


class CellType(click.ParamType[tuple[int, int]]):
    """A cell of a board or grid: ``ROW,COL``, counted from 1."""

    name = "ROW,COL"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int]:
        try:
            row, column = map(int, value.strip("()[] ").split(","))
        except ValueError:
            self.fail(f"{value!r} is not a cell; write ROW,COL, such as 2,3", param, ctx)
        return row, column


def is_given(name: str) -> bool:
    """Whether the user chose an option's value, by a flag or a setting."""
    return click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT


def written_file_option(
    *names: str, check: Callable[[Any], None] | None = None, **settings: Any
) -> Decorator:
    """An option that names one file to write. Given twice, click would keep the last in silence."""

    def only_one(_context: click.Context, _option: click.Parameter, paths: Sequence[Any]) -> Any:
        if not paths:
            return None
        if len(paths) > 1:
            raise InputError(
                f"{names[0]} names one file, and was given {listed(paths)}; "
                "run the command once for each"
            )
        if check is not None:
            check(paths[0])
        return paths[0]

    return click.option(*names, metavar="FILE", multiple=True, callback=only_one, **settings)


def top_option(default: int) -> Decorator:
    return click.option(
        "--top",
        type=click.IntRange(min=1),
        metavar="N",
        default=default,
        help=f"How many entries a list shows to a reader.  [default: {default}]",
    )


start_option = click.option(
    "--from",
    "start",
    metavar="NODE",
    help="The start.  [default: the home page, or the first node]",
)
digits_option = click.option(
    "--digits",
    type=click.IntRange(0, 17),
    metavar="N",
    help="Decimal places in text, Markdown and LaTeX.  [default: chosen for each column]",
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    default=0,
    show_default=True,
    help="Seed of the random choices.",
)
encoding_option = flag_of("encoding")
max_cells_option = click.option(
    "--max-cells",
    type=click.IntRange(min=1),
    metavar="N",
    default=100_000_000,
    help="Refuse a board, grid or dense result larger than this.  [default: 100 million]",
)


def _check_graph_path(path: str) -> None:
    from linkgraph.formats import check_graph_path

    check_graph_path(path)


graph_file_option = written_file_option(
    "--graph",
    "graph_file",
    check=_check_graph_path,
    type=OutputPath(dir_okay=False),
    help="Save the underlying graph, in any format that export writes.",
)
