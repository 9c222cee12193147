"""JSON and Python literals: which of the usual layouts one has, and the graph in it."""

import json
import re
from typing import Any

from linkgraph.formats.building import FileEdges, FileNodes
from linkgraph.formats.direction import from_matrix
from linkgraph.formats.graphs import node_link
from linkgraph.formats.graphs.python_values import RepeatedKey, python_value, without_repeats
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.headings import end_columns
from linkgraph.formats.tables.readings import graph_of
from linkgraph.formats.tables.table import table_of
from linkgraph.graph import IndexedGraph
from linkgraph.messages import option
from linkgraph.processes.clock import has_deadline
from linkgraph.text import listed, shorten

_ASSIGNMENT = re.compile(r"(?:\s*+(?:#|//)[^\n]*+)*+\s*+(?:(?:\w+ )?\w+\s*=\s*)?")
_MOST_BLANKS = 1_000_000
_OTHER_RECORDS = {
    "findings": "an audit or its baseline",
    "clusters": "the result of linkgraph cluster",
    "features": "GeoJSON",
    "nbformat": "a notebook",
}


def read_json(file: InputFile) -> IndexedGraph:
    text = file.text()
    try:
        # Unless it calls back into Python, the parser keeps a deadline's thread from running.
        record = json.loads(text, object_hook=(lambda found: found) if has_deadline() else None)
        if not _holds_list(record, "nodes"):  # There the keys are the nodes, and none may be lost.
            record = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        objects = _objects_by_line(text)
        if objects:
            return graph_of_record(file, objects)
        try:
            record = python_value(text.strip())
        except (SyntaxError, ValueError):
            problem = f"not valid JSON ({error.msg}); mend it there, or copy the file again"
            raise file.error(problem, error.lineno, error.colno) from error
    except RepeatedKey as error:
        raise _repeated(file, error) from error
    except RecursionError as error:
        raise file.error("the JSON is nested too deeply to be a graph") from error
    except ValueError as error:
        raise file.error("it has a number of over 4,300 digits; put that in quotes") from error
    return graph_of_record(file, record)


def _objects_by_line(text: str) -> list[Any]:
    """The objects of JSON Lines; none if the text is something else."""
    try:
        objects = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError):
        return []
    return objects if all(isinstance(each, dict) for each in objects) else []


def read_python(file: InputFile) -> IndexedGraph:
    text = file.text()
    assignment = _ASSIGNMENT.match(text)
    start = assignment.end() if assignment else 0
    try:
        return graph_of_record(file, _literal(file, text, start))
    except RecursionError as error:
        raise file.error("it is nested too deeply to be a graph") from error


def _literal(file: InputFile, text: str, start: int) -> Any:
    try:
        return python_value(text[start:].rstrip().removesuffix(";"))
    except RepeatedKey as error:
        raise _repeated(file, error) from error
    except (SyntaxError, ValueError) as error:
        line = text.count("\n", 0, start) + (getattr(error, "lineno", None) or 1)
        reason = error.msg if isinstance(error, SyntaxError) else error
        problem = (
            f"not one dictionary or list ({reason}); mend it, "
            f"or say {option('input_format', 'table')}"
        )
        raise file.error(problem, line) from error


def _repeated(file: InputFile, error: RepeatedKey) -> Exception:
    return file.error(f"the key {shorten(str(error), 40)!r} is repeated; merge its two entries")


def graph_of_record(file: InputFile, record: Any) -> IndexedGraph:
    if isinstance(record, list):
        return _graph_of_list(file, record)
    if not isinstance(record, dict) or not record:
        raise file.error("it holds no dictionary or list with anything in it; give a graph")
    if _holds_list(record, "nodes") and _holds_list(record, "adjacency", list):
        return node_link.graph_of_adjacency(file, record)
    if _is_node_link(record):
        return node_link.graph_of_node_link(file, _with_objects(record))
    if _is_cytoscape(record):
        return node_link.graph_of_cytoscape(file, record)
    if record.keys() == {"columns", "index", "data"} and _holds_list(record, "data", list):
        return _graph_of_split_frame(file, record)
    if record.keys() == {"schema", "data"} and _holds_list(record, "data"):
        return _graph_of_list(file, record["data"])
    if _holds_list(record, "children") and record["children"]:
        return _graph_of_tree(file, record)
    if _is_table_of_columns(record):
        return _graph_of_columns(file, record)
    if _is_table_of_rows(record):
        return _graph_of_list(file, list(record.values()))
    for key, seems in _OTHER_RECORDS.items():
        if key in record and not _is_neighbours(record):
            raise file.error(f"this seems to be {seems}; linkgraph export writes a graph")
    if not _is_neighbours(record):
        raise file.error(
            f"this holds {listed([repr(key) for key in record])}, and seems to be no graph; "
            'a graph has "nodes" and "edges", or gives each node its neighbours'
        )
    return _graph_of_neighbours(file, record)


def _holds_list(record: Any, key: str, kind: type = dict) -> bool:
    """Whether a key holds a list of things of one kind."""
    items = record.get(key) if isinstance(record, dict) else None
    return isinstance(items, list) and all(isinstance(item, kind) for item in items)


def _is_node_link(record: dict[Any, Any]) -> bool:
    """Nodes may be called "nodes" and "edges" too, but their neighbours are names.

    >>> _is_node_link({"edges": [["a", "b"]]}), _is_node_link({"nodes": ["edges"], "edges": []})
    (True, False)
    """
    links = record.get("edges", record.get("links"))
    if not isinstance(links, list):
        return False
    if any(isinstance(link, dict | list | tuple) for link in links):
        return True
    if not _holds_list(record, "nodes"):
        return False
    return bool(record["nodes"]) or "directed" in record


def _with_objects(record: dict[Any, Any]) -> dict[str, Any]:
    """Typed by hand, a node is often its name, an edge a pair, and the list of nodes left out."""
    key = "edges" if "edges" in record else "links"
    links = list(map(_as_object, record[key]))
    nodes = record.get("nodes")
    if nodes is None and all(isinstance(link, dict) for link in links):
        end_keys = ("source", "target", "from", "to")
        ends = (link[end] for link in links for end in end_keys if end in link)
        nodes = list({str(end): end for end in ends}.values())
    if isinstance(nodes, list):
        nodes = [node if isinstance(node, dict) else {"id": node} for node in nodes]
    return record | {"nodes": nodes, key: links}


def _as_object(link: Any) -> Any:
    keys = ("source", "target", "weight")
    if isinstance(link, list | tuple) and len(link) <= len(keys):
        return dict(zip(keys, link, strict=False))
    return link


def _is_cytoscape(record: dict[Any, Any]) -> bool:
    elements = record.get("elements")
    return _holds_list(elements, "nodes") or (bool(elements) and _holds_list(record, "elements"))


def _graph_of_list(file: InputFile, items: list[Any]) -> IndexedGraph:
    """The rows of a table, as lists or as objects; or Cytoscape's elements."""
    if all(isinstance(item, list | tuple) for item in items):
        if not any(map(_is_triple, items)):
            return graph_of(table_of(file, items), file.shape)
        items = list(map(_as_link, items))
    if not all(isinstance(item, dict) for item in items):
        raise file.error("this list seems to be no graph; give a list of rows, or of edges")
    if all(isinstance(item.get("data"), dict) for item in items):
        return node_link.graph_of_cytoscape(file, {"elements": items})
    headings = list({key: None for item in items for key in item})
    if len(items) * len(headings) > _MOST_BLANKS + file.size:
        raise file.error("these objects have few keys in common; give a list of edges")
    rows = [[item.get(key) for key in headings] for item in items]
    return graph_of(table_of(file, [headings, *rows], has_header=True), file.shape)


def _is_triple(item: Any) -> bool:
    """One of networkx's: two nodes and a dictionary."""
    return len(item) == 3 and isinstance(item[2], dict)


def _as_link(item: Any) -> Any:
    if not _is_triple(item):
        return None
    return {"source": item[0], "target": item[1]} | item[2]


def _graph_of_split_frame(file: InputFile, record: dict[str, Any]) -> IndexedGraph:
    headings, stubs, rows = record["columns"], record["index"], record["data"]
    if not (isinstance(headings, list) and isinstance(stubs, list) and len(stubs) == len(rows)):
        raise file.error('"columns" and "index" do not fit "data"; write the frame again')
    table = [["", *headings], *([stub, *row] for stub, row in zip(stubs, rows, strict=True))]
    return graph_of(table_of(file, table, has_header=True), file.shape)


def _is_table_of_columns(record: dict[Any, Any]) -> bool:
    """Whether the keys head the columns of a table of edges, as pandas writes it.

    >>> _is_table_of_columns({"source": {"0": "a"}, "target": {"0": "b"}})
    True
    >>> _is_table_of_columns({"source": ["target"], "target": ["source"]})
    False
    """
    columns = list(record.values())
    first = columns[0]
    if not isinstance(first, list | dict) or not first:
        return False
    if not all(type(column) is type(first) and len(column) == len(first) for column in columns):
        return False
    items = (item for column in columns for item in column)
    has_only_nodes = all(isinstance(item, str) and item in record for item in items)
    return not has_only_nodes and end_columns(list(map(str, record))) is not None


def _is_table_of_rows(record: dict[Any, Any]) -> bool:
    """Whether the keys number the rows of a table of edges.

    >>> [_is_table_of_rows({key: {"source": 1, "target": 2}}) for key in ("0", "source")]
    [True, False]
    """
    if not all(str(key).isdigit() and isinstance(row, dict) for key, row in record.items()):
        return False
    first = next(iter(record.values()))
    return end_columns(list(map(str, first))) is not None


def _graph_of_columns(file: InputFile, record: dict[Any, Any]) -> IndexedGraph:
    first = next(iter(record.values()))
    columns = list(record.values())
    if isinstance(first, dict):
        columns = [list(map(column.get, first)) for column in columns]
    rows = [list(record), *zip(*columns, strict=True)]
    return graph_of(table_of(file, rows, has_header=True), "edges")


def _graph_of_tree(file: InputFile, root: dict[str, Any]) -> IndexedGraph:
    nodes, edges = FileNodes(file), FileEdges(file)
    pending: list[tuple[int | None, dict[str, Any]]] = [(None, root)]
    while pending:
        parent, node = pending.pop()
        key = "id" if "id" in node else "name"
        if key not in node or not _holds_list({"children": []} | node, "children"):
            raise file.error('each node of a tree needs an "id" or a "name"; give it one')
        name = str(node.pop(key))
        children = node.pop("children", [])
        nodes.declare(name, node)
        if parent is not None:
            edges.add(parent, nodes.positions[name], {}, directed=True)
        pending += [(nodes.positions[name], child) for child in reversed(children)]
    file.assumed.append("a tree")
    return nodes.attached(edges.graph(list(nodes.positions), directed_if_empty=True))


def _is_name(value: Any) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


def _neighbours(value: Any) -> list[tuple[Any, Any]] | None:
    """Each neighbour with its weight or attributes, if that is what the value holds."""
    if isinstance(value, dict):
        is_sound = all(isinstance(item, dict | int | float | None) for item in value.values())
        return list(value.items()) if is_sound else None
    if not isinstance(value, list | tuple):
        return None
    if all(map(_is_name, value)):
        return [(name, {}) for name in value]
    if all(map(_is_named_pair, value)):
        return list(map(tuple, value))
    return None


def _is_named_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2 and _is_name(value[0])


def _is_neighbours(record: dict[Any, Any]) -> bool:
    return all(_neighbours(value) is not None for value in record.values())


def _graph_of_neighbours(file: InputFile, record: dict[Any, Any]) -> IndexedGraph:
    nodes, edges = FileNodes(file), FileEdges(file)
    for name in record:
        nodes.declare(str(name), {})
    if _is_rows_of_numbers(record):
        table = [["", *record], *([name, *row] for name, row in record.items())]
        return _oriented(file, graph_of(table_of(file, table, has_header=True), "matrix"))
    for source, value in enumerate(record.values()):
        for name, data in _neighbours(value) or ():
            target = nodes.mention(str(name))
            for attributes in _parallel_edges(data, keep_zeros=file.options.keep_zeros):
                edges.add(source, target, attributes, directed=True)
    if len(edges) and len(record) > 1 and not _names_its_keys(record):
        file.warn("no neighbour is among the keys, so this may be no graph")
    file.assumed.append("each key has its neighbours")
    graph = edges.graph(list(nodes.positions), directed_if_empty=True)
    graph = from_matrix(graph, file)
    return _oriented(file, graph) if _is_full_square(record) else graph


def _names_its_keys(record: dict[Any, Any]) -> bool:
    keys = set(map(str, record))
    named = (name for value in record.values() for name, _ in _neighbours(value) or ())
    return not keys.isdisjoint(map(str, named))


def _parallel_edges(data: Any, *, keep_zeros: bool) -> list[dict[str, Any]]:
    """A weight, attributes, or for a multigraph the attributes under each edge's key."""
    if not isinstance(data, dict):
        is_edge = data is not None and (data != 0 or keep_zeros)
        return [{"weight": data}] if is_edge else []
    is_keyed = data and all(str(key).isdigit() and isinstance(data[key], dict) for key in data)
    parallel = data.values() if is_keyed else [data]
    return [{str(key): value for key, value in each.items()} for each in parallel]


def _is_rows_of_numbers(record: dict[Any, Any]) -> bool:
    """Whether each key has a whole row of a matrix.

    >>> _is_rows_of_numbers({"a": [0, 1], "b": [0, 0]}), _is_rows_of_numbers({0: [0, 1], 1: [1, 0]})
    (True, False)
    """
    keys = set(map(str, record))
    rows = record.values()
    if not all(isinstance(row, list) and len(row) == len(record) for row in rows):
        return False
    are_numbers = all(isinstance(cell, int | float) for row in rows for cell in row)
    names = [set(map(str, row)) for row in rows]
    are_nodes = all(len(each) == len(record) and each <= keys for each in names)
    return are_numbers and not are_nodes


def _is_full_square(record: dict[Any, Any]) -> bool:
    """Whether every pair has a number, as in a frame that pandas wrote."""
    return all(
        isinstance(row, dict)
        and row.keys() == record.keys()
        and not any(isinstance(cell, dict) for cell in row.values())
        for row in record.values()
    )


def _oriented(file: InputFile, graph: IndexedGraph) -> IndexedGraph:
    """pandas writes a frame by its columns, unless it is told otherwise."""
    outer = file.options.labels
    if not graph.directed or outer == "rows":
        return graph
    if outer != "columns":
        raise file.error(
            "the outer keys could be the matrix's rows, or its columns as pandas writes them; "
            f"say {option('labels', 'rows')} or {option('labels', 'columns')}"
        )
    sources, targets, weights = graph.edge_arrays()
    return graph.with_edges(targets, sources, weights, directed=True)
