"""A table of the nodes' attributes: its rows, and the type of each column."""

import json
import math
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from linkgraph.errors import InputError
from linkgraph.files import WORKBOOK_STARTS, open_bytes, shown_path
from linkgraph.formats.graphs.ucinet import attribute_rows
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Unclear, Values, decimal_mark, is_word, likely_mark
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.table import Row, Table, spelt
from linkgraph.graph import plain_number
from linkgraph.graph.attributes import CODE
from linkgraph.options import ReadOptions
from linkgraph.registry import FORMATS

_NODES_SHEET = re.compile(r"node|vert|attrib|people|actor", re.IGNORECASE)

_NO_VALUE = ("", "NA", "N/A", "#N/A", "<NA>", "nan", "NaN", "NULL", "null")
_UNIT = re.compile("[%$€£¥]")
_FLAGS = {"true": True, "false": False}


@contextmanager
def opened_table(options: ReadOptions, graph_source: str | None) -> Iterator[Table]:
    """The rows of ``--nodes`` that are not empty. Only a file's encoding is likely the source's."""
    source = options.nodes
    own = ReadOptions(encoding=options.encoding, sheet=options.nodes_sheet, keep_zeros=True)
    if not isinstance(source, str | os.PathLike):
        yield _of_records(InputFile("the table of nodes", BytesIO(), own), source)
        return
    with open_bytes(source) as stream:
        file = InputFile(shown_path(source), stream, own, shape="nodes", graph_source=graph_source)
        table = _of_file(file).with_every_row()
        rows = [_spelt_out(row, table) for row in table.rows if row.filled]
        yield Table(file, rows, table.values, table.spaced, delimiter=table.delimiter)


def _of_file(file: InputFile) -> Table:
    if file.data(4) in WORKBOOK_STARTS:
        from linkgraph.formats.tables.spreadsheet import read_sheet

        return read_sheet(file, _NODES_SHEET)
    if re.match(str(FORMATS["dl"].signature), file.head, re.IGNORECASE | re.DOTALL):
        return _of_values(file, attribute_rows(file))
    if not re.match(r'\s*(?:\[\s*\{|\{\s*")', file.head):
        return read_table(file)
    try:
        record = json.loads(file.text())
    except (ValueError, RecursionError) as error:
        raise file.error(f"not valid JSON ({error}); mend it, or save the table as CSV") from error
    is_wrapped = isinstance(record, dict) and isinstance(record.get("nodes"), list)
    return _of_records(file, record["nodes"] if is_wrapped else record)


def _of_records(file: InputFile, source: Any) -> Table:
    """A data frame, a list of records, or a mapping from names to records."""
    if hasattr(source, "columns") and hasattr(source, "reset_index"):
        is_indexed = type(source.index).__name__ != "RangeIndex" or source.index.name is not None
        frame = source.reset_index(allow_duplicates=True) if is_indexed else source
        source = frame.astype(object).where(frame.notna(), None).to_dict("records")
    if isinstance(source, Mapping) and all(isinstance(it, Mapping) for it in source.values()):
        source = [{**record, "id": name} for name, record in source.items()]
    if not isinstance(source, list) or not all(isinstance(it, Mapping) for it in source):
        raise InputError(f"{file.name} is no table; give a file, a data frame or a list of records")
    keys = list({key: None for record in source for key in record})
    return _of_values(file, [keys, *([record.get(key) for key in keys] for record in source)])


def _of_values(file: InputFile, values: list[list[Any]]) -> Table:
    rows = [Row(line, list(map(spelt, row))) for line, row in enumerate(values, 1)]
    return Table(file, rows, Values.with_mark("."))


def _spelt_out(row: Row, table: Table) -> Row:
    """A long row of numbers was reduced to its entries as it was read."""
    if row.rest is None:
        return Row(row.line, table.names(row.cells))
    rest = [""] * row.rest.width
    for column, value in zip(row.rest.columns, row.rest.weights, strict=True):
        rest[column] = spelt(float(value), table.values.mark or ".")
    return Row(row.line, table.names(row.cells) + rest)


def column_values(table: Table, rows: list[Row], column: int, decimal: str | None) -> list[Any]:
    """A column's values: numbers if all are, flags if all are, or else text. None is no value."""
    cells = _without_unit([row.cell(column) for row in rows])
    written = set(cells).difference(_NO_VALUE)
    if written and {cell.lower() for cell in written} <= _FLAGS.keys():
        return [_FLAGS.get(cell.lower()) for cell in cells]
    words = {cell for cell in written if is_word(cell) or cell.lower() in _FLAGS}
    has_digits = any(re.search(r"\d", cell) for cell in written - words)
    if words or not has_digits or any(map(CODE.match, written)):
        _doubt_words(table, rows, column, words)
        if _are_letter_codes(written):
            written.add("NA")
        return [cell if cell in written else None for cell in cells]
    values = _values(table, rows, written, decimal)
    return [
        _number(table, row, column, cell, values) for row, cell in zip(rows, cells, strict=True)
    ]


def _are_letter_codes(cells: set[str]) -> bool:
    """Among these, NA is North America or Namibia.

    >>> _are_letter_codes({"EU", "AS"}), _are_letter_codes({"F", "M"})
    (True, False)
    """
    return bool(cells) and all(re.fullmatch("[A-Z]{2}", cell) for cell in cells)


def _without_unit(cells: list[str]) -> list[str]:
    """A sign of percent or money that all the numbers of a column have.

    >>> _without_unit(["5%", "12 %", ""]), _without_unit(["$5", "€5"])
    (['5', '12', ''], ['$5', '€5'])
    """
    units = {tuple(_UNIT.findall(cell)) for cell in cells if cell not in _NO_VALUE}
    if len(units) != 1 or len(units.pop()) != 1:
        return cells
    bare = [_UNIT.sub("", cell).strip() for cell in cells]
    return cells if any(map(is_word, bare)) else bare


def _values(table: Table, rows: list[Row], written: set[str], decimal: str | None) -> Values:
    """The column's own decimal mark counts first, and then that of the whole table."""
    mark = decimal_mark(written) or decimal
    if mark is None and table.delimiter is None:
        return table.values
    every = (cell for row in rows for cell in row.cells)
    return Values(lambda: mark or likely_mark(written, table.delimiter, every))


def _number(table: Table, row: Row, column: int, cell: str, values: Values) -> float | None:
    try:
        value = values[cell]
    except Unclear as problem:
        raise table.error(f"{row.cell(column)!r} {problem}", row, column) from None
    return plain_number(value) if math.isfinite(value) else None


def _doubt_words(table: Table, rows: list[Row], column: int, words: set[str]) -> None:
    """A few words among numbers are slips, and cost the column its scale."""
    odd = [row for row in rows if row.cell(column) in words]
    others = [row for row in rows if row.cell(column) and row.cell(column) not in words]
    if odd and len(odd) <= len(others) / 2:
        table.file.warn(
            f"column {column + 1} is text, because of {odd[0].cell(column)[:40]!r} in line "
            f"{odd[0].line}; if it should be numbers, mend or empty that cell"
        )
