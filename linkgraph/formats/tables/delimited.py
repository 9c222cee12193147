"""From text to a table: typed edges, a literal, or else lines that a delimiter splits."""

import re
from collections.abc import Iterator
from itertools import islice

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values, is_word
from linkgraph.formats.tables.delimiters import SPACES, is_running_text
from linkgraph.formats.tables.line_reader import is_decoration, is_plain_comment
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.formats.tables.notations import edge_rows, notation_of
from linkgraph.formats.tables.splitting import RowSplitter
from linkgraph.formats.tables.table import Row, Table
from linkgraph.text import counted

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 2000
_MOST_TITLES = 2
_SCALE_FACTOR = re.compile(r"\s*+1\.0e[+-]\d+ \*\s*")


def read_table(file: InputFile) -> Table:
    sample = [_shortened(line) for _, line in islice(_content(file), _SAMPLE_LINES)]
    if any("\0" in line for line in sample):
        raise file.error("this is not text; name its format with --input-format, or --encoding")
    if file.options.delimiter is None and file.shape != "nodes":
        table = _typed_edges(file, sample)
        if table:
            return table
        head = "\n".join(sample)
        # In a list of networkx's, a lone bracket is part of a name.
        may_be_literal = not file.is_named_as_list or re.search(r"\[\s*[\[(]", head)
        if may_be_literal and is_literal(head):
            rows = [Row(line, cells) for line, cells in literal_rows(file.text())]
            return Table(file, rows, Values.with_mark(".")).noting("a matrix literal")
        if file.shape is None and is_running_text(sample):
            raise file.error(
                "this seems to be running text, and no table; if each line is a node and its "
                "neighbours, say --input-format adjlist, or else name its --delimiter"
            )
    return RowSplitter(file, sample).table()


def _typed_edges(file: InputFile, sample: list[str]) -> Table | None:
    for titles in range(min(len(sample), _MOST_TITLES + 1)):
        below = sample[titles:]
        notation = notation_of(below) if len(below) > titles else None
        if notation:
            rows = list(edge_rows(file, notation, islice(_content(file), titles, None)))
            values = Values.with_mark(file.options.decimal)
            delimiter = None if file.options.decimal else SPACES
            table = Table(file, rows, values, delimiter=delimiter, has_header=True)
            if titles:
                table = table.noting(f"{counted(titles, 'line')} of titles skipped")
            if file.is_named_as_list and all(len(line.split()) in (2, 3) for line in sample):
                return table.doubting(
                    "read its marks as arrows; --delimiter space keeps them in names"
                )
            return table
        if not _could_be_title(sample[titles]):
            break
    return None


def _could_be_title(line: str) -> bool:
    """
    >>> _could_be_title("Edges, 2024:"), _could_be_title("Source,Target"), _could_be_title("- 2 -")
    (True, False, False)
    """
    return any(map(is_word, line.split()[:1])) and not re.search(r"[,;\t]\S", line)


def _content(file: InputFile) -> Iterator[tuple[int, str]]:
    for number, line in file.lines():
        if _SCALE_FACTOR.fullmatch(line):
            raise file.error("a scaled display is rounded; save it with writematrix", number)
        if line.strip() and not is_plain_comment(line) and not is_decoration(line):
            yield number, line


def _shortened(line: str) -> str:
    """The start of a line; and if its first cell is longer than that, the start of its second."""
    line = line.lstrip(" ")
    mark = re.search("[,;\t|]", line)
    if mark and mark.start() >= _SAMPLE_CHARACTERS:
        line = line[: _SAMPLE_CHARACTERS // 2] + line[mark.start() :]
    return line[:_SAMPLE_CHARACTERS]
