"""Matrices pasted from code or typeset text, respelt as plain lines of cells."""

import re
from collections.abc import Iterator

_OPENING = re.compile(
    r"""
    ^[ \t]*(?:[\w .\[\]]{1,60}(?:=|<-|:=)\s*)?   # A =
    (?:[\w.]+\((?=\s*\[))?                       # np.array(
    (?=[\[{(][\s\[{(]*(?:[-+.\d]|true|false|inf|nan))
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_TOKEN = re.compile(r"[\[\]{}();\n]|(?:#|%|//)[^\n]*|dtype=[\w.]+|[^\s,\[\]{}();]+")
_LATEX = re.compile(
    r"\\begin\{(?:[pbBvV]?matrix|(?:array|tabular)\}\{[^}]*)\}(.*?)\\end", re.DOTALL
)
_R_INDEX = re.compile(r"\[,\d+\]|^\s*\[\d+,\]", re.MULTILINE)


def is_literal(head: str) -> bool:
    """Whether a text that starts so is a matrix in brackets or in LaTeX.

    >>> is_literal("A = [0 1; 1 0];"), is_literal("[1,] 0 1"), is_literal("(1),0,1")
    (True, False, False)
    """
    if "\\begin{" in head:
        return True
    opening = _OPENING.search(head)
    if not opening or _R_INDEX.search(head):
        return False
    # A label such as "[1]" or "(0,1)" has the cells of its row after it.
    label = r"[\[{(][^\[\]{}()\n]*[\]})][ \t,;]*[-\w]"
    return not re.match(label, head[opening.end() :]) and not _has_table(head[: opening.start()])


def _has_table(text: str) -> bool:
    return re.search(r"^(?![#%/]).*\d[,;\t]|^[,;\t]", text, re.MULTILINE) is not None


def literal_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of a text for which `is_literal` holds, each with its line number."""
    if latex := _LATEX.search(text):
        line = text.count("\n", 0, latex.start(1)) + 1
        for row in latex[1].split("\\\\"):
            cells = re.sub(r"\\hline|\$", "", row).split("&")
            yield line + row.rstrip().count("\n"), [cell.strip() for cell in cells]
            line += row.count("\n")
    elif opening := _OPENING.search(text):
        yield from _bracketed_rows(text, opening.end())


def _bracketed_rows(text: str, start: int) -> Iterator[tuple[int, list[str]]]:
    line, depth = text.count("\n", 0, start) + 1, 0
    cells: list[str] = []
    for match in _TOKEN.finditer(text, start):
        token = match[0]
        # A row in brackets of its own may run over several lines, as numpy prints it.
        if cells and (token in "]});" or (token == "\n" and depth < 2)):
            yield line, cells
            cells = []
        if token in "[{(]})":
            depth += 1 if token in "[{(" else -1
        elif token == "\n":
            line += 1
        elif token != ";" and not token.startswith(("#", "%", "//", "dtype=")):
            cells.append(token)
    if cells:
        yield line, cells
