"""Edges as a textbook writes them, such as ``a -> b``, ``A-B`` or ``a: b c``, as a table."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values, is_word
from linkgraph.formats.tables.delimiters import SPACES
from linkgraph.formats.tables.table import Row, Table
from linkgraph.messages import option
from linkgraph.text import counted

_MOST_TITLES = 2
_ARROW = re.compile(r"(<->|↔|(?<!-)-++>|→|=>|<-++|←|(?<=\s)(?:--?|–|—)(?=\s))")
_DASHES = {"-", "--", "–", "—"}
_DASH = re.compile(r"([^-–—\s,;]++)(?:--?|–|—)([^-–—\s,;:]++)(?:[\s,;:]++(\S+))?")
_TUPLES = re.compile(r"(\([^()]*+\))\s++(\([^()]*+\))(?:\s++(\S+))?")
_WEIGHT = re.compile(r"[\s:](?:\(([^\s()]++)\)|\[([^\s\[\]]++)\]|([^\s:]++))\Z")


class _Edge(NamedTuple):
    source: str
    target: str
    weight: str = ""
    type: str = "directed"


Notation: TypeAlias = Callable[[str], list[_Edge] | None]
"""Gives the edges of a line, or None if the line is not written that way."""


def typed_edges(
    file: InputFile, sample: list[str], lines: Iterator[tuple[int, str]]
) -> Table | None:
    """None unless the `sample`, below any titles, is all in one notation."""
    for titles, line in enumerate(sample[: _MOST_TITLES + 1]):
        below = sample[titles:]
        notation = _notation_of(below) if len(below) > titles else None
        if notation:
            break
        if not _could_be_title(line):
            return None
    else:
        return None
    rows = list(_edge_rows(file, notation, islice(lines, titles, None)))
    values = Values.with_mark(file.options.decimal)
    delimiter = None if file.options.decimal else SPACES
    table = Table(file, rows, values, delimiter=delimiter, has_header=True)
    if titles:
        table = table.noting(f"{counted(titles, 'line')} of titles skipped")
    if file.is_named_as_list and all(len(line.split()) in (2, 3) for line in sample):
        return table.doubting(
            f"read its marks as arrows; {option('delimiter', 'space')} keeps them in names"
        )
    return table


def _could_be_title(line: str) -> bool:
    """
    >>> _could_be_title("Edges, 2024:"), _could_be_title("Source,Target"), _could_be_title("- 2 -")
    (True, False, False)
    """
    return any(map(is_word, line.split()[:1])) and not re.search(r"[,;\t]\S", line)


def _with_arrows(line: str) -> list[_Edge] | None:
    """
    >>> [edge[:3] for edge in _with_arrows("a <- b -> c, d 2")], _with_arrows("a,b -> c")
    ([('b', 'a', ''), ('b', 'c', ''), ('b', 'd', '2')], None)
    """
    parts = [part.strip() for part in _ARROW.split(line.rstrip("; \t"))]
    names, arrows = parts[::2], parts[1::2]
    *chain, last = names
    if not chain or ">" in last:
        return None
    if any(not name or re.search("[,;\t]", name) for name in chain):
        return None
    if not _DASHES.isdisjoint(arrows) and any(map(_holds_cells, names)):
        return None
    *inner, final = arrows
    edges = [_joined(*ends, arrow, "") for ends, arrow in zip(pairwise(chain), inner, strict=True)]
    source = chain[-1]
    for target in last.split(","):
        name, weight = _name_and_weight(target.strip(), source)
        edges.append(_joined(source, name, final, weight))
    return edges


def _name_and_weight(target: str, source: str) -> tuple[str, str]:
    """A number at the end is a weight, unless the source shows that names have spaces.

    >>> _name_and_weight("b 2", "a"), _name_and_weight("Hall 2", "Hall 1")
    (('b', '2'), ('Hall 2', ''))
    """
    found = _WEIGHT.search(target)
    if found is None:
        return target, ""
    in_parentheses, in_brackets, bare = found.groups()
    weight = in_parentheses or in_brackets or bare
    name = target[: found.start()].rstrip(": \t")
    is_port = target == f"{name}:{weight}"
    is_marked = not bare or target.startswith(f"{name}: ")
    if is_word(weight) or is_port or (" " in source and not is_marked):
        return target, ""
    return name, weight


def _holds_cells(name: str) -> bool:
    """Whether what stands beside a dash is more of a matrix, in which the dash is no edge.

    >>> [_holds_cells(name) for name in ("a | 1 |", "a 0 1", "", "Hall 2")]
    [True, True, True, False]
    """
    words = name.split()
    has_numbers = len(words) > 2 and not any(map(is_word, words[1:]))
    return not words or has_numbers or "|" in words or name in _DASHES


def _joined(left: str, right: str, arrow: str, weight: str) -> _Edge:
    if arrow in ("<->", "↔", *_DASHES):
        return _Edge(left, right, weight, "undirected")
    if arrow.startswith(("<", "←")):
        return _Edge(right, left, weight)
    return _Edge(left, right, weight)


def _with_a_colon(line: str) -> list[_Edge] | None:
    """
    >>> [edge.target for edge in _with_a_colon("a: b c")], _with_a_colon("std::map b")
    (['b', 'c'], None)
    """
    source, colon, rest = line.partition(":")
    is_set_apart = not rest or rest[0].isspace()
    if not (colon and source and is_set_apart) or ":" in rest or re.search("[,;\t]", source):
        return None
    listed = rest.strip().strip("[]{}")
    targets = listed.split("," if "," in listed else None) or [""]
    return [_Edge(source.strip(), target.strip()) for target in targets]


def _with_a_dash(line: str) -> list[_Edge] | None:
    """
    >>> _with_a_dash("A-B 2")[0][:3], _with_a_dash("a-1 b-2"), _with_a_dash("1e-5")
    (('A', 'B', '2'), None, None)
    """
    found = _DASH.fullmatch(line)
    if not found or not is_word(line) or is_word(found[3] or ""):
        return None
    return [_Edge(found[1], found[2], found[3] or "", "undirected")]


def _with_tuples(line: str) -> list[_Edge] | None:
    """As networkx writes the edges of a grid."""
    found = _TUPLES.fullmatch(line)
    return [_Edge(found[1], found[2], found[3] or "")] if found else None


def _notation_of(sample: list[str]) -> Notation | None:
    """The way in which all these lines write edges, if they are no table.

    >>> [bool(_notation_of(lines)) for lines in (["a -> b", "b -> c"], ["a: b", "b:"], ["A-B"])]
    [True, True, True]
    >>> _notation_of(["a: 0 1", "b: 1 0"]), _notation_of(["gene-1 5", "gene-2 7"])
    (None, None)
    """
    lines = [line.strip() for line in sample]
    if not lines or _is_square_of_numbers(lines):
        return None
    for notation in (_with_arrows, _with_a_colon, _with_a_dash, _with_tuples):
        found = [notation(line) or [] for line in lines]
        if not all(found):
            continue
        if _is_matrix_of_dashes(lines):
            return None
        edges = [edge for each in found for edge in each]
        if notation is _with_a_dash and not _share_a_node(edges):
            return None
        if notation is _with_tuples and len(lines) == 1:
            return None  # One line of two pairs is more likely two edges.
        return notation
    return None


def _is_square_of_numbers(lines: list[str]) -> bool:
    """A matrix may have a colon after its labels, or dashes for no edge.

    >>> _is_square_of_numbers(["0 -- 1", "1 -- 0", "0 -- 0"]), _is_square_of_numbers(["1 -- 2"])
    (True, False)
    """
    rows = [line.rpartition(":")[2].replace(",", " ").split() for line in lines]
    if len({len(row) for row in rows}) > 1 or any(is_word(cell) for row in rows for cell in row):
        return False
    width = len(rows[0])
    is_three_by_three = width == 3 and len(rows) == 3
    if is_three_by_three and all(row[1] in ("-", "--") for row in rows):
        first_loop, last_loop = rows[0][0], rows[2][2]
        return first_loop == last_loop and first_loop in ("0", *_DASHES)
    return width == len(rows) or (width > max(len(rows), 3))


def _is_matrix_of_dashes(lines: list[str]) -> bool:
    """Whether rows of one width have a dash on the diagonal, below or beside any labels.

    >>> _is_matrix_of_dashes(["a - 1", "b 2 -"]), _is_matrix_of_dashes(["a - b", "b - c"])
    (True, False)
    """
    rows = [line.split() for line in lines]
    if len(rows) < 2 or any(len(row) < len(rows) for row in rows):
        return False
    return all(row[place - len(rows)] in _DASHES for place, row in enumerate(rows))


def _share_a_node(edges: list[_Edge]) -> bool:
    """Whether the halves of ``A-B`` are nodes, and not parts of a name such as ``gene-1``.

    >>> [_share_a_node([_Edge("a", "b", "2"), _Edge(end, "c", "3")]) for end in "ba"]
    [True, False]
    """
    sources, targets = {edge.source for edge in edges}, {edge.target for edge in edges}
    if any(edge.weight for edge in edges):
        return not sources.isdisjoint(targets)
    return len(edges) <= 2 or len(sources | targets) < 2 * len(edges)


def _edge_rows(
    file: InputFile, notation: Notation, lines: Iterable[tuple[int, str]]
) -> Iterator[Row]:
    yield Row(0, ["Source", "Target", "Weight", "Type"])
    for number, line in lines:
        text = line.strip()
        edges = notation(text) or _with_arrows(text) or _with_a_colon(text)
        if edges is None:
            raise file.error("this is no edge; write it as those on the other lines are", number)
        yield from (Row(number, list(edge)) for edge in edges)
