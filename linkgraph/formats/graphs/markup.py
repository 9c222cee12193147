"""What GraphML and GEXF share: parsing XML, typed values, and text that stays text."""

import io
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from lxml import etree

from linkgraph.formats.input_file import InputFile
from linkgraph.graph import IndexedGraph
from linkgraph.registry import FORMATS
from linkgraph.text import shorten

Element: TypeAlias = etree._Element

CREATOR = "linkgraph"
"""A file that names it has its nodes' names as ids, and its weights under ``weight``."""
_TYPE_NAMES = {bool: "boolean", int: "long", float: "double", str: "string"}
_INTEGERS = ("int", "integer", "long", "short", "byte", "biginteger")
_REALS = ("float", "double", "bigdecimal")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_DECLARES_OTHER_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf)""", re.IGNORECASE)
# libxml2's advice names options of its own, which a user cannot give.
_PLACE_OR_ADVICE = re.compile(r"(?:,? line \d+, column \d|, use XML_|, see xml).*")
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    | {blank: f"&#{ord(blank)};" for blank in "\t\n\r"}
)


def root_of(file: InputFile, title: str) -> Element:
    """With the namespace of the format taken off, as each version and writer has its own."""
    data = file.data()
    encoding = None
    # An editor that saves in another encoding leaves the declaration of UTF-8 as it was.
    if file.options.encoding or not _DECLARES_OTHER_ENCODING.match(data):
        encoding = "utf-8"
        data = file.text().lstrip().encode(encoding, errors="replace")
    parser = etree.XMLParser(encoding=encoding, remove_comments=True, remove_pis=True)
    try:
        root = etree.parse(io.BytesIO(data), parser).getroot()
    except etree.XMLSyntaxError as error:
        reason = _PLACE_OR_ADVICE.sub("", " ".join(str(error.msg).split()))
        problem = f"not well-formed XML ({reason}); mend it there, or copy the file again"
        raise file.error(problem, error.lineno) from error
    namespace, brace, name = root.tag.rpartition("}")
    prefix = namespace + brace
    if name != title.lower():
        raise file.error(f"this is XML of <{shorten(name, 30)}>, not {title}; give a {title} file")
    if prefix:
        for element in root.iter(f"{prefix}*"):
            element.tag = element.tag.removeprefix(prefix)
    return root


def chosen_graph(file: InputFile, root: Element, name_key: str) -> Element:
    graphs = root.findall("graph")
    if not graphs:
        raise file.error("there is no <graph> in it; check that the file was saved whole")
    return graphs[file.choice("graph", [graph.get(name_key, "") for graph in graphs])]


def required(file: InputFile, element: Element, name: str) -> str:
    value = element.get(name)
    if value is None:
        raise file.error(f"this <{element.tag}> has no {name}; give it one", line_of(element))
    return value


def line_of(element: Element) -> int | None:
    line: Any = element.sourceline
    return int(line) if line else None


def typed(file: InputFile, element: Element, text: str, kind: str) -> Any:
    """The value of a text that is declared to be of a type. None if it is a blank number."""
    kind = kind.lower()
    word = text.strip().lower()
    if kind not in (*_INTEGERS, *_REALS, "boolean"):
        return text
    if not word:
        return None
    try:
        if kind == "boolean":
            return _BOOLEANS[word]
        if kind in _INTEGERS and word.lstrip("+-").isdigit():
            return int(word)
        return float(word)
    except (KeyError, ValueError):
        problem = f"{shorten(text, 40)!r} is no {kind}; mend it, or declare it a string"
        raise file.error(problem, line_of(element)) from None


def without_blanks(attributes: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in attributes.items() if value is not None}


def escaped(value: object) -> str:
    """A value as XML Schema spells it, for text or for an attribute in double quotes.

    >>> escaped('<"a">'), escaped(True), escaped(float("-inf"))
    ('&lt;&quot;a&quot;&gt;', 'true', '-INF')
    """
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    return str(value).lower().replace("inf", "INF")


def ids_of(graph: IndexedGraph) -> dict[Any, str]:
    """Each node's name, escaped. One that XML cannot hold is kept apart by its number."""
    unfit = re.compile(FORMATS["graphml"].lacks.exact_names or "")
    ids = {}
    for number, (node, name) in enumerate(zip(graph.nodes, graph.names, strict=True), 1):
        safe, changes = unfit.subn("\ufffd", name)
        ids[node] = escaped(f"{safe} ({number})" if changes else name)
    return ids


def type_name(column: Mapping[Any, Any]) -> str:
    any_value = next(iter(column.values()))
    return _TYPE_NAMES[type(any_value)]
