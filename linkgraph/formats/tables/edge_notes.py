"""What to tell the user of how a table of edges was read, and of what else it might mean."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from linkgraph import messages
from linkgraph.formats.input_file import InputFile
from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import is_count, is_word
from linkgraph.formats.tables.edge_columns import (
    FEW_ROWS,
    EdgeLayout,
    is_guessed,
    named_ends,
    share_names,
)
from linkgraph.formats.tables.table import Row, Table, column_of
from linkgraph.formats.weight_hints import may_be_distances
from linkgraph.messages import either, option
from linkgraph.text import counted, shorten

_UNIX_TIME = re.compile(r"(?:9|1\d)\d{8}")

_WHOLE_NUMBER = re.compile(r"[0-9]+(?:\.0|e\+[01][0-9])?")


def edge_evidence(table: Table, layout: EdgeLayout) -> Iterator[str]:
    header = layout.header
    if header is None:
        yield "an edge list with no header"
        if (layout.source, layout.target) != (0, 1):
            source, target = _titles_of_ends(table, layout)
            yield f"from {source} to {target}"
    elif table.has_header and not header.line:
        yield "edges as a textbook writes them"
        return
    elif named_ends(table) == (layout.source, layout.target):
        yield "an edge list with a header"
    else:
        source, target = _titles_of_ends(table, layout)
        yield f"an edge list from {source} to {target}"
        if not table.file.options.labels and not table.has_header:
            yield f"line {header.line} is its header ({option('labels', 'none')} makes it an edge)"
    weight = layout.weight
    if weight is None and header and headings.are_of_links(header.cells):
        yield f"no weights, as in a crawler's export (see {option('weight_column')})"
    if weight is None or table.file.options.weight_column or not any(column_of(table.rows, weight)):
        return
    if not (header and headings.is_called_weight(header.cell(weight))):
        yield f"weights from {_title(table, header, weight)} (see {option('weight_column')})"


def edge_hints(table: Table, layout: EdgeLayout) -> Iterator[str]:
    options, header = table.file.options, layout.header
    if header is None:
        return
    is_said = options.weights_are or options.unweighted or options.has_two_modes
    are_distances = layout.weight is not None and headings.is_distance(header.cell(layout.weight))
    if are_distances and not is_said:
        yield may_be_distances()
    if _are_apart(table, layout) and is_guessed(table) and not options.has_two_modes:
        yield (
            "if the two ends are different kinds of thing, "
            f"say {option('two_mode', True)} or {option('project', 'rows')}"
        )


def _are_apart(table: Table, layout: EdgeLayout) -> bool:
    below = table.sample[1:]
    return len(below) >= FEW_ROWS and not share_names(below, layout.source, layout.target)


def _title(table: Table, header: Row | None, column: int) -> str:
    heading = header.cell(column) if header else ""
    return repr(shorten(heading, 40)) if heading else f"column {table.margin + column + 1}"


def _titles_of_ends(table: Table, layout: EdgeLayout) -> list[str]:
    return [_title(table, layout.header, end) for end in (layout.source, layout.target)]


def edge_doubts(table: Table, layout: EdgeLayout) -> Iterator[str]:
    options = table.file.options
    first = table.rows[0]
    if layout.is_header_in_doubt and layout.header:
        yield f"took line {first.line} for a header; {option('labels', 'none')} makes it an edge"
    elif layout.is_header_in_doubt:
        yield (
            f"took line {first.line} for an edge; "
            f"{option('labels', 'columns')} skips line {first.line}"
        )
    is_apart = _are_apart(table, layout) and not options.has_two_modes
    if layout.header and is_apart and is_guessed(table):
        source, target = _titles_of_ends(table, layout)
        yield (
            f"{source} and {target} share no name, so they may not be the ends of edges; "
            f"{option('source_column')} and {option('target_column')} say which columns are"
        )
    has_labels = table.spaced and not layout.header and is_word(first.cell(2))
    if has_labels and options.delimiter is None and not options.source_column:
        yield (
            "took each line's third word for the label of an edge; put a name that has spaces in "
            f"quotes, or say {option('input_format', 'adjlist')} for a node and its neighbours"
        )
    yield from _doubts_of_cells(table, layout)


def _doubts_of_cells(table: Table, layout: EdgeLayout) -> Iterator[str]:
    options = table.file.options
    body = table.sample[1:] if layout.header else table.sample
    sources, targets = column_of(body, layout.source), column_of(body, layout.target)
    is_unnamed = layout.header is None and not options.source_column
    if is_unnamed and layout.source == 0 and _may_number_rows(body):
        remedy = messages.options(source_column="2", target_column="3")
        yield f"if the first column only numbers the rows, say {remedy}"
    is_weight_guessed = layout.header is None and options.weight_column is None
    if is_weight_guessed and layout.weight and _are_times(column_of(body, layout.weight)):
        yield (
            f"the weights look like Unix times; if they are, say {option('weight_column', 'none')}"
        )
    if targets.count("NA") > 1 and "NA" not in sources:
        remedy = either("--drop-node NA", 'graph.remove_node("NA")')
        yield f"took NA for a node; if it marks a missing one, say {remedy}"
    known = set(sources)
    several = next((cell for cell in targets if _lists_nodes(cell, known)), None)
    if several:
        yield f"took {shorten(several, 40)!r} for one node; if it is several, give each a row"


def _may_number_rows(body: list[Row]) -> bool:
    """
    >>> rows = lined("0,1,2", "1,1,3", "2,2,3", "3,3,1", "4,4,1")
    >>> _may_number_rows(rows), _may_number_rows(rows[::-1])
    (True, False)
    """
    is_counted = column_of(body, 0) == list(map(str, range(len(body))))
    are_nodes = all(map(is_count, column_of(body, 2))) and share_names(body, 1, 2)
    return len(body) > FEW_ROWS + 1 and is_counted and are_nodes


def _are_times(cells: list[str]) -> bool:
    """
    >>> _are_times(["1082040961"]), _are_times(["1082040961", "7"])
    (True, False)
    """
    return all(map(_UNIX_TIME.fullmatch, cells))


def _lists_nodes(cell: str, known: set[str]) -> bool:
    """
    >>> _lists_nodes("Bob, Cy", {"Bob", "Cy"}), _lists_nodes("Smith, Bob", {"Bob", "Cy"})
    (True, False)
    """
    parts = [part.strip() for part in re.split("[,;]", cell)]
    return cell not in known and len(parts) > 1 and known.issuperset(parts)


def with_one_spelling(file: InputFile, names: list[str]) -> list[str]:
    """pandas writes the node 2 as 2.0 in a column with a blank, and R 100000 as 1e+05."""
    if all(map(str.isdigit, names)) or not all(map(_WHOLE_NUMBER.fullmatch, names)):
        return names
    plain = [name if name.isdigit() else str(int(Decimal(name))) for name in names]
    known = set(names)
    spellings = zip(names, plain, strict=True)
    twins = [(odd, usual) for odd, usual in spellings if odd != usual and usual in known]
    if not twins:
        return names
    odd, usual = twins[0]
    if len(twins) == 1:
        file.warn(f"took {odd} and {usual} for two nodes; if they are one, spell them alike")
        return names
    file.assumed.append(f"{odd} is the node {usual}")
    return plain


def doubt_near_names(file: InputFile, names: list[str]) -> None:
    """A name is typed anew in each row, so a slip makes a second node. But both may be meant."""
    if all(map(str.isdigit, names)):
        return
    gists = list(map(_gist, names))
    pair_count = len(names) - len(set(gists))
    if not pair_count:
        return
    first_spellings: dict[str, str] = {}
    for gist, name in zip(gists, names, strict=True):
        first = first_spellings.setdefault(gist, name)
        if first != name:
            break
    others = ""
    if pair_count > 1:
        others = f", as with {counted(pair_count - 1, 'more such pair')}"
    file.warn(
        f"took {_told_apart(first, name)} for two nodes{others}; if they are one, spell them alike"
    )


def _gist(name: str) -> str:
    """Without its case, spacing, last full stop, and the way in which its letters are encoded.

    >>> _gist("BOB  Lee.") == _gist("Bob Lee"), _gist("Zoë") == _gist("Zoe"), _gist("A") == "a"
    (True, False, False)
    """
    if len(name) == 1:  # Textbooks do have the nodes "a" and "A".
        return name
    words = unicodedata.normalize("NFKC", name).casefold().split()
    return " ".join(words).removesuffix(".")


def _told_apart(one: str, other: str) -> str:
    r"""An accent may be part of its letter or stand after it, which only escapes can show.

    >>> print(_told_apart("Bob", "BOB"), _told_apart("Zo\xeb", "Zoe\u0308"), sep="; ")
    'Bob' and 'BOB'; 'Zo\xeb' and 'Zoe\u0308'
    """
    look_the_same = unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other)
    quoted = ascii if look_the_same else repr
    return f"{quoted(shorten(one, 60))} and {quoted(shorten(other, 60))}"
