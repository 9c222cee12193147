"""From lines of text to a table: quotes, comments and the decimal mark."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import SAMPLE_ROWS, Values, decimal_mark, is_word
from linkgraph.formats.tables.delimiters import (
    NAMES,
    SPACES,
    Delimiter,
    delimiter_of,
    is_running_text,
)
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.lines import COMMENT_MARKS, Lines, is_decoration, is_plain_comment
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.formats.tables.long_rows import LongRows
from linkgraph.formats.tables.notations import edge_rows, notation_of
from linkgraph.formats.tables.table import Bulk, Row, Table
from linkgraph.text import counted, listed

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 2000
# A table with more columns is a matrix, whose rows of numbers are reduced to their edges.
_NARROW = 50
_LONG_LINE = 200
_HEAD_ROWS = 3
_HEAD_LINES = 2 * SAMPLE_ROWS

_TRAILING_COMMENT = re.compile(r"(?<=\d)\s++(?:#|%|//)\s.*")
_R_INDEX = re.compile(r"(?<!\S)\[(?:,(\d+)|(\d+),)\](?!\S)")
_R_ROW = re.compile(r"\s*+\[\d+,\]\s|.*\[,1\] +\[,2\]")
_SCALE_FACTOR = re.compile(r"\s*+1\.0e[+-]\d+ \*\s*")


def read_table(file: InputFile) -> Table:
    sample = [_shortened(line) for _, line in islice(_content(file), _SAMPLE_LINES)]
    if any("\0" in line for line in sample):
        raise file.error("this is not text; name its format with --input-format, or --encoding")
    if file.options.delimiter is None and file.shape != "nodes":
        if table := _typed_edges(file, sample):
            return table
        head = "\n".join(sample)
        # In a list of networkx's, a lone bracket is part of a name.
        if is_literal(head) and (not file.is_named_as_list or re.search(r"\[\s*[\[(]", head)):
            rows = [Row(line, cells) for line, cells in literal_rows(file.text())]
            return Table(file, rows, Values(".")).noting("a matrix literal")
        if file.shape is None and is_running_text(sample):
            raise file.error(
                "this seems to be running text, and no table; if each line is a node and its "
                "neighbours, say --input-format adjlist, or else name its --delimiter"
            )
    return _Splitter(file, sample).table()


def _typed_edges(file: InputFile, sample: list[str]) -> Table | None:
    for titles in range(min(len(sample), _HEAD_ROWS)):
        is_enough = not titles or len(sample) > 2 * titles
        if is_enough and (notation := notation_of(sample[titles:])):
            rows = list(edge_rows(file, notation, islice(_content(file), titles, None)))
            table = Table(file, rows, Values(file.options.decimal or "."), has_header=True)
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


class _Splitter:
    def __init__(self, file: InputFile, sample: list[str]) -> None:
        self._file = file
        self._is_from_r = any(map(_R_ROW.match, sample))
        if self._is_from_r:
            sample = [_R_INDEX.sub(r"\1\2", line) for line in sample]
        given = file.options.delimiter
        found = (
            Delimiter(given)
            if given
            else delimiter_of(sample, expects_spaces=file.is_named_as_list)
        )
        self._delimiter, self._rival = found
        self._spaced = self._delimiter == SPACES
        self._has_bars = not given and 2 * sum(" | " in line for line in sample) > len(sample) > 1
        self._has_end_marks = not given and all(
            line.rstrip().endswith((";", ",")) for line in sample
        )
        self._has_end_marks &= len(sample) > 1

        split = [self._split(0, line, None) for line in sample]
        self._width = Counter(map(len, split)).most_common(1)[0][0] if split else 0
        self._run = _run_length(split) if self._spaced else 0
        self._names = {cell for row in split for cell in row[:2]}
        self._has_tags = any(cell.startswith(COMMENT_MARKS) for row in split for cell in row[1:2])
        self._has_odd_quotes = self._spaced and _has_needless_quotes(sample, file.is_named_as_list)
        self._values = Values(file.options.decimal or _decimal_mark(split, self._delimiter))
        self._long_rows = LongRows(
            None if self._spaced else self._delimiter, keep_zeros=file.options.keep_zeros
        )
        mark = re.escape(self._delimiter)
        self._first_cell = re.compile(
            r'\s*+("(?:[^"]|"")*+"|[^"\s]++)\s+'
            if self._spaced
            else rf'( *+"(?:[^"]|"")*+" *|[^"{mark}]*+){mark}'
        )
        self._comment: Row | None = None
        self._doubtful_comments: list[int] = []

    def table(self) -> Table:
        with self._file.opened() as text:
            parts = list(self._parts(Lines(text)))
        rows = [part for part in parts if isinstance(part, Row)]
        bulk = [part for part in parts if isinstance(part, Bulk)]
        name = NAMES.get(self._delimiter, repr(self._delimiter))
        evidence = ["no delimiter" if self._run > 1 else f"split at {name}"]
        if self._values.mark == ",":
            evidence.append("decimal commas")
        return Table(
            self._file,
            rows,
            self._values,
            self._spaced,
            bulk,
            self._comment,
            evidence=tuple(evidence),
            doubts=tuple(self._doubts(name)),
        )

    def _doubts(self, delimiter_name: str) -> Iterator[str]:
        if self._rival is not None:
            flag = {SPACES: "space", "\t": "tab"}.get(self._rival, f"'{self._rival}'")
            rival = NAMES[self._rival]
            yield f"split at {delimiter_name}; if {rival} are meant, say --delimiter {flag}"
        if self._doubtful_comments:
            yield (
                f"skipped as comments the lines {listed(self._doubtful_comments)}; "
                "if one is a row, put its first name in quotes"
            )
        if self._has_odd_quotes:
            yield 'took the quotes off some names; to keep them, write """name"""'

    def _parts(self, lines: Lines) -> Iterator[Row | Bulk]:
        long_lines = filled = 0
        for number, line in lines:
            if line[:_LONG_LINE].lstrip().startswith(COMMENT_MARKS) and self._is_comment(line):
                self._note_comment(number, line, is_above=not filled)
                continue
            if is_decoration(line):
                continue
            is_size = not filled and line.strip() == str(self._run)
            if self._run > 1 and line.strip().isdigit() and not is_size:
                line = " ".join(line.strip())
            is_long = self._width > _NARROW and len(line) > _LONG_LINE
            long_lines += is_long
            # The first long lines stay text, as one may be a header of numbers.
            row = self._numeric_row(number, line) if is_long and long_lines > _HEAD_ROWS else None
            row = row or Row(number, self._split(number, line, lines))
            filled += any(row.cells) and not (self._run and is_word(row.cells[0]))
            yield row
            if filled > _HEAD_LINES and 1 < self._width <= _NARROW:
                while bulk := lines.bulk(self._delimiter, self._width):
                    yield bulk

    def _is_comment(self, line: str) -> bool:
        """``#python,#rust`` is a row of tags if it has a row's width."""
        if is_plain_comment(line):
            return True
        if self._spaced and not self._has_tags:
            return True
        return self._width < 2 or len(self._split(0, line, None)) != self._width

    def _note_comment(self, number: int, line: str, *, is_above: bool) -> None:
        text = line.lstrip().lstrip("#%/")
        cells = self._split(0, text, None)
        if is_above and text.strip():
            self._comment = Row(number, cells)
        if self._spaced:
            could_be_row = len(line.split()) == self._width and (
                not is_plain_comment(line) or not self._names.isdisjoint(cells[:1])
            )
        else:
            could_be_row = not is_above and len(cells) == self._width
        if could_be_row and self._width > 1 and not end_columns(cells):
            self._doubtful_comments.append(number)

    def _split(self, number: int, line: str, more: Lines | None) -> list[str]:
        """`more` has the lines that a quoted cell may run on into; None for a look at a sample."""
        if self._is_from_r:
            line = _R_INDEX.sub(r"\1\2", line)
        if '"' in line:
            return self._split_quoted(number, line, more)
        if "#" in line or "%" in line or "//" in line:
            line = self._without_comment(line)
        if self._spaced:
            return self._tidied(self._without_end_mark(line)).split()
        return [cell.strip() for cell in line.split(self._delimiter)]

    def _without_comment(self, line: str) -> str:
        """In ``1 # 2``, the mark is a name."""
        words, mark, _ = line.partition(" # ")
        if self._spaced and mark and len(words.split()) > 1:
            return words
        bare = _TRAILING_COMMENT.sub("", line)
        cells = bare.split(None if self._spaced else self._delimiter)
        return bare if len(cells) > 1 or len(line.split()) > 3 else line

    def _without_end_mark(self, line: str) -> str:
        """A semicolon may end each row, or in MATLAB's way each row of numbers but the last."""
        line = line.strip()
        if not line.endswith((";", ",")):
            return line
        bare = line.rstrip(";, ")
        words = bare.split()
        is_numbers = len(words) > 1 and not any(map(is_word, words[-2:]))
        return bare if self._has_end_marks or is_numbers else line

    def _tidied(self, unquoted: str) -> str:
        spaced = unquoted.replace("\t", " ")
        return spaced.replace(" | ", " ") if self._has_bars else spaced

    def _split_quoted(self, number: int, line: str, more: Lines | None) -> list[str]:
        if self._spaced:
            parts = self._without_end_mark(line).split('"')
            parts[::2] = map(self._tidied, parts[::2])
            line = '"'.join(parts)
        lines: Iterator[str] = iter([f"{line}\n"])
        if more is not None and not self._spaced:
            lines = chain(lines, self._continuation(number, more))
        is_strict = self._spaced and more is not None
        try:
            row = next(
                csv.reader(
                    lines, delimiter=self._delimiter, skipinitialspace=True, strict=is_strict
                )
            )
        except csv.Error as error:
            problem = f"{error}; close the quote, and double any inside a name"
            raise self._file.error(problem, number) from error
        return [cell.strip() for cell in row]

    def _continuation(self, start: int, lines: Lines) -> Iterator[str]:
        yield from (f"{line}\n" for _, line in lines)
        raise self._file.error("a quote is never closed; close it or remove it", start)

    def _numeric_row(self, number: int, line: str) -> Row | None:
        """A long row whose cells after the first are numbers."""
        first = self._first_cell.match(line)
        if first is None:
            return None
        rest = line[first.end() :]
        if self._values.mark == ",":
            if "." in rest or self._delimiter == ",":
                return None
            rest = rest.replace(",", ".")
        if (entries := self._long_rows.entries(rest)) is None:
            return None
        return Row(number, self._split(number, first[1], None) or [""], entries)


def _run_length(rows: list[list[str]]) -> int:
    """The length of the rows, if most are digits with no delimiter.

    >>> _run_length([["011"], ["100"], ["000"]]), _run_length([["3"], ["0", "1"], ["1", "0"]])
    (3, 0)
    """
    runs = [len(cells[0]) for cells in rows if len(cells) == 1 and cells[0].isdigit()]
    return max(runs) if runs and 2 * len(runs) >= len(rows) else 0


def _has_needless_quotes(sample: list[str], never_quoted: bool = False) -> bool:
    """Whether a word is in quotes that others do without, so that they may be part of it.

    >>> _has_needless_quotes(['"a" b']), _has_needless_quotes(['"a" "b"', '"New York" "b" 2'])
    (True, False)
    """
    words = re.findall(r'"[^"]*+"(?!\S)|\S+', "\n".join(sample))
    has_quoted = any(re.fullmatch(r'"[^\s"#%/]*"', word) for word in words)
    has_bare = any(is_word(word) and '"' not in word for word in words)
    return has_quoted and (has_bare or never_quoted)


def _decimal_mark(rows: list[list[str]], delimiter: str) -> str | None:
    """A label such as ``1,5`` says nothing of the numbers, so the inner cells are asked first."""
    inner = [cell for cells in rows[1:] for cell in cells[1:SAMPLE_ROWS]]
    every = [cell for cells in rows for cell in cells[:SAMPLE_ROWS]]
    if mark := decimal_mark(inner):
        return mark
    if delimiter == "," and any("." in cell for cell in inner):
        return "."
    # Semicolons are what spreadsheets write where the comma is the decimal mark.
    by_custom = "," if delimiter == ";" and any("," in cell for cell in every) else None
    return decimal_mark(every) or by_custom
