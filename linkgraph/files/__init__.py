"""Users' files: reading one, writing one whole or not at all, and the limits on their sizes."""

from linkgraph.files.dense import MAX_CELLS, check_cells
from linkgraph.files.reading import (
    GZIP_MAGIC,
    MAX_UNPACKED_BYTES,
    TAR_SUFFIXES,
    WORKBOOK_STARTS,
    StrPath,
    decode,
    encoding_of,
    open_bytes,
    read_bytes,
    read_text,
    shown_path,
    unpacked,
)
from linkgraph.files.records import write_csv, write_json
from linkgraph.files.writing import check_writable, discard_drafts, replacing, replacing_text

__all__ = [
    "GZIP_MAGIC",
    "MAX_CELLS",
    "MAX_UNPACKED_BYTES",
    "TAR_SUFFIXES",
    "WORKBOOK_STARTS",
    "StrPath",
    "check_cells",
    "check_writable",
    "decode",
    "discard_drafts",
    "encoding_of",
    "open_bytes",
    "read_bytes",
    "read_text",
    "replacing",
    "replacing_text",
    "shown_path",
    "unpacked",
    "write_csv",
    "write_json",
]
