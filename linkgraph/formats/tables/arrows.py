"""Edges as a textbook writes them, ``a -> b`` or ``a: b c``, respelt as a table of edges."""

import re
from collections.abc import Iterable, Iterator

from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables.cells import is_word
from linkgraph.formats.tables.table import Row

_ARROW = re.compile(r"\s*([^,;\t]+?)(?:\s*(-+>|→|=>)|\s*(<->|↔|\s--\s))\s*([^>]*?)[\s;]*")
_COLON = re.compile(r"\s*([^,;\t:]+?)\s*:(?:\s+([^:]*?))?\s*")
_WEIGHT = re.compile(r"(.*\S)\s+(\S+)")


def has_arrows(sample: list[str]) -> bool:
    """
    >>> has_arrows(["a -> b", "b -> c"]), has_arrows(["a: b", "b:"])
    (True, True)
    >>> has_arrows(["a: 0 1", "b: 1 0"]), has_arrows(["0 -- 1", "1 -- 0", "0 -- 0"])
    (False, False)
    """
    if not sample or not any(all(map(form.fullmatch, sample)) for form in (_ARROW, _COLON)):
        return False
    # A matrix may have a colon after its labels, or dashes for no edge.
    rows = [line.rpartition(":")[2].replace(",", " ").split() for line in sample]
    is_square = len({len(row) for row in rows}) == 1 and len(rows[0]) >= len(rows)
    return not is_square or any(is_word(cell) for row in rows for cell in row)


def arrow_rows(file: InputFile, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    yield Row(1, ["Source", "Target", "Weight", "Type"])
    for number, line in lines:
        if arrow := _ARROW.fullmatch(line):
            source, targets = arrow[1], re.split(r"\s*,\s*", arrow[4])
        elif colon := _COLON.fullmatch(line):
            listed = (colon[2] or "").strip("[]{}")
            source, targets = colon[1], re.split(r"\s*,\s*" if "," in listed else r"\s+", listed)
        else:
            raise file.error("write 'a -> b' or 'a: b c', as on the other lines", number)
        for target in targets:
            # In "a -> b 2" the number is a weight; in "Hall 1 -> Hall 2" it is not.
            weighted = _WEIGHT.fullmatch(target) if arrow and " " not in source else None
            ends = weighted.groups() if weighted and not is_word(weighted[2]) else (target, "")
            yield Row(number, [source, *ends, "undirected" if arrow and arrow[3] else "directed"])
