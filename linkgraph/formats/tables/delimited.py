"""From lines of text to a table: the delimiter, quotes, comments and the decimal mark."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.arrows import arrow_rows, has_arrows
from linkgraph.formats.tables.cells import Values, decimal_mark, is_word
from linkgraph.formats.tables.literals import is_literal, literal_rows
from linkgraph.formats.tables.long_rows import LongRows
from linkgraph.formats.tables.table import Entries, Row, Table

SPACES = " "
_DELIMITER_NAMES = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", SPACES: "spaces"}
_SAMPLE_LINES = 60
_SAMPLE_CHARACTERS = 2000
_LONG_LINE = 200
_HEAD_ROWS = 3

_COMMENT_MARKS = ("#", "%", "//")
_TRAILING_COMMENT = re.compile(r"(?<=\d)\s+(?:#|%|//)\s.*")
_QUOTED = re.compile(r'"[^"]*"')
_NUMBERS_SIDE_BY_SIDE = re.compile(r"[-+.\deE]*\d[.]?(?: +[-+]?[.\d][-+.\deE]*)+")
_RULE = re.compile(r"[\s|+:]*[-=_]{3}[-=_|+:\s]*|\|(?:\s*:?-+:?\s*\|)+\s*")
_R_INDEX = re.compile(r"\[,(\d+)\]|^\s*\[(\d+),\]")
_NETWORKX_DATA = re.compile(r"\s\{(?:'.*)?\}\Z")
_NETWORKX_WEIGHT = re.compile(r"'weight': (?:np\.\w+\()?([^,)}]+)")
_SCALE_FACTOR = re.compile(r"\s*1\.0e[+-]\d+ \*\s*")


def read_table(file: InputFile) -> Table:
    sample = [line[:_SAMPLE_CHARACTERS] for _, line in islice(_content(file), _SAMPLE_LINES)]
    if any("\0" in line for line in sample):
        raise file.error("this is not text; name its format with --input-format, or --encoding")
    if file.options.delimiter is None and is_literal("\n".join(sample)):
        text = "\n".join(line for _, line in file.lines())
        rows = [Row(line, cells) for line, cells in literal_rows(text)]
        return Table(file, rows, Values(".")).noting("a matrix literal")
    if file.options.delimiter is None and has_arrows(sample):
        return Table(file, list(arrow_rows(file, _content(file))), Values("."))
    return _Splitter(file, sample).table()


def _content(file: InputFile) -> Iterator[tuple[int, str]]:
    for number, line in file.lines():
        if _SCALE_FACTOR.fullmatch(line):
            raise file.error("a scaled display is rounded; save it with writematrix", number)
        if line.strip() and not _is_plain_comment(line) and not _RULE.fullmatch(line):
            yield number, _R_INDEX.sub(r"\1\2", line)


def _is_plain_comment(line: str) -> bool:
    return re.match(r"\s*(?:[#%]+|//)(?: |\Z)|%%|```|sep=.\Z", line) is not None


def _delimiter(sample: list[str]) -> str:
    """The delimiter that most lines have. Titles and notes may lack it, but rows may not."""
    lines = [_QUOTED.sub("q", line) for line in sample]
    counts = {}
    for delimiter in "\t;|,":
        having = [line for line in lines if delimiter in line]
        against = sum(0.4 if _is_prose(line) else 1 for line in lines if delimiter not in line)
        if len(having) > against and not _really_spaced(having, delimiter):
            counts[delimiter] = len(having)
    # Commas come last, as they also stand in labels and numbers.
    return next((d for d, count in counts.items() if count > 0.6 * max(counts.values())), SPACES)


def _is_prose(line: str) -> bool:
    words = line.split()
    return len(words) < 2 or 2 * sum(map(is_word, words[:20])) > len(words[:20])


def _really_spaced(lines: list[str], delimiter: str) -> bool:
    """Whether the delimiter is a decimal comma, an indent or a line's end among spaced numbers."""
    cells = [cell.strip() for line in lines for cell in line.split(delimiter)]
    if not any(map(_NUMBERS_SIDE_BY_SIDE.fullmatch, cells)):
        return (
            delimiter == "\t"
            and all("\t" not in line.strip() for line in lines)
            and (all(" " in line.strip() or any(d in line for d in ",;") for line in lines))
        )
    words = [word for line in lines for word in line.rstrip(f" {delimiter}").split()[:-1]]
    lasts = [line.rstrip(f" {delimiter}").split()[-1:] for line in lines]
    return not any(delimiter in word and is_word(word) for word in chain(words, *lasts))


class _Splitter:
    def __init__(self, file: InputFile, sample: list[str]) -> None:
        self._file = file
        self._delimiter = file.options.delimiter or _delimiter(sample)
        self._spaced = self._delimiter == SPACES
        split = [self._split(line, iter(())) for line in sample]
        self._common_width = Counter(map(len, split)).most_common(1)[0][0] if split else 0
        runs = [len(cells[0]) for cells in split if len(cells) == 1 and cells[0].isdigit()]
        # Rows of digits with no delimiter, as in "0110".
        self._run = max(runs) if self._spaced and 2 * len(runs) >= len(split) > 0 < len(runs) else 0

        cells = [cell for cells in split for cell in cells[:200]]
        # Semicolons are what spreadsheets write where the comma is the decimal mark.
        by_custom = "," if self._delimiter == ";" and any("," in cell for cell in cells) else None
        self._values = Values(file.options.decimal or decimal_mark(cells) or by_custom)
        self._long_rows = LongRows(None if self._spaced else self._delimiter)
        mark = re.escape(self._delimiter)
        self._first_cell = re.compile(
            r'\s*("(?:[^"]|"")*"|[^"\s]+)\s+'
            if self._spaced
            else rf'( *"(?:[^"]|"")*" *|[^"{mark}]*){mark}'
        )

    def table(self) -> Table:
        name = _DELIMITER_NAMES.get(self._delimiter, repr(self._delimiter))
        table = Table(self._file, list(self._rows()), self._values, self._spaced)
        table = table.noting("no delimiter" if self._run > 1 else f"split at {name}")
        if self._values.mark == ",":
            table = table.noting("decimal commas")
        return table

    def _rows(self) -> Iterator[Row]:
        lines = self._file.lines()
        long_lines, is_first = 0, True
        for number, line in lines:
            if self._is_skipped(line):
                continue
            long_lines += len(line) > _LONG_LINE
            # The first long lines stay text, as one may be a header of numbers.
            is_body = long_lines > _HEAD_ROWS and len(line) > _LONG_LINE
            if self._run > 1 and line.strip().isdigit():
                is_size = is_first and line.strip() == str(self._run)
                line = line if is_size else " ".join(line.strip())
                is_first = False
            if is_body and (row := self._numeric_row(number, line)):
                yield row
            else:
                yield Row(number, self._split(line, self._continuation(number, lines)))

    def _is_skipped(self, line: str) -> bool:
        start = line[:40].lstrip()
        if start.startswith(_COMMENT_MARKS):
            # "#python,#rust" is a row of tags, not a comment, if it has a row's width.
            is_row = not self._spaced and line.count(self._delimiter) + 1 == self._common_width
            return _is_plain_comment(line) or not is_row
        if start.startswith(("-", "=", "_", "|", "+", ":", "s", "`")):
            return _is_plain_comment(line) or _RULE.fullmatch(line) is not None
        return False

    def _continuation(self, start: int, lines: Iterator[tuple[int, str]]) -> Iterator[str]:
        """The lines that a quoted cell runs on into."""
        yield from (f"{line}\n" for _, line in lines)
        raise self._file.error("a quote is never closed; close it or remove it", start)

    def _split(self, line: str, more: Iterator[str]) -> list[str]:
        if "[" in line:
            line = _R_INDEX.sub(r"\1\2", line)
        if self._spaced:
            if line.endswith("}") and (data := _NETWORKX_DATA.search(line)):
                weight = _NETWORKX_WEIGHT.search(data[0])
                line = f"{line[: data.start()]} {weight[1] if weight else ''}"
            line = line.strip().rstrip(";,").replace("\t", " ").replace(" | ", " ")
        if '"' in line:
            reader = csv.reader(
                chain([f"{line}\n"], more), delimiter=self._delimiter, skipinitialspace=True
            )
            try:
                return [cell.strip() for cell in next(reader)]
            except csv.Error as error:
                raise self._file.error(f"{error}; look for a quote left open") from error
        if "#" in line or "%" in line or "//" in line:
            line = _TRAILING_COMMENT.sub("", line)
        if self._spaced:
            return line.split()
        return [cell.strip() for cell in line.split(self._delimiter)]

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
        if (values := self._long_rows.numbers(rest)) is None:
            return None
        entries = Entries.of(values, self._file.options.keep_zeros)
        return Row(number, self._split(first[1], iter(())) or [""], entries)
