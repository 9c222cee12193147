"""A sparse matrix as R prints it, with a dot for each zero and perhaps a bar for each one."""

import re

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values, is_word
from linkgraph.formats.tables.matrix_table import Sides, read_matrix
from linkgraph.formats.tables.table import Row, Table
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option

_SIZE = re.compile(r"([1-9]\d{0,9}) x ([1-9]\d{0,9}) sparse Matrix of class")
_CELLS = {".": "0", "|": "1", ":": "0", "N": "NA"}
_NO_NAME = re.compile(r"\[\d+,\]|\[,\d+\]")
# The names of the two dimensions take a line more than those of the columns.
_MOST_HEADER_LINES = 2


def read_r_sparse(file: InputFile) -> IndexedGraph:
    # knitr starts each line of R's output with a mark, and the console each command.
    lines = [(number, re.sub(r"\A\s*#[#>]", "", text).strip()) for number, text in file.lines()]
    lines = [(number, text) for number, text in lines if text and not text.startswith(">")]
    size = _SIZE.match(lines[0][1]) if lines else None
    if size is None:
        raise file.error("it must start with R's line on the size and the class; add it")
    height, width = map(int, size.groups())
    rest = [Row(number, text.split()) for number, text in lines[1:] if not text.startswith("[[")]
    above, body = rest[:-height], [_row(row, width) for row in rest[-height:]]
    is_whole = len(body) == height and len(above) <= _MOST_HEADER_LINES
    if not is_whole or any(row.width <= width or any(map(is_word, row.cells[1:])) for row in body):
        raise file.error(
            f"R has not printed {height:,} whole rows of {width:,} cells; "
            "save the matrix with writeMM, or with write.csv(as.matrix(...))"
        )
    has_stubs = not _NO_NAME.fullmatch(body[0].cell(0))
    rows = body if has_stubs else [Row(row.line, row.cells[1:]) for row in body]
    sides = Sides.ROWS if has_stubs else Sides.NONE
    names = _column_names(above, body, width)
    if names:
        rows = [Row(above[-1].line, [""] * has_stubs + names), *rows]
        sides = Sides.BOTH if has_stubs else Sides.COLUMNS
    # Where R leaves the names of the columns out, it still shows the first few.
    shown = re.findall(r"[‘'](.*?)[’']", next((text for _, text in lines if text[:2] == "[["), ""))
    are_others = any(name != row.cell(0) for name, row in zip(shown, body, strict=False))
    if are_others and not file.options.has_two_modes:
        raise file.error(
            "its columns are not its rows, and R has left their names out; print it with "
            f"col.names = TRUE, or say {option('two_mode', True)} if they are different things"
        )
    file.assumed.append("R's print of a sparse matrix")
    return read_matrix(Table(file, rows, Values.with_mark(".")), sides)


def _row(words: Row, width: int) -> Row:
    """Its label, which may have spaces, and its cells."""
    cells = [_CELLS.get(word, word) for word in words.cells[-width:]]
    label = " ".join(words.cells[:-width])
    return Row(words.line, [label, *cells] if label else cells)


def _column_names(above: list[Row], body: list[Row], width: int) -> list[str]:
    """Empty if R left them out. Those with spaces cannot be told apart, unless rows have them."""
    words = above[-1].cells[len(above) - 1 :] if above else []
    stubs = [row.cell(0) for row in body]
    if " ".join(words) == " ".join(stubs):
        return stubs
    return words if len(words) == width and not _NO_NAME.fullmatch(words[0]) else []
