"""How well a table fits each reading, and why. Nothing here builds a graph or makes a note."""

from collections.abc import Mapping
from typing import NamedTuple

from linkgraph.formats.tables import headings
from linkgraph.formats.tables.cells import (
    SAMPLE_ROWS,
    are_consecutive,
    is_count,
    is_word,
    mostly_words,
    values_by_mark,
)
from linkgraph.formats.tables.cross_table import in_plain_numbers
from linkgraph.formats.tables.edge_columns import has_indexed_pairs, named_ends
from linkgraph.formats.tables.edge_list import further_cells_are_nodes
from linkgraph.formats.tables.matrix_table import Sides, with_ticks_as_numbers
from linkgraph.formats.tables.table import (
    Likelihood,
    Row,
    Table,
    column_of,
    common_width,
    has_diagonal,
    is_headed_square,
    is_labelled_square,
)

SURE, LIKELY, POSSIBLE = Likelihood.SURE, Likelihood.LIKELY, Likelihood.POSSIBLE

_WIDEST_BARE_LIST = 3
_TELLING_CELLS = 20
# With more, the others are slips.
_MOST_OF_ONE_WIDTH = 0.6
_NO_EDGE = ("0", "0.0", "", "-", "NA")
_ANSWERS = ("friend", "choice", "nomin")


class Fit(NamedTuple):
    likelihood: Likelihood
    why: str
    options: Mapping[str, object] | None = None
    """Those that ask for the reading, where its usual ones would not do."""


def shown_sides(table: Table) -> Sides:
    """Those that the user, or words among the cells, show to be labels.

    >>> [shown_sides(tabled(top, "b,1,0")).value for top in (",a,b", "x,y,z", "a,0,1")]
    ['both', 'both', 'rows']
    """
    if table.file.options.labels:
        return Sides(table.file.options.labels)
    first, *below = table.rows
    corner, header, stubs = first.cell(0), first.cells[1:], column_of(below, 0)
    if is_labelled_square(table.rows):
        return Sides.BOTH
    if is_headed_square(table.rows):
        return Sides.COLUMNS
    if not below:
        return Sides.ROWS if is_word(corner) and first.width == 2 else Sides.NONE

    has_row_labels = mostly_words(stubs)
    has_header = table.has_header or _is_header(corner, header, stubs)
    are_namesakes = set(header) == set(stubs) and (has_header or has_row_labels or is_word(corner))
    if are_namesakes or _lacks_corner(first, below, has_header):
        return Sides.BOTH
    if has_header:
        is_labelled = not corner or has_row_labels or _starts_with_ids(table)
        return Sides.BOTH if is_labelled else Sides.COLUMNS
    if mostly_words([corner, *stubs]):
        return Sides.ROWS if corner else Sides.BOTH
    return Sides.NONE


def _is_header(corner: str, header: list[str], stubs: list[str]) -> bool:
    """Whether the cells after the corner are words, or ids, or the rows' labels with some word.

    >>> [_is_header(corner, ["7", "9"], ["0", "1"]) for corner in ("id", "0")]
    [True, False]
    """
    if mostly_words(header):
        return True
    if is_word(corner) and _are_ids(header) and not mostly_words(stubs):
        return True
    labels = set(header)
    return len(labels) == len(header) and labels <= set(stubs) and any(map(is_word, labels))


def _lacks_corner(first: Row, below: list[Row], has_header: bool) -> bool:
    """Whether the header is one cell short, as R writes it.

    >>> below = lined("x,0,1", "y,1,0", "z,0,0")
    >>> _lacks_corner(*lined("a,b"), below, True), _lacks_corner(below[0], below, False)
    (True, False)
    """
    if first.width != common_width(below) - 1 or not all(first.cells):
        return False
    stubs = column_of(below, 0)
    if has_header:
        return first.width == len(below) or len(set(stubs)) == len(stubs)
    are_words = len(below) > 1 and mostly_words(first.cells) and mostly_words(stubs)
    return are_words or sorted(first.cells) == sorted(stubs)


def _starts_with_ids(table: Table) -> bool:
    """Whether the first column below a header holds distinct numbers, and is one too many.

    >>> [_starts_with_ids(tabled("id,a,b", row, "2,1,0")) for row in ("1,0,1", "2,0,1")]
    [True, False]
    """
    header, *body = table.rows
    if table.file.options.has_two_modes:
        is_spare = headings.is_role(header.cell(0))
    else:
        is_spare = common_width(body) == len(body) + 1 and not table.has_header
    return is_spare and _are_ids(column_of(body, 0))


def labelled_matrix(table: Table, shown: Sides) -> Fit | None:
    first, *below = table.rows
    corner, header, stubs = first.cell(0), first.cells[1:], column_of(below, 0)
    if is_labelled_square(table.rows):
        return Fit(SURE, "the rows and the columns have the same names")
    if not below or not _holds_numbers(table, Sides.BOTH):
        return None
    if _is_pivot_of_ids(corner, header, stubs):
        return Fit(SURE, "a word stands in the corner of two lists of ids")
    if shown is Sides.NONE:
        return _numbered_on_both_sides(table, header, stubs)
    # The rows and the columns may name different nodes, so it need not be square.
    if shown is Sides.BOTH and (not corner or _is_wide(table) or _is_square(table, shown)):
        return Fit(LIKELY, "labels stand above and beside numbers")
    return None


def _is_pivot_of_ids(corner: str, header: list[str], stubs: list[str]) -> bool:
    """Whether a word stands in the corner of two rising lists of numbers, largely the same.

    >>> [_is_pivot_of_ids("source", list("123"), list(stubs)) for stubs in ("0123", "0110")]
    [True, False]
    """
    if not is_word(corner) or min(len(header), len(stubs)) < 3:
        return False
    are_sorted = all(_are_ids(side) and side == sorted(side, key=int) for side in (header, stubs))
    shared = set(header) & set(stubs)
    return are_sorted and len(shared) > min(len(header), len(stubs)) / 2


def _numbered_on_both_sides(table: Table, header: list[str], stubs: list[str]) -> Fit | None:
    """Labels that are numbers look like weights, and an empty corner like an empty diagonal.

    >>> ids = ["7", "5"]
    >>> tables = tabled(",7,5", "7,0,9", "5,9,0"), tabled(",7,5", "7,,9", "5,9,")
    >>> [bool(_numbered_on_both_sides(table, ids, ids)) for table in tables]
    [True, False]
    """
    first, *below = table.rows
    corner = first.cell(0)
    why = "the first row and column hold ids"
    if not corner and sorted(header) == sorted(set(stubs)) and has_diagonal(below):
        return Fit(SURE, why)
    if not (_are_ids(header) and _are_ids(stubs) and first.width == common_width(table.rows)):
        return None
    is_counted, is_unweighted = are_consecutive(header), _is_binary(below, 1)
    if corner:
        is_alike = corner == "0" and header == stubs and len(stubs) > 2
        return Fit(LIKELY, why) if is_alike and is_counted and is_unweighted else None
    if has_indexed_pairs(first, below):
        return Fit(LIKELY, why)
    if has_diagonal(below) or len(header) != len(stubs):
        return Fit(SURE, why)
    if set(header) != set(stubs) or len(stubs) < 2:
        return None
    if is_counted or is_unweighted:
        return Fit(SURE, why)
    ids = list(map(int, header))
    cells = (cell for row in below for cell in row.cells[1:])
    weights = (value for cell in cells for value in values_by_mark(cell).values())
    outweigh_the_cells = ids == sorted(ids) and not any(weight >= ids[0] for weight in weights)
    return Fit(LIKELY, why) if outweigh_the_cells else None


def matrix_with_header(table: Table, shown: Sides) -> Fit | None:
    first, *below = table.rows
    if not _is_square_of_numbers(table, Sides.COLUMNS):
        return None
    if shown is not Sides.NONE:
        return Fit(LIKELY, "labels stand above a square") if shown is Sides.COLUMNS else None
    if first.width != len(below):
        return None  # It is the first row of a triangle.
    if _is_numbering(first.cells, below, 0):
        return Fit(SURE, "the first row numbers the columns")
    cells = {cell for row in below[:SAMPLE_ROWS] for cell in row.cells}
    has_labels = len(set(first.cells)) == len(below) and not cells.issuperset(first.cells)
    if has_labels and not cells.isdisjoint(_NO_EDGE):
        return Fit(POSSIBLE, "a square follows the first row")
    return None


def matrix_with_row_labels(table: Table, shown: Sides) -> Fit | None:
    if shown is Sides.BOTH or not _is_square_of_numbers(table, Sides.ROWS):
        return None
    if shown is Sides.ROWS:
        return Fit(LIKELY, "labels stand beside a square")
    if shown is Sides.NONE and _numbers_its_rows(table):
        return Fit(SURE if _is_wide(table) else LIKELY, "the first column numbers the rows")
    if table.height > 1 and table.rows[0].width > 1 and not _has_loops(table.rows, 1):
        return Fit(POSSIBLE, "a square with no loops follows the first column")
    return None


def bare_matrix(table: Table, shown: Sides) -> Fit | None:
    if shown is Sides.NONE and _is_square_of_numbers(table, shown):
        return Fit(LIKELY, "the numbers form a square or a triangle")
    return None


def two_mode_table(table: Table, shown: Sides) -> Fit | None:
    """
    >>> tables = (tabled("who,chess,golf", row, two_mode=True) for row in ("Ann,x,", "Ann,chess,2"))
    >>> [bool(two_mode_table(table, Sides.BOTH)) for table in tables]
    [True, False]
    """
    first, *below = table.sample
    if not table.file.options.has_two_modes or not below or first.width < 3 or named_ends(table):
        return None
    body = list(map(with_ticks_as_numbers, below))
    if _is_binary([first, *body], 0):
        return Fit(SURE, "every cell is 0 or 1")
    if shown is Sides.NONE and (_is_square(table, shown) or _numbers_its_rows(table)):
        return None  # The other readings weigh whether its numbers are labels.
    stubs = column_of(body, 0)
    has_words = any(is_word(cell) for row in body for cell in row.cells[1:])
    has_gaps = not set(column_of(body, 1)).isdisjoint(_NO_EDGE)
    if not has_words and len(set(stubs)) == len(stubs) and (has_gaps or _is_binary(body, 1)):
        return Fit(SURE, "each row has a label of its own, and then ticks or numbers")
    return None


def survey(table: Table, shown: Sides) -> Fit | None:
    """A row for each person, and a column for each of those whom they name.

    >>> header = "Name,Friend1,Friend2"
    >>> tables = (tabled(header, row, "Bob,Ann,") for row in ("Ann,Bob,Cy", "Cy,1,0"))
    >>> [bool(survey(table, Sides.BOTH)) for table in tables]
    [True, False]
    """
    options = table.file.options
    header, *body = table.sample
    if options.labels or options.names_an_end or table.has_header or not header.cell(0):
        return None
    if not headings.are_choices(header.cells[1:]) or headings.are_choices(header.cells):
        return None
    people = column_of(body, 0)
    if len(set(people)) < len(people) or not set(people).isdisjoint(header.cells):
        return None
    chosen = {cell for row in body for cell in row.cells[1:]} - {""}
    are_names = mostly_words(people) or header.cell(1).lower().startswith(_ANSWERS)
    if are_names and len(chosen.intersection(people)) > min(len(chosen), len(people)) / 2:
        return Fit(SURE, "the numbered columns name those of the first")
    return None


def neighbours(table: Table, shown: Sides) -> Fit | None:
    """Rows of names, and of any length, as in Gephi's CSV.

    >>> [bool(neighbours(tabled(top, "b,c,d"), Sides.NONE)) for top in ("a,b", "a,b,", "from,to")]
    [True, False, False]
    """
    rows = table.sample
    first, options = rows[0], table.file.options
    if table.spaced or table.has_header or options.labels not in (None, "none"):
        return None
    if named_ends(table) or headings.are_roles(first.cells[:2]) or not first.cell(0):
        return None
    further = [cell for row in rows for cell in row.cells[2:] if cell]
    if not further or not all(is_word(cell) for row in rows for cell in row.cells if cell):
        return None
    lengths = {row.filled for row in rows} - {1}
    if len(lengths) > 1 and further_cells_are_nodes(rows):
        return Fit(SURE, "rows of several lengths name the same nodes")
    # A program that leaves out the label of an edge still writes its delimiter.
    widths = [row.width for row in rows if row.width > 1]
    is_ragged = widths.count(common_width(rows)) <= _MOST_OF_ONE_WIDTH * len(widths)
    are_labels = max(lengths) == 3 and len(set(further)) <= len(further) / 2
    return Fit(SURE, "the rows have several lengths") if is_ragged and not are_labels else None


def cross_table(table: Table, shown: Sides) -> Fit | None:
    plain = in_plain_numbers(table)
    if plain is None or named_ends(table) or edge_list(plain, shown_sides(plain)):
        return None
    return Fit(SURE, "a square has fractions, or a mark on its diagonal")


def edge_list(table: Table, shown: Sides) -> Fit | None:
    """
    >>> [bool(edge_list(tabled("0,1", row), Sides.NONE)) for row in ("1,2", "1,0")]
    [True, False]
    """
    rows = table.sample
    first, *below = rows
    if is_labelled_square(table.rows):
        return None
    if named_ends(table):
        return None if _is_square_of_flows(rows) else Fit(SURE, "the header names the two ends")
    if _heads_pairs(first, below):
        return Fit(SURE, "the header is that of edges between numbers")
    if all(is_count(row.cell(0)) and is_word(row.cell(1)) and is_word(row.cell(2)) for row in rows):
        return Fit(SURE, "each row is a number and two names")
    if _is_wide(table):
        has_more = _is_wide_edge_table(table)
        return Fit(SURE, "it is no block of numbers") if has_more else _indexed_pairs(first, below)
    if mostly_words(column_of(below or rows, 1)):
        return Fit(SURE, "the second column holds names")
    return _few_columns_of_numbers(table, shown)


def _few_columns_of_numbers(table: Table, shown: Sides) -> Fit | None:
    """Two or three columns list edges, unless their form is that of a matrix."""
    first, *below = table.sample
    body = table.sample[shown.first_row :]
    why = "each row starts with two nodes"
    if all(row.width == 1 for row in table.sample):
        has_names = any(row.has_words for row in table.sample) and shown is not Sides.COLUMNS
        return Fit(LIKELY, "it lists names") if has_names else None
    has_numbered_sides = _are_ids(first.cells[1:]) and _are_ids(column_of(below, 0))
    if not first.cell(0) and (shown is Sides.BOTH or has_numbered_sides):
        return _indexed_pairs(first, below)
    labels = table.file.options.labels
    if labels == "rows" or (labels == "both" and is_headed_square(table.rows)):
        return None
    if any(is_word(cell) for row in body for cell in row.cells[shown.first_column : 2]):
        return Fit(LIKELY, "some of its nodes have names")
    if _numbers_its_rows(table) or (shown is Sides.ROWS and _is_square(table, shown)):
        return Fit(POSSIBLE, why)
    if _is_square(table, shown):
        are_pairs = all(_are_ids([row.cell(0), row.cell(1)]) for row in body)
        may_be_edges = _has_loops(body) and (are_pairs or _has_node_numbers(body))
        return Fit(POSSIBLE, why) if may_be_edges and shown is not Sides.BOTH else None
    # Among the nodes 0 and 1 alone, three columns are a matrix that has lost or gained a row.
    has_three = any(row.width == 3 for row in table.sample)
    if has_three and below and _is_binary(body, shown.first_column):
        return None
    return Fit(LIKELY, why)


def _indexed_pairs(header: Row, body: list[Row]) -> Fit | None:
    if not has_indexed_pairs(header, body):
        return None
    columns = {"source_column": "2", "target_column": "3"}
    return Fit(POSSIBLE, "its first column may only number the rows", columns)


def _is_square_of_flows(rows: list[Row]) -> bool:
    """Whether "source" and "target" are two of the nodes that head a square of numbers.

    >>> body = [Row(2, ["0", "2", "0"]), Row(3, ["0", "0", "3"]), Row(4, ["0", "0", "0"])]
    >>> _is_square_of_flows([Row(1, ["source", "a", "target"]), *body])
    True
    >>> _is_square_of_flows([Row(1, ["source", "target", "weight"]), *body])
    False
    """
    header, *body = rows
    is_usual_list = header.width <= 4 and 2 in headings.weight_columns(header.cells)
    if is_usual_list or not is_headed_square(rows):
        return False
    cells = {cell for row in body for cell in row.cells}
    are_reals = "0.0" in cells and not any(map(is_count, cells))
    has_no_loops = all(row.cell(place) == "0" for place, row in enumerate(body))
    return are_reals or (has_no_loops and len(body) > 2)


def _heads_pairs(header: Row, body: list[Row]) -> bool:
    """Whether headings such as ``user,friend`` or ``cost`` stand over what a matrix would not hold.

    >>> body = lined("1,2,5", "2,3,6")
    >>> [_heads_pairs(*lined(top), body) for top in ("user,friend,n", "a,b,cost", "a,b,c")]
    [True, True, False]
    """
    stem = headings.paired_stem(header.cells)
    is_pair = stem is not None and (len(body) != header.width or headings.is_role(stem))
    weights = headings.weight_columns(header.cells)
    has_weight = any(column > 1 and len(header.cells[column]) > 1 for column in weights)
    is_telling = is_pair or has_weight or headings.are_roles(header.cells[:2])
    return is_telling and _has_loops(body) and _has_node_numbers(body)


def _is_wide_edge_table(table: Table) -> bool:
    """Whether a table of four columns or more has more than numbers beside its first, or is tall.

    >>> [_is_wide_edge_table(tabled("p,q,r,s", row)) for row in ("a,b,1,2", "0,1,1,0")]
    [True, False]
    """
    first, *below = table.sample
    if not below or any(row.rest for row in below):
        return False
    if table.spaced and not headings.are_roles(first.cells[:2]):
        return False
    columns = [column_of(below, column) for column in range(max(first.width, 2))]
    sources, targets, *_ = columns
    has_header = mostly_words(first.cells[2:])
    if has_header and _names_its_rows(first, columns):
        return False
    are_words = [all(map(is_word, cells)) for cells in columns]
    if has_header and (are_words[1] or sum(are_words) > 1):
        return True
    if not _has_node_numbers(below):
        return mostly_words(targets) and len(below) > 1
    # A matrix that has gained a row has zeros in its first columns.
    are_joined = "0" not in sources + targets and not set(sources).isdisjoint(targets)
    is_tall = len(below) > (first.width if are_joined else 2 * first.width)
    has_repeats = are_joined or len(set(sources)) < len(sources)
    return any(are_words) or (has_header and is_tall and has_repeats)


def _names_its_rows(header: Row, columns: list[list[str]]) -> bool:
    """Whether a header is that of a matrix: it has an empty corner, or a column repeats it.

    >>> [_names_its_rows(*lined("n,a,b"), [cells]) for cells in (["a", "b"], ["x", "y"])]
    [True, False]
    """
    if not header.cell(0) and mostly_words(columns[0]):
        return True
    labels = set(header.cells) - {""}
    return any(len(labels.intersection(cells)) > len(set(cells)) / 2 for cells in columns)


def _is_wide(table: Table) -> bool:
    """Whether it has more columns than two ends and a weight, and not only in a stray row."""
    rows = table.sample
    widest = max(row.width for row in rows)
    if widest <= _WIDEST_BARE_LIST:
        return False
    return common_width(rows) > _WIDEST_BARE_LIST or len(rows) <= widest + 1


def _holds_numbers(table: Table, sides: Sides) -> bool:
    """Whether the first cells inside the labels are no words."""
    body = table.rows[sides.first_row : _TELLING_CELLS]
    if table.file.options.has_two_modes:
        body = list(map(with_ticks_as_numbers, body))
    cells = {cell for row in body for cell in row.cells[sides.first_column : _TELLING_CELLS]}
    return not any(map(is_word, cells))


def _is_square_of_numbers(table: Table, sides: Sides) -> bool:
    return _is_square(table, sides) and _holds_numbers(table, sides)


def _is_square(table: Table, sides: Sides) -> bool:
    """Whether the cells inside the labels are a square or a triangle.

    >>> tables = tabled("0,1", "1,0"), tabled("0", "1,0"), tabled("0,1", "1,0", "1,1")
    >>> [_is_square(table, Sides.NONE) for table in tables]
    [True, True, False]
    """
    widths = sorted(row.width for row in table.rows[sides.first_row :])
    if not widths:
        return False
    is_triangle = widths == list(range(1, len(widths) + 1)) and table.height > 1
    return is_triangle or widths[-1] - sides.first_column == len(widths)


def _numbers_its_rows(table: Table) -> bool:
    rows = table.rows
    return common_width(rows) == len(rows) + 1 and _is_numbering(column_of(rows, 0), rows, 1)


def _is_numbering(ids: list[str], body: list[Row], start: int) -> bool:
    """Whether a row or a column of numbers names the nodes of the square beside it.

    >>> body = [Row(2, ["0", "1"]), Row(3, ["1", "0"])]
    >>> _is_numbering(["1", "2"], body, 0), _is_numbering(["5", "2"], body, 0)
    (True, False)
    """
    if len(ids) < 2 or not _are_ids(ids):
        return False
    if len(ids) + start > 3:
        return are_consecutive(ids) or (_is_binary(body, start) and not set(ids) <= {"0", "1"})
    # Two or three columns may as well be a list of edges.
    diagonal = {row.cell(number) for number, row in enumerate(body, start)}
    return are_consecutive(ids) and (_is_binary(body, start) or diagonal <= {"0", "0.0"})


def _are_ids(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_count, cells)) and len(set(cells)) == len(cells)


def _is_binary(rows: list[Row], start: int) -> bool:
    cells = {cell for row in rows[:SAMPLE_ROWS] for cell in row.cells[start:]}
    return cells <= {"", "0", "1", "0.0", "1.0"}


def _has_loops(body: list[Row], start: int = 0) -> bool:
    """Whether these rows, as a matrix, would have an edge on the diagonal.

    >>> _has_loops(lined("0,1", "1,2")), _has_loops(lined("0,1", "1,-"))
    (True, False)
    """
    return any(row.cell(place) not in _NO_EDGE for place, row in enumerate(body, start))


def _has_node_numbers(body: list[Row]) -> bool:
    """Whether the first two columns are whole numbers, and more than a matrix's 0 and 1.

    >>> _has_node_numbers(lined("1,2")), _has_node_numbers(lined("0,1"))
    (True, False)
    """
    cells = {row.cell(column) for row in body for column in (0, 1)}
    return all(map(is_count, cells)) and not cells <= {"0", "1"}
