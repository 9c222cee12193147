"""What the headings of a table of edges say."""

import re
from collections.abc import Sequence

# In each pair, any word of the first kind goes with any of the second. The surest pair comes first.
_ENDS = [
    ("source|src", "target|tgt|dst|dest|destination"),
    (
        "source|src|from|origin|tail|parent|sender|citing|ego",
        "target|tgt|dst|dest|destination|to|head|child|receiver|recipient|cited|alter",
    ),
]
_LOOSE_ENDS = (f"{_ENDS[1][0]}|start", f"{_ENDS[1][1]}|end")
_MOST_COLUMNS = 100
_LONGEST_HEADING = 100
_TAG = "(?:id|node|name|url|nodeid)?"
_QUALIFIED_ENDS = [("source", "target"), ("from", "to"), ("src", "dst"), ("source", "destination")]
_TIME = re.compile(r"date|time|year|day|month")
_WEIGHTS = [
    re.compile("(?:edge)?weights?"),
    re.compile("value|count|freq|frequency|cost|distance|length|strength|w"),
]
_NO_WEIGHT = re.compile(
    r"|(?:edge)?id|key|index|label|unnamed\d*|type|(?:start|end)(?:date|time|year)?"
    r"|year|month|day|date|time(?:stamp|set)?"
)
_DISTANCE = re.compile(r".*(?:distance|length|traveltime|dissimilarity).*|dist|km|miles|cost")
_ID_AT_THE_END = re.compile(r"(?:[\W_](?i:id)|[a-z]I[dD])\Z")
_STOCK_ENDS = re.compile(r"(v|x|var|col|column)1 \1[2]|(|level|column)0 \2[1]|u v|i j")
_CHOICE = re.compile(r"(\D+)\d\d?")
_PAIRED = re.compile(r"(.+)1 \1[2]|(.+)a \2b|u v|i j")
_ROLES = re.compile(
    """(?:actor|advisor|airport|author|boss|buyer|callee|caller|city|class|club|coauthor|company
    |concept|contact|country|course|customer|dependency|drug|employee|event|exporter|film|followe[der]
    |following|friend|gene|group|importer|item|leader|link|manager|member|mentee|mentor|module|movie
    |neighbou?r|node|nominee|owner|package|page|paper|partner|person|pollinator|predator|prey
    |product|project|protein|reportsto|respondent|seller|student|subordinate|supervisor|supplier
    |tag|teacher|team|user|vertex|winner|loser|name|id|parent|child)s?(?:id|name)?""",
    re.VERBOSE,
)


def key_of(heading: str) -> str:
    """
    >>> key_of("Source ID"), key_of("# weight")
    ('sourceid', 'weight')
    """
    return re.sub(r"[\W_]", "", heading[:_LONGEST_HEADING].lower())


def keys_of(headings: Sequence[str]) -> list[str]:
    return list(map(key_of, headings[:_MOST_COLUMNS]))


def _find(pattern: str | re.Pattern[str], keys: list[str]) -> int | None:
    return next((column for column, key in enumerate(keys) if re.fullmatch(pattern, key)), None)


def end_columns(headings: Sequence[str]) -> tuple[int, int] | None:
    """The columns whose headings call them the two ends of an edge.

    >>> end_columns(["day", "To", "From"]), end_columns(["user_from", "user_to"])
    ((2, 1), (0, 1))
    >>> end_columns(["from_date", "to_date"]), end_columns(["a", "b"])
    (None, None)
    """
    keys = keys_of(headings)
    for words in _ENDS:
        ends = _both(words, keys)
        if ends:
            return ends
    columns = {key: column for column, key in enumerate(keys) if not _TIME.search(key)}
    for first, second in _QUALIFIED_ENDS:
        for key, column in columns.items():
            if key.startswith(first) or key.endswith(first):
                partner = columns.get(key.replace(first, second, 1))
                if partner is not None:
                    return column, partner
    return _numbered_pair(columns) or _both(_LOOSE_ENDS, keys)


def _numbered_pair(columns: dict[str, int]) -> tuple[int, int] | None:
    """As ``Node1`` and ``Node2`` are, among other headings that are not ``Node3``."""
    if len(columns) <= 2:
        return None
    for first, second, third in ("123", "abc"):
        for stem in (key[:-1] for key in columns if key.endswith(first)):
            is_pair = stem + second in columns and stem + third not in columns
            if is_pair and stem + "0" not in columns and _ROLES.fullmatch(stem):
                return columns[stem + first], columns[stem + second]
    return None


def _both(words: tuple[str, str], keys: list[str]) -> tuple[int, int] | None:
    source, target = (_find(f"(?:{each}){_TAG}", keys) for each in words)
    return None if source is None or target is None else (source, target)


def weight_columns(headings: Sequence[str]) -> list[int]:
    """The columns whose headings call them a weight, the surest first.

    >>> weight_columns(["a", "b", "Count", "Weight"]), weight_columns(["a", "b", "Year"])
    ([3, 2], [])
    """
    keys = keys_of(headings)
    return [at for pattern in _WEIGHTS for at, key in enumerate(keys) if pattern.fullmatch(key)]


def is_called_weight(heading: str) -> bool:
    return _WEIGHTS[0].fullmatch(key_of(heading)) is not None


def is_distance(heading: str) -> bool:
    """
    >>> is_distance("Distance (km)"), is_distance("travel_time"), is_distance("District")
    (True, True, False)
    """
    return _DISTANCE.fullmatch(key_of(heading)) is not None


def is_no_weight(heading: str) -> bool:
    """
    >>> is_no_weight("Year"), is_no_weight("AIRPORT_ID"), is_no_weight("Paid")
    (True, True, False)
    """
    if _ID_AT_THE_END.search(heading[-4:]):
        return True
    key = key_of(heading)
    is_only_signs = heading.strip() and not key
    return not is_only_signs and _NO_WEIGHT.fullmatch(key) is not None


def paired_stem(headings: Sequence[str]) -> str | None:
    """What the first two have in common, if they are numbered as a pair and a third is not.

    >>> paired_stem(["Node 1", "Node 2", "Year"]), paired_stem(["x1", "x2", "x3"])
    ('node', None)
    """
    keys = keys_of(headings)
    paired = _PAIRED.fullmatch(" ".join(keys[:2]))
    if paired is None:
        return None
    stem = paired[1] or paired[2] or ""
    has_a_third = len(keys) > 2 and keys[2].startswith(stem)
    return None if stem and has_a_third else stem


def are_stock(headings: Sequence[str]) -> bool:
    """Whether the first two are what R or pandas calls columns that have no names.

    >>> are_stock(["V1", "V2"]), are_stock(["level_0", "level_1"]), are_stock(["bee", "fly"])
    (True, True, False)
    """
    return _STOCK_ENDS.fullmatch(" ".join(keys_of(headings[:2]))) is not None


def are_choices(headings: Sequence[str]) -> bool:
    """Whether these are one word, numbered, as over the answers to "name your friends".

    >>> are_choices(["Friend 1", "Friend 2"]), are_choices(["Friend 1", "Age"])
    (True, False)
    """
    matches = [_CHOICE.fullmatch(key) for key in keys_of(headings)]
    stems = {match[1] for match in matches if match}
    return len(headings) > 1 and all(matches) and len(stems) == 1


def are_of_nodes(headings: Sequence[str]) -> bool:
    """
    >>> are_of_nodes(["Id", "Label", "Age"]), are_of_nodes(["Id", "Parent"])
    (True, False)
    """
    return keys_of(headings[:2]) in (["id", "label"], ["id", "name"])


def are_roles(headings: Sequence[str]) -> bool:
    """Whether these are words that head columns of people or things.

    >>> are_roles(["Employee", "Manager ID"]), are_roles(["Ann", "Manager"])
    (True, False)
    """
    return len(headings) > 1 and all(map(is_role, headings[:_MOST_COLUMNS]))


def is_role(heading: str) -> bool:
    return _ROLES.fullmatch(key_of(heading)) is not None


def are_of_links(headings: Sequence[str]) -> bool:
    """Whether they head a crawler's export, whose numbers describe the pages and not the links.

    >>> are_of_links(["From", "To", "Anchor Text"]), are_of_links(["From", "To", "Status"])
    (True, False)
    """
    return _find("anchor(?:text)?|(?:http|target)?statuscode", keys_of(headings)) is not None
