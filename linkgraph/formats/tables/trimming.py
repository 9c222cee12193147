"""Trimming a table of what stands round it: titles, notes, empty margins and a line of its size."""

import re
from dataclasses import replace

from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import (
    SAMPLE_ROWS,
    are_consecutive,
    is_count,
    is_word,
    mostly_words,
)
from linkgraph.formats.tables.table import Row, Table, column_of, common_width, is_labelled_square
from linkgraph.messages import option
from linkgraph.text import counted, listed

_MOST_TITLES = 50
_MOST_NOTES = 10
_NOTE_LABEL = re.compile(r"(?i)(?:sources?|notes?|data|quellen?|fuente|fonte) ?: ")


def trimmed(table: Table, shape: str | None) -> Table:
    """Its first row is then a header or a row of the graph, and so is its last."""
    if table.has_header:
        return replace(table, rows=[row for row in table.rows if row.filled] or table.rows)
    table = _with_empty_rows_as_nodes(table) or _without_titles_and_notes(table)
    table = _with_corner(_without_size_line(table))
    if shape == "edges":
        return table
    if _is_only_a_header(table):
        raise table.error(
            "there are the labels of a matrix and no rows; add a row for each label, "
            f"or say {option('input_format', 'edges')}",
            table.rows[0],
        )
    return _with_comment_as_header(table)


def _without_titles_and_notes(table: Table) -> Table:
    rows = [row for row in table.rows if row.filled]
    if not rows:
        raise table.error("the file is empty; it should hold a matrix or a list of edges")
    square = _labelled_square_in(rows)
    start = square.start if square else title_count(table, rows)
    stop = square.stop if square else len(rows) - _note_count(table, rows[start:])
    skipped = rows[:start] + rows[stop:]
    table = _noting_skipped(replace(table, rows=rows[start:stop]), skipped)
    if square:
        return table
    like_edges = [row.line for row in skipped if _could_be_edge(table, row, table.rows)]
    if like_edges:
        lines = listed(like_edges)
        table = table.doubting(
            f"took line {lines} for no edge; {option('labels', 'none')} makes it one"
        )
    elif skipped and table.file.is_named_as_list:
        lines = listed([row.line for row in skipped])
        table = table.doubting(f"took line {lines} for no edge; quote a name with spaces")
    if table.spaced:
        return replace(table, rows=_with_joined_labels(table.rows))
    return _without_margins(table)


def _noting_skipped(table: Table, skipped: list[Row]) -> Table:
    if not skipped:
        return table
    return table.noting(f"{counted(len(skipped), 'line')} of titles or notes skipped")


def _labelled_square_in(rows: list[Row]) -> range | None:
    """Where it stands, if all the rows round it are remarks."""
    for start, header in enumerate(rows[:_MOST_TITLES]):
        for size in (header.width - 1, header.width):
            stop = start + size + 1
            note_rows = len(rows) - stop
            if note_rows not in range(_MOST_NOTES):
                continue
            if all(map(_is_remark, rows[stop:])) and is_labelled_square(rows[start:stop]):
                return range(start, stop)
        if not _is_remark(header):
            break
    return None


def _is_remark(row: Row) -> bool:
    """
    >>> _is_remark(Row(1, ["Table", "1:", "links"])), _is_remark(Row(1, ["a", "0", "1"]))
    (True, False)
    """
    return mostly_words(row.cells) and not row.rest


def title_count(table: Table, rows: list[Row]) -> int:
    """How many rows stand above the header, or above the body if there is no header."""
    most = min(len(rows) - 1, _MOST_TITLES)
    for count in range(most):
        if not _is_title(table, rows[count], rows[count + 1 : count + 1 + SAMPLE_ROWS]):
            return count
    return most


def _is_title(table: Table, row: Row, below: list[Row]) -> bool:
    """
    >>> matrix = tabled(",a,b", "a,0,1", "b,1,0")
    >>> [_is_title(matrix, *lined(line), matrix.rows) for line in ("Trade,,", "c,0,0")]
    [True, False]
    """
    if not is_word(row.cell(row.indent)) or _is_a_lone_label(row, below):
        return False
    if _is_an_edge(table, row, below):
        return False
    if _is_above_header(row, below):
        return True
    if table.file.shape == "nodes" and row.filled == below[0].filled > 1:
        return False  # It has a heading for each column.
    if table.spaced:
        return _is_spaced_title(row, below)
    if row.filled == 1:
        return True
    if table.file.shape == "nodes" and row.filled + 1 < below[0].filled:
        return True  # Its header has a heading for every column, or all but one.
    # Two cells, as in "Exported:,2024-05-01", make a title only above a fuller header.
    header = next((other for other in below if other.filled > 2), None)
    if row.filled != 2 or header is None or not header.has_words:
        return False
    return row.cells[row.indent].endswith(":") or _is_set_apart(row, below)


def _is_a_lone_label(row: Row, below: list[Row]) -> bool:
    """Whether the only word of a row heads a column, or labels a row with no edges.

    >>> [_is_a_lone_label(*lined(line), lined("b,1,")) for line in ("a,,", "Trade")]
    [True, False]
    >>> [_is_a_lone_label(*lined("a"), lined(line, "c,2,3")) for line in ("b,1", "b,1,0")]
    [True, False]
    """
    if row.filled != 1 or row.cells[row.indent].endswith(":"):
        return False
    extents = [other.extent for other in below]
    margin = min(other.indent for other in below)
    if max(extents) == 1 or (row.indent, max(extents)) == (margin + 1, margin + 2):
        return True  # It heads the only column, or the only one after the rows' labels.
    if any(is_word(cell) for other in below for cell in other.cells[1:]):
        return False
    is_square = row.width == len(below) + 2 and max(extents) <= 2
    is_triangle = len(below) > 1 and extents == list(range(2, len(below) + 2))
    return is_square or (is_triangle and all(map(is_word, column_of(below, 0))))


def _is_above_header(row: Row, below: list[Row]) -> bool:
    """Whether the next row heads a table of edges, and this one has another form.

    >>> below = [Row(2, ["Source", "Target", "Weight"]), Row(3, ["a", "b", "2"])]
    >>> [_is_above_header(Row(1, ["Who", cell, "How"]), below) for cell in ("", "Whom")]
    [True, False]
    """
    header, *body = below
    if not body or not headings.end_columns(header.cells) or headings.end_columns(row.cells):
        return False
    others = {cell for each in [row, *body] for cell in each.cells if cell}
    are_names = not others.isdisjoint(header.cells)
    return row.filled != header.filled and not are_names


def _could_be_edge(table: Table, row: Row, body: list[Row]) -> bool:
    """Whether a line among spaced edges has their form, as ``Edge list:`` has.

    >>> edges = tabled("a b", "b c", spaced=True)
    >>> [_could_be_edge(edges, *lined(line), edges.rows) for line in ("Edge,list:", "Edges:")]
    [True, False]
    """
    if not table.spaced or row.width != common_width(body) or row.width not in (2, 3):
        return False
    return row.width == 2 or not is_word(row.cells[2])


def _is_an_edge(table: Table, row: Row, others: list[Row]) -> bool:
    """Whether a line has the form of the edges, and a node of theirs or the user's word for it.

    >>> edges = tabled("a b", "b c", spaced=True)
    >>> [_is_an_edge(edges, *lined(line), edges.rows) for line in ("x:,a", "Edge,list:")]
    [True, False]
    """
    if not _could_be_edge(table, row, others):
        return False
    names = {cell for other in others for cell in other.cells[:2]}
    return table.file.options.labels == "none" or not names.isdisjoint(row.cells[:2])


def _is_set_apart(row: Row, below: list[Row]) -> bool:
    """Whether empty lines follow a row, and more of them than follow the next.

    >>> [_is_set_apart(Row(1, []), [Row(3, []), Row(line, [])]) for line in (4, 5)]
    [True, False]
    """
    usual_gap = below[1].line - below[0].line if len(below) > 1 else 1
    return below[0].line - row.line > usual_gap


def _is_spaced_title(row: Row, below: list[Row]) -> bool:
    """Between spaces, a sentence looks like a row, but seldom like the rows below it.

    >>> below = [Row(2, ["0", "1"]), Row(3, ["1", "0"])]
    >>> _is_spaced_title(Row(1, ["A", "="]), below), _is_spaced_title(Row(1, ["a", "b"]), below)
    (True, False)
    """
    if len(below) == 1 and below[0].cells[0].endswith(":"):
        return False  # The other row is a note.
    if row.cells[-1].endswith((":", "=")) or row.width == 1:
        return True
    width = common_width(below)
    numbers = [other for other in below if not all(map(is_word, other.cells))]
    are_edges = not numbers or (width <= 3 and all(map(is_word, column_of(numbers, 1))))
    if are_edges and row.width > max(width, 3) and mostly_words(row.cells):
        return True
    if not all(map(is_word, row.cells[1:])):
        return row.width < min(width, below[0].width) - 1 or _is_set_apart(row, below)
    if are_edges:
        has_header_below = bool(numbers) and below[0].width == width and below[0] not in numbers
        return (has_header_below and row.width < width) or _is_set_apart(row, below)
    return not _heads_a_matrix(row, below, numbers)


def _heads_a_matrix(row: Row, below: list[Row], numbers: list[Row]) -> bool:
    """Whether words repeat the labels of the rows of `numbers`, or stand over their columns.

    >>> rows = [Row(2, ["0", "1"]), Row(3, ["1", "0"])]
    >>> [_heads_a_matrix(*lined(line), rows, rows) for line in ("a,b", "my,own,little,matrix")]
    [True, False]
    """
    body = [other for other in numbers if not (other.cells[0].endswith(":") and _is_remark(other))]
    labels = " ".join(cell for other in body for cell in other.cells if is_word(cell))
    if labels and " ".join(row.cells).endswith(labels):
        return True
    if body[:1] != below[:1] or (_is_set_apart(row, below) and not labels):
        return False
    width = common_width(below)
    lacks_corner = row.width == width - 1 and width != len(body)
    return lacks_corner or row.width in (width, len(body), len(body) + 1)


def _note_count(table: Table, rows: list[Row]) -> int:
    """How many rows at the end are notes, such as a source."""
    header = set(rows[0].cells)
    is_pairs = common_width(rows) <= 3 and any(is_word(row.cell(1)) for row in rows[1:4])
    for count in range(min(len(rows) - 1, _MOST_NOTES), 0, -1):
        notes = rows[-count:]
        last = rows[-count - 1]
        is_single_spaced = rows[1].line == rows[0].line + 1
        is_set_apart = is_single_spaced and notes[0].line > last.last_line + 1
        leaves_only_a_header = count == len(rows) - 1 and count > 1
        if table.spaced and not is_set_apart and leaves_only_a_header:
            continue  # These are the rows, whose names have spaces.
        sample = rows[: min(len(rows) - count, SAMPLE_ROWS)]
        others = (row for row in notes if not _is_note(table, row, header, is_set_apart, is_pairs))
        if not all(_is_note_of_several_cells(row, sample) for row in others):
            continue
        if not any(_is_an_edge(table, row, sample) for row in notes):
            return count
    return 0


def _is_note(table: Table, row: Row, header: set[str], is_set_apart: bool, is_pairs: bool) -> bool:
    """
    >>> [_is_note(tabled(), row, set(), False, True) for row in lined("Source: ours,", "Ann,")]
    [True, False]
    """
    first = row.cell(row.indent)
    if not is_word(first) or first in header:
        return False
    if table.spaced:
        is_sentence = row.width > 3 and mostly_words(row.cells)
        return (is_sentence and (is_set_apart or not is_pairs)) or first.endswith(":")
    return row.filled == 1 and (is_set_apart or ": " in first)


def _is_note_of_several_cells(row: Row, above: list[Row]) -> bool:
    """Whether a line such as ``Source: the yearbook, 2020`` was split at its own comma.

    >>> above = lined("a,b,2", "b,c,3")
    >>> rows = lined("Source: ours,2020,", "Source: Code,c,", "Alien: Covenant,d,")
    >>> [_is_note_of_several_cells(row, above) for row in rows]
    [True, False, False]
    """
    names = {cell for other in above for cell in other.cells[:2] if cell}
    is_labelled = _NOTE_LABEL.match(row.cell(0)) and not any(map(_NOTE_LABEL.match, names))
    return bool(is_labelled) and names.isdisjoint(row.cells[:2])


def _with_empty_rows_as_nodes(table: Table) -> Table | None:
    """The table, if it is a square whose blanks stand for no edge, perhaps with labels above."""
    rows = [row for row in table.rows if row.width > 1]
    skipped = [row for row in table.rows if row.width < 2 and row.filled]
    if not rows or table.bulk or not all(row.has_words for row in skipped):
        return None
    header, *body = rows
    has_labels = len(set(header.cells) - {""}) == len(body) and _is_square_of_blanks(body)
    if not has_labels and not _is_square_of_blanks(rows):
        return None
    return _noting_skipped(replace(table, rows=rows, has_header=has_labels), skipped)


def _is_square_of_blanks(rows: list[Row]) -> bool:
    """Whether blanks stand for no edge in a bare square, so that an empty row is a node.

    >>> empty = Row(2, ["", ""])
    >>> [_is_square_of_blanks([Row(1, ["", cell]), empty]) for cell in ("3", "a")]
    [True, False]
    """
    return (
        all(row.width == len(rows) and not row.has_words and "0" not in row.cells for row in rows)
        and any(row.filled for row in rows)
        and not any(row.cell(number) for number, row in enumerate(rows))
    )


def _without_margins(table: Table) -> Table:
    margin = min(row.indent for row in table.rows)
    if margin:
        table = table.with_every_row()
        margin = min(row.indent for row in table.rows)
    rows = table.rows
    extent = max(row.extent for row in rows)
    # An empty first or last column of a square with no labels is a node with no edges in.
    has_an_empty_side = extent - margin < len(rows)
    if has_an_empty_side and len(rows) == common_width(rows) and _is_square_of_blanks(rows):
        return table
    if margin or (not table.bulk and any(row.width > extent for row in rows)):
        rows = [Row(row.line, row.cells[margin:extent], row.rest) for row in rows]
    return replace(table, rows=rows, margin=margin)


def _with_joined_labels(rows: list[Row]) -> list[Row]:
    """Mend labels such as ``New York``, which the split at spaces tore apart."""
    joined = _with_labels_as_one_cell(rows)
    if joined:
        stubs_are_words = all(all(map(is_word, row.cells[: -len(rows)])) for row in rows)
        if len(rows) > 2 and stubs_are_words:
            return joined
    header, *body = rows
    joined = _with_labels_as_one_cell(body)
    if joined:
        labels = column_of(joined, 0)
        if " ".join(header.cells).endswith(" ".join(labels)):
            return [Row(header.line, labels), *joined]
    return rows


def _with_labels_as_one_cell(body: list[Row]) -> list[Row] | None:
    """A label is what stands before a square's cells. None unless some label is several words."""
    size = len(body)
    lengths = [row.width - size for row in body]
    if not body or min(lengths) < 1 or max(lengths) < 2 or any(row.rest for row in body):
        return None
    return [Row(row.line, [" ".join(row.cells[:-size]), *row.cells[-size:]]) for row in body]


def _without_size_line(table: Table) -> Table:
    first, *below = table.rows
    if not below or not _gives_the_size(table):
        return table
    size = int(first.cells[0])
    table.file.check_node_count(size)
    return replace(table, rows=below, size=size).noting(f"line {first.line} gives the size")


def _gives_the_size(table: Table) -> bool:
    """Whether the first row counts the nodes, and perhaps the columns or the edges too.

    >>> edges = ["1,2,1", "2,3,1", "3,4,1", "4,1,1"]
    >>> [_gives_the_size(tabled(top, *edges)) for top in ("4", "4,4", "4,4,4", "4,4,9")]
    [True, True, True, False]
    """
    first, *below = table.sample
    cells = [cell for cell in first.cells if cell]
    if first.rest or first.indent or len(cells) > 3 or not all(map(is_count, cells)):
        return False
    if [row.extent for row in table.sample] == list(range(1, len(table.sample) + 1)):
        return False  # It is the tip of a triangle.
    height, width = table.height - 1, common_width(below)
    is_told = table.file.options.labels
    match list(map(int, cells)):
        case [size]:
            return size > 0 and (first.width == 1 or size in (height, height - 1))
        case [rows, columns, entries]:  # As in MatrixMarket.
            ends = [cell for row in below for cell in row.cells[:2]]
            are_nodes = all(is_count(cell) and int(cell) <= rows for cell in ends)
            is_list = first.width == 3 and height > 3 and entries == height
            return is_list and are_nodes and rows == columns and not is_told
        case [_, edges] if width == 3 and first.width == 2 and cells != ["3", "3"]:
            if is_told or cells == column_of(below, 0):  # They label the two rows.
                return False
            if edges != height:
                raise size_or_edge(table)
            return True
        case [rows, columns] if width > 2:
            return (first.width == 2 and rows > 1) or rows == columns == width == height
    return False


def size_or_edge(table: Table) -> Exception:
    return table.error(
        "this line could be an edge, or the numbers of nodes and edges; with "
        f"{option('input_format', 'edges')}, {option('labels', 'none')} reads it as an edge and "
        f"{option('labels', 'columns')} skips it",
        table.rows[0],
    )


def _with_corner(table: Table) -> Table:
    """R and pandas print edges with their rows numbered, and no heading over the numbers."""
    first, *below = table.sample
    are_numbered = are_consecutive(column_of(below, 0))
    is_short = bool(below) and all(row.width == first.width + 1 for row in below)
    is_tall_frame = headings.are_stock(first.cells) and len(below) > first.width
    has_names = (
        headings.end_columns(first.cells) or is_tall_frame or mostly_words(column_of(below, 1))
    )
    if are_numbered and is_short and has_names and all(map(is_word, first.cells)):
        return replace(table, rows=[Row(first.line, ["", *first.cells]), *table.rows[1:]])
    return table


def _is_only_a_header(table: Table) -> bool:
    """Whether the only row is an empty corner, cut away as a margin, and a matrix's labels.

    >>> from dataclasses import replace
    >>> [_is_only_a_header(replace(tabled(row), margin=1)) for row in ("a,b,c", "a,b,2")]
    [True, False]
    """
    options = table.file.options
    has_an_empty_corner = table.height == 1 and table.margin == 1
    if not has_an_empty_corner or options.names_an_end or options.labels == "none":
        return False
    labels = table.rows[0].cells
    are_alike = all(map(is_word, labels)) or all(map(is_count, labels))
    return len(labels) > 1 and are_alike and not headings.end_columns(labels)


def _with_comment_as_header(table: Table) -> Table:
    """numpy writes the labels as a comment. Split at spaces, it may as well be a remark."""
    comment, rows = table.comment, table.rows
    labels = table.file.options.labels
    if comment is None or labels not in (None, "columns") or any(row.has_words for row in rows[:3]):
        return table
    names = comment.cells
    size = len(rows)
    has_a_name_each = len(names) == len(set(names) - {""}) == size
    if size < 2 or common_width(rows) != size or not has_a_name_each:
        return table
    if table.spaced and not labels and not _are_alike(names):
        return table.noting(
            f"line {comment.line} is a remark ({option('labels', 'columns')} makes it the labels)"
        )
    table = table.noting(
        f"line {comment.line} has the labels ({option('labels', 'none')} makes it a remark)"
    )
    return replace(table, rows=[comment, *rows], has_header=True)


def _are_alike(words: list[str]) -> bool:
    """Whether words are single letters, or one stem with numbers.

    >>> _are_alike(["A", "B"]), _are_alike(["v1", "v2"]), _are_alike(["my", "test", "matrix"])
    (True, True, False)
    """
    stems = {word.rstrip("0123456789") for word in words}
    is_numbered = len(stems) == 1 and stems != {""}
    return is_numbered or all(len(word) == 1 and word.isalpha() for word in words)
