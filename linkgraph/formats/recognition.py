"""Which format a file has; and if it is none that we read, what it seems to be."""

import re

from linkgraph.files import MARKDOWN_SUFFIXES
from linkgraph.formats.input_file import InputFile
from linkgraph.messages import option
from linkgraph.registry import FORMATS, Format, format_by_name

_FLAGS = re.DOTALL | re.IGNORECASE | re.MULTILINE
_MAGIC_BYTES = 512
_SAVE_A_TABLE = "save the table in it as CSV"
_SAVE_A_GRAPH = "save the graph as GraphML, or as a table of edges"
_UNPACK = "unpack it, or pack it with gzip"

# How a file starts, what it then is, and what to do.
_OTHER_BYTES = [
    (rb"%PDF-\d", "a PDF", "copy the table in it into a spreadsheet"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", "a picture", "give the data behind it"),
    (rb"\x80[\x02-\x05]", "a Python pickle, which is never opened", _SAVE_A_GRAPH),
    (rb"\x89HDF", "an HDF5 file", _SAVE_A_TABLE),
    (rb"PAR1\x15|ARROW1\0", "a Parquet or Arrow file", _SAVE_A_TABLE),
    (rb"SQLite format 3\0", "a database", _SAVE_A_TABLE),
    (rb"(?:RD[XA]\d\n)?X\n\0\0\0", "an R data file", "save it with write.csv"),
    (rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "a packed file", _UNPACK),
]
# These hold a site, and are read once their format is named.
_ARCHIVES = [
    (rb".{257}ustar", "a tar archive; read its pages with", "tar"),
    (rb"WARC/\d\.\d\r?\n", "a web archive; read it with", "warc"),
]
_OTHER_TEXTS = [
    (r"\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype\s+html|html)", "a single page", "give its folder"),
    (r"\s*+<(?:\?xml|!--|!doctype|[\w:]+\s+xmlns)", "XML, but no GraphML or GEXF", _SAVE_A_GRAPH),
    (r"(?:\s*+#[^\n]*+)*+\s*+LEDA\.GRAPH$", "a LEDA graph", _SAVE_A_GRAPH),
    (
        r"(?:[^\n]*+\n){2}[RCPI][SUHZR][AE] +\d+ +\d+ +\d",
        "a Harwell-Boeing matrix",
        "save it as .mtx",
    ),
    (r"\s*+(?:```mermaid|(?:graph|flowchart) (?:T[BD]|LR|RL|BT)\b.*--)", "Mermaid", _SAVE_A_GRAPH),
    (r"\s*+nodedef>", "a GDF graph", _SAVE_A_GRAPH),
    (r"\s*+\*(?:node|tie) data$", "a NetDraw graph", _SAVE_A_GRAPH),
    (r"\s*+\(tlp ", "a Tulip graph", _SAVE_A_GRAPH),
    (r"\s*+(?=\\documentclass|\\begin).*\\begin\{tikz", "a TikZ drawing", _SAVE_A_GRAPH),
    (r"(?:╙|╟|\+)(?:──|--) \S", "a drawing in text", _SAVE_A_GRAPH),
    (r"\s*+type\s+octile\s+height", "a map of a grid", "give it to linkgraph maze"),
    (r"\s*+```(?:json|dot|xml|gml|python)", "a Markdown code block", "remove the lines with ```"),
    (r"#!/", "a program", "give a matrix, a list of edges or a graph file"),
]
# A link outside a table, or a heading and no table.
_PAGE_OF_MARKDOWN = re.compile(r"^[^|\n]*(?:\]\(|\[\[[^\W\d])|\A(?!(?s:.*)\|)(?:#+ |---$)", re.M)
# These look like lists of edges, and are not.
_OTHER_SUFFIXES = {
    ".tgf": "a Trivial Graph Format file",
    ".metis": "a METIS graph",
}


def format_of(file: InputFile) -> Format:
    """Content decides before the name does, as standard input has none and names mislead."""
    given = FORMATS.get(file.options.input_format or "")
    named = format_by_name(file.own_name)
    if given and given.name not in ("matrix", "edges"):
        return given
    seen = _by_bytes(file) or _by_text(file, named)
    if given:
        file.shape = given.name
        is_edge_list = seen is FORMATS["networkx"] and given.name == "edges"
        if seen and (seen.holds_tables or is_edge_list):
            return seen
        return given
    if seen:
        return seen
    _refuse_other_text(file)
    if named is None or named.name == "json":  # A matrix in brackets is JSON too.
        return FORMATS["table"]
    if named.name == "edges":
        file.shape = named.name
    return named


def _by_bytes(file: InputFile) -> Format | None:
    start = file.data(_MAGIC_BYTES)
    for format in FORMATS.values():
        if isinstance(format.signature, bytes) and re.match(format.signature, start, _FLAGS):
            return format
    for pattern, kind, remedy in _OTHER_BYTES:
        if re.match(pattern, start, re.DOTALL):
            raise file.error(f"this seems to be {kind}; {remedy}")
    for pattern, advice, name in _ARCHIVES:
        if re.match(pattern, start, re.DOTALL):
            raise file.error(f"this seems to be {advice} {option('input_format', name)}")
    return None


def _by_text(file: InputFile, named: Format | None) -> Format | None:
    if not file.head.strip() and not file.text().strip():
        raise file.error("the file is empty; it should hold a matrix, a list of edges or a graph")
    if "\0" in file.head:
        raise file.error(
            "this is not text, nor a format that linkgraph reads; "
            f"if it is text with no byte order mark, try {option('encoding', 'utf-16-le')}"
        )
    if named and named.signature is None and named.reader != FORMATS["table"].reader:
        return named  # It has no signature, and may start as anything.
    for format in filter(None, [named, *FORMATS.values()]):
        if isinstance(format.signature, str) and re.match(format.signature, file.head, _FLAGS):
            return format
    return None


def _refuse_other_text(file: InputFile) -> None:
    for pattern, kind, remedy in _OTHER_TEXTS:
        if re.match(pattern, file.head, _FLAGS):
            raise file.error(f"this seems to be {kind}; {remedy}")
    if file.has_suffix(*MARKDOWN_SUFFIXES) and _PAGE_OF_MARKDOWN.search(file.head):
        raise file.error(
            f"this seems to be a page of Markdown; give its folder, with {option('include')} "
            f"for this page alone, or {option('input_format', 'table')} for a table"
        )
    for suffix, kind in _OTHER_SUFFIXES.items():
        if file.has_suffix(suffix):
            raise file.error(f"this seems to be {kind}; {_SAVE_A_GRAPH}")
