"""A table of nodes, from a file or from memory, as headings and rows of cells."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from linkgraph.errors import InputError
from linkgraph.files import WORKBOOK_STARTS, open_bytes, shown_path
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import Values
from linkgraph.formats.tables.delimited import read_table
from linkgraph.formats.tables.table import Row, Table
from linkgraph.formats.tables.value_rows import spelt
from linkgraph.options import ReadOptions

_NODES_SHEET = re.compile(r"node|vert|attrib|people|actor", re.IGNORECASE)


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
        yield Table(file, rows, table.values, delimiter=table.delimiter)


def _of_file(file: InputFile) -> Table:
    if file.data(4) in WORKBOOK_STARTS:
        from linkgraph.formats.tables.spreadsheet import read_sheet

        return read_sheet(file, _NODES_SHEET)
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
    values = [keys, *([record.get(key) for key in keys] for record in source)]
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
