"""The settings file: ``linkgraph.toml``, or ``[tool.linkgraph]`` in ``pyproject.toml``.

Its keys are the flags' names. One at the top applies to every verb that has the flag, and one in
a verb's table to that verb. They become the flags' defaults, so a flag wins.
"""

import difflib
import os
from collections.abc import Iterable
from typing import Any

import click

from linkgraph.cli.flags.paths import note_input
from linkgraph.errors import InputError
from linkgraph.messages import log
from linkgraph.text import listed

_OWN_FILE, _PROJECT_FILE = "linkgraph.toml", "pyproject.toml"
_NOT_SETTINGS = ("config", "help", "version")


def config_option() -> click.Option:
    return click.Option(
        ["--config"],
        metavar="FILE",
        is_eager=True,
        expose_value=False,
        callback=_apply,
        help=f"A settings file, or none.  [default: {_OWN_FILE}, or {_PROJECT_FILE}]",
    )


def _apply(context: click.Context, _option: click.Parameter, given: str | None) -> None:
    path = given or next(filter(os.path.isfile, (_OWN_FILE, _PROJECT_FILE)), "none")
    if path == "none" or context.resilient_parsing:
        return
    note_input(context, path)
    settings = _read(path, is_named=given is not None)
    if not settings:
        return
    _check_keys(path, settings, context.find_root().command, "")
    flags, defaults = _flags(context.command), {}
    used = []
    for table in _tables(settings, context):
        for key, value in table.items():
            flag = flags.get(_spelt(key))
            if flag is not None and not isinstance(value, dict):
                defaults[str(flag.name)] = _checked(path, key, value, flag, context)
                used.append(key)
    context.default_map = defaults
    if used:
        log.info("settings from %s: %s; --config none reads none", path, listed(used, len(used)))


def _read(path: str, *, is_named: bool) -> dict[str, Any]:
    import tomllib

    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read()
    except (OSError, UnicodeError) as error:
        if path == _PROJECT_FILE and not is_named:
            return {}
        reason = getattr(error, "strerror", "TOML must be saved as UTF-8")
        raise InputError(f"cannot read {path}: {reason}") from error
    is_shared = os.path.basename(path) == _PROJECT_FILE
    if is_shared and "tool.linkgraph" not in text and "linkgraph =" not in text:
        return {}  # Another tool's faults are not ours to report.
    try:
        whole = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}") from error
    return _our_table(whole, path)


def _our_table(whole: dict[str, Any], path: str) -> dict[str, Any]:
    """``[tool.linkgraph]`` if the file has it or is shared with other tools, or else all of it."""
    file_name = os.path.basename(path)
    tools = whole.get("tool")
    own = tools.get("linkgraph") if isinstance(tools, dict) else None
    if own is not None and not isinstance(own, dict):
        raise InputError(f"{path}: tool.linkgraph must be a table; write [tool.linkgraph]")
    holds_only_tools = own is not None and whole.keys() == {"tool"}
    if file_name == _PROJECT_FILE or holds_only_tools:
        return own or {}
    if own is not None and file_name == _OWN_FILE:
        raise InputError(f"{path} has settings both in and beside [tool.linkgraph]; keep one form")
    return own or whole


def _spelt(key: str) -> str:
    return key.replace("_", "-").removeprefix("--")


def _flags(command: click.Command) -> dict[str, click.Option]:
    """By name, the flags of a verb, or of all the verbs of a group."""
    flags = {
        _spelt(name): parameter
        for parameter in command.params
        if isinstance(parameter, click.Option)
        for name in parameter.opts
        if name.startswith("--") and _spelt(name) not in _NOT_SETTINGS
    }
    for verb in _verbs(command).values():
        flags |= _flags(verb)
    return flags


def _verbs(command: click.Command) -> dict[str, click.Command]:
    return dict(command.commands) if isinstance(command, click.Group) else {}


def _check_keys(path: str, table: dict[str, Any], command: click.Command, title: str) -> None:
    verbs, flags = _verbs(command), _flags(command)
    for key, value in table.items():
        if isinstance(value, dict) and key in verbs:
            _check_keys(path, value, verbs[key], f"{title}{key}.")
        elif isinstance(value, dict) and verbs:
            raise InputError(f"{path}: there is no verb [{title}{key}]; {_advice(key, verbs)}")
        elif isinstance(value, dict):
            raise InputError(f"{path}: {title}{key} is a table; give it a value, as the flag takes")
        elif _spelt(key) not in flags:
            raise InputError(f"{path}: there is no key {title}{key}; {_advice(key, flags)}")


def _advice(key: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(_spelt(key).lower(), list(known), 1)
    return f"did you mean {near[0]}?" if near else "--help lists the names"


def _tables(settings: dict[str, Any], context: click.Context) -> list[dict[str, Any]]:
    """Those that apply to the running verb, from the top down."""
    if context.parent is None:
        return [settings]
    above = _tables(settings, context.parent)
    own = above[-1].get(str(context.command.name))
    return [*above, own if isinstance(own, dict) else {}]


def _checked(path: str, key: str, value: Any, flag: click.Option, context: click.Context) -> Any:
    """A value as the flag would have got it from the command line."""
    if flag.is_flag:
        if not isinstance(value, bool):
            raise InputError(f"{path}: {key} must be true or false, not {value!r}")
        return value
    if isinstance(value, bool):
        raise InputError(f"{path}: {key} takes a value, not {str(value).lower()}")
    if isinstance(value, list) and not flag.multiple and flag.nargs == 1:
        raise InputError(f"{path}: {key} takes one value, not a list")
    value = _as_typed(value)
    depth_of_one_use = 1 if flag.nargs > 1 else 0
    if flag.multiple and _depth(value) <= depth_of_one_use:
        value = [value]
    try:
        flag.process_value(context, value)
    except (click.BadParameter, TypeError) as error:
        reason = error.message if isinstance(error, click.BadParameter) else "a list too many"
        raise InputError(f"{path}: {key}: {reason}") from error
    return value


def _depth(value: Any) -> int:
    """How many lists lie within each other. An empty one is as deep as any."""
    if not isinstance(value, list):
        return 0
    return 1 + max(map(_depth, value), default=1)


def _as_typed(value: Any) -> Any:
    return list(map(_as_typed, value)) if isinstance(value, list) else str(value)
