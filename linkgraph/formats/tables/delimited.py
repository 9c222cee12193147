"""From text to a table: lines that a delimiter splits, with their quotes and comments."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import (
    SAMPLE_ROWS,
    Values,
    are_most,
    decimal_mark,
    is_word,
    likely_mark,
)
from linkgraph.formats.tables.delimiters import (
    NAMES,
    SPACES,
    Delimiter,
    delimiter_of,
    is_running_text,
)
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.large_tables import COMMENT_MARKS, LineReader, LongRows
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.formats.tables.notations import typed_edges
from linkgraph.formats.tables.table import Bulk, Row, Table
from linkgraph.messages import either, option
from linkgraph.text import listed

_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 2000
_PLAIN_COMMENT = re.compile(r"\s*+(?:[#%]++|//)(?: |\Z)")
_RULE = re.compile(r"[\s|+:]*+[-=_]{3}[-=_|+:\s]*+|\|(?:\s*+:?-++:?\s*+\|)++\s*+")
_WRAPPER = re.compile(r"\s*+```\w*+\s*+|sep=.")
_SCALE_FACTOR = re.compile(r"\s*+1\.0e[+-]\d+ \*\s*")

# A table with more columns is a matrix, whose rows of numbers are reduced to their edges.
_NARROW = 50
_LONG_LINE = 200
_HEAD_ROWS = 3
_HEAD_LINES = 2 * SAMPLE_ROWS

_TRAILING_COMMENT = re.compile(r"(?<=\d)\s++(?:#|%|//)\s.*")
_R_INDEX = re.compile(r"(?<!\S)\[(?:,(\d+)|(\d+),)\](?!\S)")
_R_ROW = re.compile(r"\s*+\[\d+,\]\s|.*\[,1\] +\[,2\]")


def read_table(file: InputFile) -> Table:
    sample = [_shortened(line) for _, line in islice(_content(file), _SAMPLE_LINES)]
    if any("\0" in line for line in sample):
        raise file.error(
            f"this is not text; name its format with {option('input_format')}, "
            f"or {option('encoding')}"
        )
    if file.options.delimiter is None and file.shape != "nodes":
        table = typed_edges(file, sample, _content(file))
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
                "this seems to be running text, and no table; "
                "if each line is a node and its neighbours, "
                f"say {option('input_format', 'adjlist')}, or else name its {option('delimiter')}"
            )
    return _RowSplitter(file, sample).table()


def _content(file: InputFile) -> Iterator[tuple[int, str]]:
    for number, line in file.lines():
        if _SCALE_FACTOR.fullmatch(line):
            raise file.error("a scaled display is rounded; save it with writematrix", number)
        if line.strip() and not _is_plain_comment(line) and not _is_decoration(line):
            yield number, line


def _shortened(line: str) -> str:
    """The start of a line; and if its first cell is longer than that, the start of its second."""
    line = line.lstrip(" ")
    mark = re.search("[,;\t|]", line)
    if mark and mark.start() >= _SAMPLE_CHARACTERS:
        line = line[: _SAMPLE_CHARACTERS // 2] + line[mark.start() :]
    return line[:_SAMPLE_CHARACTERS]


def _is_plain_comment(line: str) -> bool:
    """
    >>> _is_plain_comment("# by hand"), _is_plain_comment("#python,#rust")
    (True, False)
    """
    return _PLAIN_COMMENT.match(line) is not None


def _is_decoration(line: str) -> bool:
    """A rule, a code fence, or Excel's word on the delimiter.

    >>> _is_decoration("|---|---|"), _is_decoration("```csv"), _is_decoration("```c,d")
    (True, True, False)
    """
    return bool(_RULE.fullmatch(line) or _WRAPPER.fullmatch(line))


class _RowSplitter:
    """Learns from a sample how the lines are written, and then splits them all."""

    def __init__(self, file: InputFile, sample: list[str]) -> None:
        self._file = file
        self._is_from_r = any(map(_R_ROW.match, sample))
        if self._is_from_r:
            sample = [_R_INDEX.sub(r"\1\2", line) for line in sample]
        given = file.options.delimiter
        if given:
            found = Delimiter(given)
        else:
            found = delimiter_of(sample, expects_spaces=file.is_named_as_list)
        self._delimiter, self._rival = found
        self._spaced = self._delimiter == SPACES
        may_guess = not given and len(sample) > 1
        self._has_bars = may_guess and are_most(" | " in line for line in sample)
        self._has_end_marks = may_guess and all(
            line.rstrip().endswith((";", ",")) for line in sample
        )

        split = [self._split(0, line, None) for line in sample]
        self._width = Counter(map(len, split)).most_common(1)[0][0] if split else 0
        self._run = _run_length(split) if self._spaced else 0
        self._names = {cell for row in split for cell in row[:2]}
        self._has_tags = any(cell.startswith(COMMENT_MARKS) for row in split for cell in row[1:2])
        self._has_odd_quotes = self._spaced and _has_needless_quotes(sample, file.is_named_as_list)
        is_from_a_program = self._is_from_r or (self._spaced and file.is_named_as_list)
        self._mark = file.options.decimal or ("." if is_from_a_program else None)
        """The user's, the format's, or that of the long rows, which keep no text."""
        self._long_rows = LongRows(
            None if self._spaced else self._delimiter, keep_zeros=file.options.keep_zeros
        )
        self._first_cell = _first_cell_pattern(self._delimiter)
        self._comment: Row | None = None
        self._doubtful_comments: list[int] = []

    def table(self) -> Table:
        with self._file.opened() as text:
            parts = list(self._parts(LineReader(text)))
        rows = [part for part in parts if isinstance(part, Row)]
        bulk = [part for part in parts if isinstance(part, Bulk)]
        name = NAMES.get(self._delimiter, repr(self._delimiter))
        evidence = ["no delimiter" if self._run > 1 else f"split at {name}"]
        inner = [cell for row in rows[1:SAMPLE_ROWS] for cell in row.cells[1:SAMPLE_ROWS]]
        if (self._mark or decimal_mark(inner) or likely_mark(inner, self._delimiter, [])) == ",":
            evidence.append("decimal commas")
        return Table(
            self._file,
            rows,
            Values.with_mark(self._mark),
            self._spaced,
            bulk,
            delimiter=None if self._mark else self._delimiter,
            comment=self._comment,
            evidence=tuple(evidence),
            doubts=tuple(self._doubts(name)),
        )

    def _doubts(self, delimiter_name: str) -> Iterator[str]:
        if self._rival is not None:
            word = {SPACES: "space", "\t": "tab"}.get(self._rival)
            quoted = either(f"--delimiter '{self._rival}'", option("delimiter", self._rival))
            remedy = option("delimiter", word) if word else quoted
            yield f"split at {delimiter_name}; if {NAMES[self._rival]} are meant, say {remedy}"
        if self._doubtful_comments:
            yield (
                f"skipped as comments the lines {listed(self._doubtful_comments)}; "
                "if one is a row, put its first name in quotes"
            )
        if self._has_odd_quotes:
            yield 'took the quotes off some names; to keep them, write """name"""'

    def _parts(self, lines: LineReader) -> Iterator[Row | Bulk]:
        long_lines = 0
        filled = 0
        is_narrow = 1 < self._width <= _NARROW
        for number, line in lines:
            if line[:_LONG_LINE].lstrip().startswith(COMMENT_MARKS) and self._is_comment(line):
                self._note_comment(number, line, is_above=not filled)
                continue
            if _is_decoration(line):
                continue
            is_size = not filled and line.strip() == str(self._run)
            if self._run > 1 and line.strip().isdigit() and not is_size:
                line = " ".join(line.strip())
            row = None
            if self._width > _NARROW and len(line) > _LONG_LINE:
                long_lines += 1
                # The first long lines stay text, as one may be a header of numbers.
                if long_lines > _HEAD_ROWS:
                    row = self._numeric_row(number, line)
            if row is None:
                row = Row(number, self._split(number, line, lines))
            if self._is_filled(row):
                filled += 1
            yield row
            if is_narrow and filled > _HEAD_LINES:
                while bulk := lines.bulk(self._delimiter, self._width):
                    yield bulk

    def _is_filled(self, row: Row) -> bool:
        """Among runs of digits, a word is a title, which does not count."""
        if not any(row.cells):
            return False
        return not self._run or not is_word(row.cells[0])

    def _is_comment(self, line: str) -> bool:
        """``#python,#rust`` is a row of tags if it has a row's width."""
        if _is_plain_comment(line):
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
            starts_with_a_node = not self._names.isdisjoint(cells[:1])
            may_be_meant = starts_with_a_node or not _is_plain_comment(line)
            could_be_row = may_be_meant and len(line.split()) == self._width
        else:
            could_be_row = not is_above and len(cells) == self._width
        if could_be_row and self._width > 1 and not end_columns(cells):
            self._doubtful_comments.append(number)

    def _split(self, number: int, line: str, more: LineReader | None) -> list[str]:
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
        is_still_a_row = len(cells) > 1 or len(line.split()) > 3
        return bare if is_still_a_row else line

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

    def _split_quoted(self, number: int, line: str, more: LineReader | None) -> list[str]:
        if self._spaced:
            parts = self._without_end_mark(line).split('"')
            parts[::2] = map(self._tidied, parts[::2])
            line = '"'.join(parts)
        taken = [f"{line}\n"]
        lines: Iterator[str] = iter([*taken])
        if more is not None and not self._spaced:
            lines = chain(lines, self._continuation(number, more, taken))
        is_strict = self._spaced and more is not None
        reader = csv.reader(
            lines, delimiter=self._delimiter, skipinitialspace=True, strict=is_strict
        )
        try:
            row = next(reader)
        except csv.Error as error:
            problem = f"{error}; close the quote, and double any inside a name"
            raise self._file.error(problem, number) from error
        if len(taken) > 1:
            self._check_for_stray_quotes(number, taken)
        return [cell.strip() for cell in row]

    def _check_for_stray_quotes(self, number: int, lines: list[str]) -> None:
        """Two of them, such as inch marks, make one cell of all the rows between."""
        problem = f"a quote runs on to line {number + len(lines) - 1}; remove it if it is stray"
        if not self._closes_its_quotes("".join(lines)):
            raise self._file.error(f"{problem}, and double any inside a name", number)
        look_like_rows = {line.count(self._delimiter) + 1 for line in lines} == {self._width}
        if look_like_rows and self._width > 1 and not self._file.options.delimiter:
            raise self._file.error(f"{problem}, or else name the {option('delimiter')}", number)

    def _closes_its_quotes(self, text: str) -> bool:
        mark = re.escape(self._delimiter)
        cell = rf'(?: *+"(?:[^"]|"")*+" *+|(?! *")[^{mark}\n]*+)'
        return re.fullmatch(rf"{cell}(?:{mark}{cell})*+\n", text) is not None

    def _continuation(self, start: int, lines: LineReader, taken: list[str]) -> Iterator[str]:
        for _, line in lines:
            taken.append(f"{line}\n")
            yield taken[-1]
        raise self._file.error("a quote is never closed; close it or remove it", start)

    def _numeric_row(self, number: int, line: str) -> Row | None:
        """A long row whose cells after the first are numbers."""
        first = self._first_cell.match(line)
        if first is None:
            return None
        rest = line[first.end() :]
        if self._mark is None and ("." in rest or ("," in rest and self._delimiter != ",")):
            self._mark = decimal_mark(self._split(number, rest, None))
            if self._mark is None:
                return None
        if self._mark == ",":
            if "." in rest or self._delimiter == ",":
                return None
            rest = rest.replace(",", ".")
        entries = self._long_rows.entries(rest)
        if entries is None:
            return None
        return Row(number, self._split(number, first[1], None) or [""], entries)


def _first_cell_pattern(delimiter: str) -> re.Pattern[str]:
    if delimiter == SPACES:
        return re.compile(r'\s*+("(?:[^"]|"")*+"|[^"\s]++)\s+')
    mark = re.escape(delimiter)
    return re.compile(rf'( *+"(?:[^"]|"")*+" *|[^"{mark}]*+){mark}')


def _run_length(rows: list[list[str]]) -> int:
    """The length of the rows, if most are digits with no delimiter.

    >>> _run_length([["011"], ["100"], ["000"]]), _run_length([["3"], ["0", "1"], ["1", "0"]])
    (3, 0)
    """
    runs = [len(cells[0]) for cells in rows if len(cells) == 1 and cells[0].isdigit()]
    if len(runs) < len(rows) / 2:
        return 0
    return max(runs, default=0)


def _has_needless_quotes(sample: list[str], never_quoted: bool = False) -> bool:
    """Whether a word is in quotes that others do without, so that they may be part of it.

    >>> _has_needless_quotes(['"a" b']), _has_needless_quotes(['"a" "b"', '"New York" "b" 2'])
    (True, False)
    """
    words = re.findall(r'"[^"]*+"(?!\S)|\S+', "\n".join(sample))
    has_quoted = any(re.fullmatch(r'"[^\s"#%/]*"', word) for word in words)
    has_bare = any(is_word(word) and '"' not in word for word in words)
    return has_quoted and (has_bare or never_quoted)
