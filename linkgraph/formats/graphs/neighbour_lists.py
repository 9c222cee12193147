"""Lists of edges with dictionaries, and of neighbours: networkx's, igraph's LGL, and SIF."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.graphs.python_values import python_value
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.relations import RELATION, named_relations
from linkgraph.formats.tables.cells import is_count
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.registry import FORMATS
from linkgraph.text import listed, shorten

_BEFORE_DICTIONARY = re.compile(r"([ \t,;|])\{['}]")
_TUPLES = re.compile(r"(\([^()]*+\)).(\([^()]*+\)).(\{.*)")

_Lines: TypeAlias = list[tuple[int, str]]

_HEADER_LINES = 3
_DELIMITERS = "\t ,;|"
_REMEDY = "if a name holds the delimiter, write the list with a tab as its delimiter"


def read_attributed_edges(file: InputFile) -> IndexedGraph:
    delimiter = file.options.delimiter or _edge_delimiter(file.head)
    nodes, edges = FileNodes(file), FileEdges(file)
    for line, text in file.lines():
        cells = _cells(text, delimiter)
        attributes = _dictionary(cells[2]) if len(cells) == 3 else None
        if attributes is None:
            # A name may start with #, so a comment is what cannot be an edge.
            is_comment = text.lstrip().startswith("#") and not text.endswith("}")
            if is_comment or not text.strip():
                continue
            attributes = _plain_attributes(file, cells, line)
        source, target = nodes.mention(cells[0].strip()), nodes.mention(cells[1].strip())
        edges.add(source, target, attributes, directed=True, line=line)
    return _as_directed(file, "networkx's edge list", nodes, edges)


def _as_directed(file: InputFile, title: str, nodes: FileNodes, edges: FileEdges) -> IndexedGraph:
    file.assumed.append(f"{title}, which gives no direction (see {option('undirected')})")
    return edges.graph(list(nodes.positions), directed_if_empty=True)


def _cells(text: str, delimiter: str) -> list[str]:
    of_a_grid = _TUPLES.fullmatch(text)
    if of_a_grid:
        return list(of_a_grid.groups())
    return text.split(None if delimiter == " " else delimiter, 2)


def _edge_delimiter(head: str) -> str:
    """What stands before the dictionary of the first edge."""
    for line in head.split("\n"):
        if not line.rstrip().endswith("}"):
            continue
        for mark in dict.fromkeys(_BEFORE_DICTIONARY.findall(line)):
            cells = _cells(line, mark)
            if len(cells) == 3 and _dictionary(cells[2]) is not None:
                return str(mark)
    return " "


def _dictionary(text: str) -> dict[str, Any] | None:
    text = text.strip()
    if not text.startswith("{"):
        return None
    try:
        value = python_value(text)
    except (SyntaxError, ValueError):
        return None
    if not isinstance(value, dict):
        return None
    return {str(key): item for key, item in value.items()}


def _plain_attributes(file: InputFile, cells: list[str], line: int) -> dict[str, Any]:
    """Of a line that was added by hand."""
    if len(cells) == 2 and not cells[1].rstrip().endswith("}"):
        return {}
    if len(cells) == 3 and re.fullmatch(r"[-+]?[0-9.]+\s*", cells[2]):
        return {"weight": cells[2]}
    raise file.error(f"expected two names and a dictionary; {_REMEDY}", line)


def read_adjacency_list(file: InputFile) -> IndexedGraph:
    is_networkx = re.match(str(FORMATS["adjlist"].signature), file.head) is not None
    lines = [(line, text) for line, text in file.lines() if text.strip()]
    if is_networkx:  # Below its header, # starts a name.
        lines = [(line, text) for line, text in lines if line > _HEADER_LINES]
    else:
        lines = [(line, text) for line, text in lines if not text.startswith("#")]
    nodes, edges = FileNodes(file), FileEdges(file)
    delimiters = file.options.delimiter or _DELIMITERS
    counting = next((mark for mark in delimiters if _has_counts(lines, mark)), None)
    if counting is not None:
        _read_counted(file, lines, counting, nodes, edges)
    else:
        delimiter = _delimiter(file, lines, delimiters, is_networkx=is_networkx)
        rows = [_names(text, delimiter) or [""] for _, text in lines]
        sources = [nodes.mention(row[0]) for row in rows]
        for source, row in zip(sources, rows, strict=True):
            for name in row[1:]:
                edges.add(source, nodes.mention(name), {}, directed=True)
    return _as_directed(file, "an adjacency list", nodes, edges)


def _names(text: str, delimiter: str) -> list[str]:
    names = (cell.strip() for cell in text.split(delimiter))
    return [name for name in names if name]


def _delimiter(file: InputFile, lines: _Lines, marks: str, *, is_networkx: bool) -> str:
    """networkx gives each node one line, which tells the delimiter from a mark in a name."""
    used = [mark for mark in marks if any(mark in text for _, text in lines)]
    if not is_networkx:
        is_listing = " " in used and any(", " in text for _, text in lines) and "\t" not in used
        if is_listing and "," in used:
            return ","
        return (used or marks)[0]
    misfits = {mark: next(_misfits(lines, mark), None) for mark in used or marks}
    for mark, misfit in misfits.items():
        if misfit is not None:
            continue
        is_beyond_doubt = mark in "\t " or len(marks) == 1
        if is_beyond_doubt or not _joins_names(lines, mark):
            return mark
    line, name = next(filter(None, misfits.values()), lines[0])
    raise file.error(f"{shorten(name, 40)!r} does not have one line of its own; {_REMEDY}", line)


def _joins_names(lines: _Lines, delimiter: str) -> bool:
    """Whether what this delimiter leaves as one name ends in a space and another.

    >>> _joins_names([(1, "a;b c"), (2, "c")], ";"), _joins_names([(1, "a b;c"), (2, "c")], ";")
    (True, False)
    """
    names = {name for _, text in lines for name in _names(text, delimiter)}
    return any(" " in name and name.rpartition(" ")[2] in names for name in names)


def _misfits(lines: _Lines, delimiter: str) -> Iterator[tuple[int, str]]:
    """The names that do not have one line of their own, each with a line that mentions it."""
    rows = [(line, _names(text, delimiter) or [""]) for line, text in lines]
    own_lines = {names[0]: line for line, names in rows}
    for line, (first, *others) in rows:
        if own_lines[first] != line or not first:
            yield line, first
        yield from ((line, name) for name in others if name not in own_lines)


def _has_counts(lines: _Lines, delimiter: str) -> bool:
    """Whether a node's line gives the number of its neighbours, which follow a line each.

    >>> _has_counts([(1, "a 1"), (2, "b {}"), (3, "b 0")], " ")
    True
    >>> _has_counts([(1, "1 0"), (2, "0")], " ")
    False
    """
    for place, (_, text) in enumerate(lines):
        name, _, count = text.rpartition(delimiter)
        if not name or not is_count(count):
            return False
        if int(count):
            below = lines[place + 1][1] if place + 1 < len(lines) else ""
            return below.endswith("}") and f"{delimiter}{{" in below
    return bool(lines)


def _read_counted(
    file: InputFile, lines: _Lines, delimiter: str, nodes: FileNodes, edges: FileEdges
) -> None:
    source = 0
    left = 0
    for line, text in lines:
        name, _, rest = text.partition(delimiter)
        if not left:
            if not is_count(rest):
                problem = f"expected a name and the number of its neighbours; {_REMEDY}"
                raise file.error(problem, line)
            source = nodes.mention(name)
            left = int(rest)
            continue
        attributes = _dictionary(rest or "{}")
        if attributes is None:
            raise file.error(f"expected a name and a dictionary; {_REMEDY}", line)
        edges.add(source, nodes.mention(name), attributes, directed=True, line=line)
        left -= 1
    if left:
        raise file.error("the last node's neighbours are missing; the file may be truncated")


def read_lgl(file: InputFile) -> IndexedGraph:
    nodes, edges = FileNodes(file), FileEdges(file)
    source = None
    for line, text in file.lines():
        match text.split():
            case []:
                pass
            case ["#", name]:
                source = nodes.mention(name)
            case [name, *weights] if source is not None and len(weights) < 2:
                attributes = {"weight": weights[0]} if weights else {}
                edges.add(source, nodes.mention(name), attributes, directed=True, line=line)
            case _:
                raise file.error("expected '# name', or a neighbour and its weight; mend it", line)
    return _as_directed(file, "LGL", nodes, edges)


def read_sif(file: InputFile) -> IndexedGraph:
    """Cytoscape's. Names may hold spaces in a file that has a tab."""
    delimiter = "\t" if "\t" in file.text() else " "
    nodes, edges = FileNodes(file), FileEdges(file)
    relations: dict[str, str] = {}
    for line, text in file.lines():
        match _names(text, delimiter):
            case [name]:
                nodes.mention(name)
            case [_, _]:
                raise file.error("expected a node, a relation and its targets; mend it", line)
            case [name, relation, *targets]:
                source, attributes = nodes.mention(name), {RELATION: relation}
                relations[relation] = relation
                for target in targets:
                    edges.add(source, nodes.mention(target), attributes, directed=True, line=line)
    if number := next(
        (name for name in nodes.positions if re.fullmatch(r"-?\d+\.\d+", name)), None
    ):
        file.warn(
            f"took {number} for a node, as SIF has no weights; "
            f"{option('input_format', 'edges')} reads the file as a table"
        )
    if not named_relations(file, relations) and len(relations) > 1:
        file.assumed.append(f"all of {listed(relations)} (see {option('relation')})")
    return _as_directed(file, "SIF", nodes, edges)
