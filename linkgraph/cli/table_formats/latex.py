"""A table as a LaTeX tabular, with the rules of booktabs where the document loads it."""

import re
from collections.abc import Iterator

from linkgraph.cli.table_formats.typesetting import SetColumn

_COMMANDS = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        # At the start of a row, these would be an argument of the line break before it.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_EXPONENT = re.compile(r"e\+?(-?)0*(\d+)")
_RULES = ("toprule", "midrule", "bottomrule")


def latex(columns: list[SetColumn]) -> Iterator[str]:
    if not columns:
        return
    yield "".join(rf"\providecommand{{\{rule}}}{{\hline}}" for rule in _RULES) + "%"
    sides = "".join("r" if column.is_numeric else "l" for column in columns)
    yield rf"\begin{{tabular}}{{{sides}}}"
    yield r"\toprule"
    if any(column.heading for column in columns):
        yield " & ".join(escaped(column.heading) for column in columns) + r" \\"
        yield r"\midrule"
    cells = (map(_number if column.is_numeric else escaped, column.cells) for column in columns)
    for row in zip(*cells, strict=True):
        yield " & ".join(row) + r" \\"
    yield r"\bottomrule"
    yield r"\end{tabular}"


def escaped(text: str) -> str:
    r"""
    >>> print(escaped(r"R&D 5% --x \input"))
    R\&D 5\% -{}-x \textbackslash{}input
    """
    return _LIGATURE.sub(r"\1{}", text.translate(_COMMANDS))


def _number(text: str) -> str:
    r"""
    >>> print(*map(_number, ["0.5", "-0.5", "1.2e-09"]))
    0.5 $-0.5$ $1.2 \times 10^{-9}$
    """
    formula = _EXPONENT.sub(r" \\times 10^{\1\2}", text)
    is_plain = formula == text and not text.startswith("-")
    return text if is_plain else f"${formula}$"
