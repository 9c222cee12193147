"""From a table to the graph whose edges it lists."""

import math
import re
from dataclasses import replace
from typing import Any, NamedTuple

from linkgraph.formats.tables.cells import is_count, is_word
from linkgraph.formats.tables.table import Row, Table
from linkgraph.indexed import IndexedGraph, Node
from linkgraph.text import counted, unguard_formula

_SOURCE = re.compile(r"(source|src|from|origin|start|tail|parent|sender|citing)(id|node|name|url)?")
_TARGET = re.compile(
    r"(target|tgt|dst|dest|destination|to|end|head|child|receiver|recipient|cited)(id|node|name|url)?"
)
_WEIGHT = re.compile(r"weights?|value|count|freq|cost|distance|length|w")
_PAIRED = re.compile(r"(.+)1 (?:\1)2|(.+)a \2b|u v|i j")
_SAMPLE_ROWS = 200


class Columns(NamedTuple):
    source: int = 0
    target: int = 1
    weight: int | None = None


def _keys(row: Row) -> list[str]:
    return [re.sub(r"[\W_]", "", cell.lower()) for cell in row.cells]


def _find(pattern: re.Pattern[str], keys: list[str]) -> int | None:
    return next((column for column, key in enumerate(keys) if pattern.fullmatch(key)), None)


def named_columns(table: Table) -> Columns | None:
    """The columns that a header such as ``Source,Target,Weight`` names, if there is one."""
    first, *below = table.rows[:_SAMPLE_ROWS]
    keys = _keys(first)
    source, target = _find(_SOURCE, keys), _find(_TARGET, keys)
    if source is None or target is None or table.file.options.labels in ("none", "both"):
        return None
    # "start" and "end" may as well be nodes, of a matrix or of the first edge.
    names = {row.cell(column) for row in below for column in (0, source, target)}
    is_sure = (keys[source], keys[target]) == ("source", "target") and source == 0
    if not is_sure and (first.cells[source] in names or first.cells[target] in names):
        return None
    return Columns(source, target, _find(_WEIGHT, keys))


def _has_header(table: Table) -> bool:
    if labels := table.file.options.labels:
        return labels != "none"
    first, *below = table.rows[:_SAMPLE_ROWS]
    if not below:
        return False
    names = {cell for row in below for cell in row.cells[:2]}
    if first.width == 2 and all(map(is_count, [*first.cells, *names])):
        size, count = map(int, first.cells)
        if count == len(table.rows) - 1 and size - 1 <= max(map(int, names)) <= size:
            raise table.error(
                "this line could be an edge, or the numbers of nodes and edges; "
                "--labels none reads it as an edge and --labels columns skips it",
                first,
            )
    if not names.isdisjoint(first.cells[:2]):
        return False
    for column, cell in enumerate(first.cells):
        cells = [row.cell(column) for row in below]
        if is_word(cell) and any(cells) and not any(map(is_word, cells)):
            return True
    paired = _PAIRED.fullmatch(" ".join(_keys(first)[:2]))
    stem = paired and (paired[1] or paired[2])
    return bool(paired) and not (stem and any(name.lower().startswith(stem) for name in names))


def _may_be_header(rows: list[Row]) -> bool:
    """Whether the first row is two words that no other row has."""
    words = rows[0].cells[:2]
    return all(map(is_word, words)) and {c for row in rows[1:] for c in row.cells}.isdisjoint(words)


class EdgeLayout(NamedTuple):
    header: Row | None
    columns: Columns
    width: int


def edge_layout(table: Table) -> tuple[EdgeLayout, str]:
    named = named_columns(table)
    header = table.rows[0] if named or _has_header(table) else None
    body = table.rows[bool(header) :]
    columns = named or Columns()
    width = header.width if header and named else 3
    if columns.weight is None and width == 3 and {columns.source, columns.target} == {0, 1}:
        third = [row.cell(2) for row in body[:_SAMPLE_ROWS] if row.cell(2)]
        is_id = header is not None and _keys(header)[2:] in (["id"], ["label"], ["year"], ["time"])
        if not is_id and 2 * sum(map(is_word, third)) <= len(third) > 0:
            columns = columns._replace(weight=2)
    evidence = f"an edge list with {'a' if header else 'no'} header"
    if not header and _may_be_header(body):
        evidence += f" (--labels columns skips line {body[0].line})"
    return EdgeLayout(header, columns, width), evidence


def read_edge_list(table: Table, layout: EdgeLayout) -> IndexedGraph:
    file = table.file
    header, columns, width = layout
    body = table.rows[bool(header) :]
    titles = [header.cell(column) if header else "" for column in range(width)]
    extras = {c: titles[c] or "label" for c in range(width) if c not in columns}
    kind = next((column for column, key in extras.items() if key.lower() == "type"), None)
    kinds = {row.cell(kind).lower() for row in body} - {""} if kind is not None else set()
    if kind is not None and kinds <= {"directed", "undirected"}:
        del extras[kind]
    directed = kinds != {"undirected"}

    positions: dict[Node, int] = {}
    sources, targets, weights = [], [], []
    edge_data: dict[str, dict[tuple[Node, Node], Any]] = {}
    dropped = blank = 0
    for row in body:
        ends = _ends(table, row, columns, width)
        numbers = [positions.setdefault(name, len(positions)) for name in ends]
        if len(ends) < 2:
            continue
        weight = 1.0
        if columns.weight is not None and row.cell(columns.weight):
            weight = table.value(row, columns.weight)
        else:
            blank += 1
        if not math.isfinite(weight) or not (weight or file.options.keep_zeros):
            dropped += 1
            continue
        is_mixed = kind is not None and directed and row.cell(kind).lower() == "undirected"
        for source, target in {(0, 1), (1, 0)} if is_mixed and ends[0] != ends[1] else [(0, 1)]:
            sources.append(numbers[source])
            targets.append(numbers[target])
            weights.append(weight)
        for column, key in extras.items():
            if cell := row.cell(column):
                edge_data.setdefault(key, {})[ends[0], ends[1]] = cell

    if dropped:
        file.assumed.append(f"{counted(dropped, 'row')} with no weight or 0 (see --keep-zeros)")
    if 0 < blank < len(body) and any(weight != 1 for weight in weights):
        file.assumed.append(f"{counted(blank, 'blank weight')} taken as 1")
    given = None if columns.weight is None else weights
    graph = IndexedGraph.from_edges(list(positions), sources, targets, given, directed=directed)
    if repeats := len(sources) - graph.edge_count:
        added = "" if given is None else ", their weights added"
        file.assumed.append(f"{counted(repeats, 'repeated edge')} merged{added}")
    return replace(graph, edge_data=edge_data)


def _ends(table: Table, row: Row, columns: Columns, width: int) -> list[str]:
    """The two nodes of a row, or the one of a node that has no edges."""
    source, target = row.cell(columns.source), row.cell(columns.target)
    if row.rest or any(row.cells[width:]):
        raise table.error(
            f"the row has {row.width} cells, but an edge has at most {width}; "
            "put a name that holds the delimiter in quotes",
            row,
            width,
        )
    if source and target:
        return [unguard_formula(source), unguard_formula(target)]
    has_weight = columns.weight is not None and row.cell(columns.weight)
    if not source or has_weight or (row.width == 1 and re.search(r"[\s,;]", source)):
        missing = columns.target if source else columns.source
        raise table.error("an end of the edge is missing; name both nodes", row, missing)
    return [unguard_formula(source)]
