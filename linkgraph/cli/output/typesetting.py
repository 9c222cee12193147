"""A table for a reader: its columns, and those as Markdown or LaTeX."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest

from linkgraph.errors import LimitError
from linkgraph.messages import log
from linkgraph.text.cells import are_numbers, cell_text, cell_texts

_MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Typesetting:
    has_header: bool = True
    most_rows: int | None = None
    digits: int | None = None
    """Decimal places, if they are not chosen for each column."""
    has_a_figure_per_row: bool = False
    """Whether the numbers of a column are unlike, so that each has its own decimal places."""


@dataclass(frozen=True)
class SetColumn:
    heading: str
    cells: list[str]
    is_numeric: bool


def set_columns(table: Iterable[Iterable[object]], typesetting: Typesetting) -> list[SetColumn]:
    rows = iter(table)
    headings = list(next(rows, ())) if typesetting.has_header else []
    body, size = [], 0
    for row in islice(rows, typesetting.most_rows):
        body.append(list(row))
        size += len(body[-1])
        if size > _MOST_CELLS:
            raise LimitError(
                f"the table passes {_MOST_CELLS:,} cells, too many for a document; "
                "write it as .csv or .xlsx"
            )
    columns: list[SetColumn] = []
    for heading, *values in zip_longest(headings, *body):
        if typesetting.has_a_figure_per_row and columns:
            cells = [cell_texts([value], typesetting.digits)[0] or "–" for value in values]
            columns.append(SetColumn(cell_text(heading), cells, is_numeric=True))
        else:
            cells = cell_texts(values, typesetting.digits)
            columns.append(SetColumn(cell_text(heading), cells, are_numbers(values)))
    return columns


# An underscore within a word is no emphasis. The last two would start a link.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~^$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_WIDEST_PADDING = 40


def markdown(columns: list[SetColumn]) -> Iterator[str]:
    for cells in zip(*map(_padded, columns), strict=True):
        yield f"| {' | '.join(cells)} |"


def _padded(column: SetColumn) -> list[str]:
    heading, *cells = map(_for_markdown, [column.heading, *column.cells])
    width = min(max(3, *map(len, [heading, *cells])), _WIDEST_PADDING)
    if column.is_numeric:
        return [cell.rjust(width) for cell in (heading, "-" * (width - 1) + ":", *cells)]
    return [cell.ljust(width) for cell in (heading, "-" * width, *cells)]


def _for_markdown(text: str) -> str:
    r"""
    >>> print(_for_markdown("a|b <i> __init__ in_sitemap"))
    a\|b \<i\> \_\_init\_\_ in_sitemap
    """
    return _MARKUP.sub(r"\\\g<0>", text)


# LaTeX's default encoding of fonts lacks these, and T1 has them.
_ONLY_IN_T1 = {
    **{letter: rf"\k{{{base}}}" for letter, base in zip("ĄąĘęĮįŲų", "AaEeIiUu", strict=True)},
    "Ð": r"\DH",
    "ð": r"\dh",
    "Þ": r"\TH",
    "þ": r"\th",
    "Đ": r"\DJ",
    "đ": r"\dj",
    "Ŋ": r"\NG",
    "ŋ": r"\ng",
    "«": r"\guillemotleft",
    "»": r"\guillemotright",
    "„": r"\quotedblbase",
    "‹": r"\guilsinglleft",
    "›": r"\guilsinglright",
    "‚": r"\quotesinglbase",
}
# No encoding has these, so each is a letter and a rule: its height, and its width.
_STROKED = {
    "Ħ": ("H", 1.15, 0.72),
    "ħ": ("h", 1.25, 0.35),
    "Ŧ": ("T", 0.7, 0.7),
    "ŧ": ("t", 0.5, 0.35),
}
_COMMANDS = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {sign: rf"{{\fontencoding{{T1}}\selectfont{name}}}" for sign, name in _ONLY_IN_T1.items()}
    | {
        sign: rf"\mbox{{\rlap{{\rule[{height}ex]{{{width}em}}{{0.04em}}}}{letter}}}"
        for sign, (letter, height, width) in _STROKED.items()
    }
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
# A Greek letter on its own is a symbol, as in TNF-β. Those that look Latin have no command.
_LONE_GREEK = re.compile(r"(?<![\u0370-\u03ff])[α-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ](?![\u0370-\u03ff])")
_BEYOND_PDFLATEX = re.compile(r"[^\0-\u017fȘșȚț–—‘’“”…€]|[ĸĿŀŉſ]")
_EXPONENT = re.compile(r"e\+?(-?)0*(\d+)")
_RULES = ("toprule", "midrule", "bottomrule")


def latex(columns: list[SetColumn]) -> Iterator[str]:
    if not columns:
        return
    texts = (_for_latex(text) for column in columns for text in (column.heading, *column.cells))
    found = _BEYOND_PDFLATEX.search("".join(texts))
    if found:
        log.warning("pdfLaTeX may lack %r; use LuaLaTeX, with a font that has it", found[0])
    yield "".join(rf"\providecommand{{\{rule}}}{{\hline}}" for rule in _RULES) + "%"
    sides = "".join("r" if column.is_numeric else "l" for column in columns)
    yield rf"\begin{{tabular}}{{{sides}}}"
    yield r"\toprule"
    if any(column.heading for column in columns):
        yield " & ".join(_for_latex(column.heading) for column in columns) + r" \\"
        yield r"\midrule"
    cells = (map(_number if column.is_numeric else _for_latex, column.cells) for column in columns)
    for row in zip(*cells, strict=True):
        yield " & ".join(row) + r" \\"
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _for_latex(text: str) -> str:
    r"""
    >>> print(_for_latex(r"R&D 5% --x \input"))
    R\&D 5\% -{}-x \textbackslash{}input
    """
    inert = _LIGATURE.sub(r"\1{}", text.translate(_COMMANDS))
    return _LONE_GREEK.sub(_as_symbol, inert)


def _as_symbol(letter: re.Match[str]) -> str:
    r"""
    >>> print(_for_latex("TNF-β Δλ Λ"))
    TNF-$\beta$ Δλ $\Lambda$
    """
    name = unicodedata.name(letter[0]).split()[-1].lower().replace("lamda", "lambda")
    return f"$\\{name.capitalize() if letter[0].isupper() else name}$"


def _number(text: str) -> str:
    r"""
    >>> print(*map(_number, ["0.5", "-0.5", "1.2e-09"]))
    0.5 $-0.5$ $1.2 \times 10^{-9}$
    """
    formula = _EXPONENT.sub(r" \\times 10^{\1\2}", text)
    is_plain = formula == text and not text.startswith("-")
    return text if is_plain else f"${formula}$"
