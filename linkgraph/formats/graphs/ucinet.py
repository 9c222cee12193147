"""UCINET's DL: a matrix, whole or half or as lists, with one mode or two."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, TypeAlias

from linkgraph.formats.building import FileEdges
from linkgraph.formats.direction import from_matrix
from linkgraph.formats.graphs.numbering import weight
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.modes import with_modes
from linkgraph.formats.relations import RELATION, named_relations
from linkgraph.formats.tables.cells import is_count
from linkgraph.graph import IndexedGraph
from linkgraph.text import counted, shorten

_WORD = re.compile(r'"([^"\n]*+)"|([^\s,=]++)')
_DATA = re.compile(r"\bdata[ \t]*:", re.IGNORECASE)
_BARE_DATA = re.compile(r"^[ \t]*data[ \t]*$", re.IGNORECASE | re.MULTILINE)
_PHRASE = re.compile(
    r""" "[^"\n]*+"
    | \b(?P<size>n[rcm]?)(?:\s*=\s*|[ \t]+)(?P<count>[0-9]{1,18})\b
    | \bformat\b\s*=?\s*(?P<format>\w+)
    | \bdiagonal\s*=?\s*(?P<diagonal>present|absent)\b
    | \b(?:(?P<side>row|col|column|matrix|level)[ \t]+)?
        labels(?:[ \t]*=?[ \t]*(?P<embedded>embedded)[ \t]*:?|[ \t]*:)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ALIASES = {
    "fm": "fullmatrix",
    "uh": "upperhalf",
    "lh": "lowerhalf",
    "edgelist": "edgelist1",
    "el1": "edgelist1",
    "el2": "edgelist2",
    "nodelist": "nodelist1",
    "nl1": "nodelist1",
    "nl2": "nodelist2",
    "nl1b": "nodelist1b",
}
_MATRICES = ("fullmatrix", "upperhalf", "lowerhalf")
_SIDES = {"": ("row", "column"), "col": ("column",), "level": ("matrix",)}
_MISSING = ("na", ".", "nan")

_Cell: TypeAlias = tuple[int, int, float]


class _Word(NamedTuple):
    text: str
    line: int


@dataclass
class _Header:
    sizes: dict[str, int] = field(default_factory=dict)
    format: str = "fullmatrix"
    has_diagonal: bool = True
    labels: dict[str, list[str]] = field(default_factory=dict)
    embedded: set[str] = field(default_factory=set)

    @property
    def matrix_count(self) -> int:
        return self.sizes.get("nm", 1)


class _Side:
    """The rows or the columns."""

    def __init__(self, file: InputFile, count: int, labels: list[str]) -> None:
        self._file = file
        self.count = count
        self._in_capitals = {label.upper(): label for label in reversed(labels)}
        self._positions = {label: position for position, label in enumerate(labels)}
        has_one_each = len(labels) == count and len(self._positions) == count
        if labels and not has_one_each:
            raise file.error(
                f"it has {counted(len(self._positions), 'different label')} for {count:,} nodes; "
                "give each node its own, in quotes if it holds a space"
            )

    def position(self, word: _Word, *, is_label: bool) -> int:
        if word.text in self._positions and (is_label or not is_count(word.text)):
            return self._positions[word.text]
        # UCINET turns every label into capitals.
        if word.text.upper() in self._in_capitals and not is_count(word.text):
            self._file.assumed.append("labels that differ only in case are one node")
            return self._positions[self._in_capitals[word.text.upper()]]
        if is_label and len(self._positions) < self.count:
            self._in_capitals[word.text.upper()] = word.text
            return self._positions.setdefault(word.text, len(self._positions))
        if not is_label and is_count(word.text) and 1 <= int(word.text) <= self.count:
            return int(word.text) - 1
        remedy = "mend it, or raise N" if is_label else "write its number, or say labels embedded"
        problem = f"{shorten(word.text, 30)!r} is none of the {self.count:,} nodes; {remedy}"
        raise self._file.error(problem, word.line)

    def names(self, first: int) -> list[str]:
        numbers = self._file.numbered_nodes(self.count, first)
        return [*self._positions, *numbers[len(self._positions) :]]


def read_dl(file: InputFile) -> IndexedGraph:
    header, words = _parsed(file)
    rows, columns = _sides(file, header)
    titles = header.labels.get("matrix", [])
    if len(titles) != header.matrix_count:
        titles = [""] * header.matrix_count
    names = {str(number): title or str(number) for number, title in enumerate(titles, 1)}
    chosen = [] if file.options.sheet else named_relations(file, names)
    chosen = chosen or [str(file.choice("matrix", titles, keyword="relation") + 1)]
    cells = [
        (names[number], cell)
        for number in chosen
        for cell in _cells(file, header, rows, columns, words, int(number) - 1)
    ]
    file.assumed.append(f"UCINET's {header.format}")
    return _graph(file, header, rows, columns, cells)


def attribute_rows(file: InputFile) -> list[list[object]]:
    """A header and a row for each node, of a matrix whose columns are attributes."""
    header, words = _parsed(file)
    rows, columns = _sides(file, header, are_apart=True)
    cells = _cells(file, header, rows, columns, words, 0)
    table: list[list[object]] = [[name, *[0.0] * columns.count] for name in rows.names(1)]
    for row, column, value in cells:
        table[row][column + 1] = value
    return [["id", *columns.names(1)], *table]


def _parsed(file: InputFile) -> tuple[_Header, list[_Word]]:
    text = file.text()
    start = _DATA.search(text) or _BARE_DATA.search(text)
    if start is None:
        raise file.error("there is no line DATA: in it; put the data below one")
    header = _header(file, text[: start.start()])
    first_line = text.count("\n", 0, start.end()) + 1
    lines = enumerate(text[start.end() :].split("\n"), first_line)
    words = [_Word(word, line) for line, rest in lines for word in _words(rest)]
    if not 1 <= header.matrix_count <= len(words) + 1:
        raise file.error(f"NM is {header.matrix_count:,}, which does not fit the data; mend it")
    return header, words


def _cells(
    file: InputFile, header: _Header, rows: _Side, columns: _Side, words: list[_Word], chosen: int
) -> list[_Cell]:
    read = _matrix_cells if header.format in _MATRICES else _listed_cells
    return list(read(file, header, rows, columns, words, chosen))


def _words(text: str) -> list[str]:
    return [quoted or bare for quoted, bare in _WORD.findall(text)]


def _header(file: InputFile, text: str) -> _Header:
    header = _Header()
    phrases: list[re.Match[str]] = []
    for phrase in _PHRASE.finditer(text):
        if not phrase[0].startswith('"') and not (phrases and _is_a_label(phrase, phrases[-1])):
            phrases.append(phrase)
    stops = [*(phrase.start() for phrase in phrases), len(text)][1:]
    for phrase, stop in zip(phrases, stops, strict=True):
        if phrase["size"]:
            header.sizes[phrase["size"].lower()] = int(phrase["count"])
        elif phrase["format"]:
            header.format = _ALIASES.get(phrase["format"].lower(), phrase["format"].lower())
        elif phrase["diagonal"]:
            header.has_diagonal = phrase["diagonal"].lower() == "present"
        else:
            side = (phrase["side"] or "").lower()
            for each in _SIDES.get(side, (side,)):
                if phrase["embedded"]:
                    header.embedded.add(each)
                else:
                    header.labels[each] = _words(text[phrase.end() : stop])
    if header.format not in _ALIASES.values():
        name = shorten(header.format, 30)
        raise file.error(f"the format {name} is not read; export it as a full matrix")
    return header


def _is_a_label(phrase: re.Match[str], before: re.Match[str]) -> bool:
    """In a list of labels, "Format" and "N 2" are only keywords if they have an equals sign."""
    is_in_a_list = before[0].endswith(":") and not before["embedded"]
    is_a_format = (phrase["format"] or "").lower() in _ALIASES.values()
    may_be_words = phrase["size"] or (phrase["format"] and not is_a_format)
    return bool(is_in_a_list and may_be_words and "=" not in phrase[0])


def _sides(file: InputFile, header: _Header, *, are_apart: bool = False) -> tuple[_Side, _Side]:
    """With one mode, the rows are the columns."""
    sizes, labels = header.sizes, header.labels
    height = sizes.get("nr", sizes.get("n"))
    width = sizes.get("nc", sizes.get("n"))
    if height is None or width is None:
        raise file.error("it does not give its size; write N=..., or NR=... and NC=...")
    stubs, headings = labels.get("row", []), labels.get("column", [])
    has_two_modes = are_apart or height != width or header.format.endswith("2")
    if has_two_modes or (stubs and headings and stubs != headings):
        file.check_node_count(height + width)
        return _Side(file, height, stubs), _Side(file, width, headings)
    file.check_node_count(height)
    side = _Side(file, height, stubs or headings)
    return side, side


def _matrix_cells(
    file: InputFile, header: _Header, rows: _Side, columns: _Side, words: list[_Word], chosen: int
) -> Iterator[_Cell]:
    if header.format != "fullmatrix" and rows is not columns:
        raise file.error(
            f"a {header.format} has one set of nodes; give it N and one list of labels"
        )
    size = rows.count * columns.count
    if header.format != "fullmatrix":
        size = (size + rows.count) // 2
    if not header.has_diagonal:
        size -= min(rows.count, columns.count)
    if "row" in header.embedded:
        size += rows.count
    if "column" in header.embedded:
        size += columns.count
    expected = size * header.matrix_count
    if len(words) != expected:
        raise file.error(
            f"the data has {counted(len(words), 'item')}, where its header calls for "
            f"{expected:,}; mend N, NM, the format or the data"
        )
    rest = iter(words[chosen * size :])
    order = list(range(columns.count))
    if "column" in header.embedded:
        order = [columns.position(next(rest), is_label=True) for _ in order]
    for place in range(rows.count):
        row = rows.position(next(rest), is_label=True) if "row" in header.embedded else place
        start = place if header.format == "upperhalf" else 0
        stop = place + 1 if header.format == "lowerhalf" else columns.count
        for column in range(start, stop):
            if header.has_diagonal or column != place:
                yield row, order[column], _value(file, next(rest))


def _listed_cells(
    file: InputFile, header: _Header, rows: _Side, columns: _Side, words: list[_Word], chosen: int
) -> Iterator[_Cell]:
    matrix = 0
    place = 0
    for _, group in groupby(words, lambda word: word.line):
        first, *rest = group
        if first.text in ("!", "|") and not rest:
            matrix += 1
            place = 0
            continue
        place += 1
        if header.format == "nodelist1b":  # A line for each row, which starts with its length.
            first = _Word(str(place), first.line)
        row = rows.position(first, is_label="row" in header.embedded)
        value = 1.0
        if header.format.startswith("edgelist"):
            if len(rest) > 2:
                raise file.error("an edge has two nodes and perhaps a value; mend it", first.line)
            if len(rest) == 2:
                value = _value(file, rest.pop())
        ends = [columns.position(word, is_label="column" in header.embedded) for word in rest]
        if matrix >= header.matrix_count:
            raise file.error("there are more matrices than NM says; raise it", first.line)
        if matrix == chosen:
            yield from ((row, column, value) for column in ends)


def _value(file: InputFile, word: _Word) -> float:
    return math.nan if word.text.lower() in _MISSING else weight(file, word.text, word.line)


def _graph(
    file: InputFile, header: _Header, rows: _Side, columns: _Side, cells: list[tuple[str, _Cell]]
) -> IndexedGraph:
    """Each cell comes with the name of its matrix."""
    names = rows.names(1)
    others = names if rows is columns else columns.names(rows.count + 1)
    has_two_modes = set(names) != set(others)
    if has_two_modes:
        taken = set(names)
        others = [f"{name} (column)" if name in taken else name for name in others]
        names = names + others
    positions = {name: position for position, name in enumerate(names)}
    if len(positions) < len(names):
        raise file.error("a label is also the number of a node that has none; label every node")

    edges = FileEdges(file)
    is_square = not has_two_modes and header.format not in ("upperhalf", "lowerhalf")
    for relation, (row, column, value) in cells:
        if math.isnan(value):
            continue
        if value or file.options.keep_zeros:
            attributes = {"weight": value, **({RELATION: relation} if file.relations else {})}
            edges.add(row, positions[others[column]], attributes, directed=is_square)
    graph = edges.graph(names, directed_if_empty=is_square)
    if has_two_modes:
        file.assumed.append("two modes")
        return with_modes(graph, rows.count)
    return from_matrix(graph, file) if is_square else graph
