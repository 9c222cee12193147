"""The script's modules as one script, since a page on disk may not import others.

A module may use ``import { a, b } from "./path.js";`` and put ``export`` before a function, a
class or a constant. Each keeps its own scope, and may ``await``.
"""

import posixpath
import re
from graphlib import TopologicalSorter
from importlib.resources import files

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


def linked_script() -> str:
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    pending = ["main.js"]
    while pending:
        path = pending.pop()
        if path not in sources:
            sources[path] = files(__package__).joinpath("script", path).read_text("utf-8")
            imports[path] = [_resolved(path, found[2]) for found in _IMPORT.finditer(sources[path])]
            pending += imports[path]
    modules = [_wrapped(path, sources[path]) for path in TopologicalSorter(imports).static_order()]
    return f'(async () => {{\n"use strict";\nconst modules = {{}};\n{"".join(modules)}}})();'


def _resolved(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _wrapped(path: str, source: str) -> str:
    def as_a_look_up(found: re.Match[str]) -> str:
        return f'const {found[1]} = modules["{_resolved(path, found[2])}"];'

    body = _EXPORT.sub("", _IMPORT.sub(as_a_look_up, source))
    exports = ", ".join(_EXPORT.findall(source))
    return f'modules["{path}"] = await (async () => {{\n{body}return {{ {exports} }};\n}})();\n'
