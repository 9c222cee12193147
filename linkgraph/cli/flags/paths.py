"""The types of the files that a verb reads and writes, which refuse to write over what is read."""

import os
import stat
from typing import Any

import click

from linkgraph.errors import InputError

_READ, _WRITTEN = "linkgraph.read", "linkgraph.written"
_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1


class InputPath(click.Path):
    def __init__(self) -> None:
        super().__init__(readable=False, allow_dash=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if ctx is not None and not ctx.resilient_parsing:
            note_input(ctx, os.fspath(value))
        return value


class OutputPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if ctx is not None and param is not None and not ctx.resilient_parsing:
            written, path = ctx.meta.setdefault(_WRITTEN, {}), os.fspath(value)
            for name, other in written.items():
                if name != param.name and os.path.realpath(other) == os.path.realpath(path):
                    raise InputError(f"cannot write {path} twice; give each output its own name")
            written[param.name] = path
            for source in ctx.meta.get(_READ, ()):
                _check_apart(source, path)
            _check_is_no_hosts_file(path)
        return super().convert(value, param, ctx)


def note_input(context: click.Context, source: str) -> None:
    """Flags are parsed in any order, so each path is checked against those that came before."""
    context.meta.setdefault(_READ, []).append(source)
    for path in context.meta.get(_WRITTEN, {}).values():
        _check_apart(source, path)
    if _is_same_file(source, _STANDARD_OUTPUT):
        raise InputError(f"standard output goes to {source}, the input; send it to another file")


def check_outputs_in(folder: str, markup: str | None, *, follow_symlinks: bool) -> None:
    """For a source that is a folder, once the flags say how it is read."""
    for path in filter(os.path.isfile, click.get_current_context().meta.get(_WRITTEN, {}).values()):
        from linkgraph.site.own_files import check_replaceable

        check_replaceable(path, folder, follow_symlinks=follow_symlinks, markup=markup)


def _check_is_no_hosts_file(path: str) -> None:
    """Such a file may lie anywhere round the site, or round an archive of it."""
    if os.path.isfile(path):
        from linkgraph.site.resolving.hosts import HOST_FILES

        if os.path.basename(os.path.realpath(path)) in HOST_FILES:
            raise InputError(
                f"cannot write {path}: it holds a host's settings; give the output another name"
            )


def _check_apart(source: str, path: str) -> None:
    if _is_same_file(source, path):
        name = "the file on standard input" if source == "-" else f"the input {source}"
        raise InputError(f"cannot write {path}: it is {name}; give the output another name")


def _is_same_file(source: str, output: str | int) -> bool:
    try:
        read, written = os.stat(_STANDARD_INPUT if source == "-" else source), os.stat(output)
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(written.st_mode) and os.path.samestat(read, written)
