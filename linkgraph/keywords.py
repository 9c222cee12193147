"""A message that names the command's flags, in the words of a Python caller.

Messages are written once, with flags. For a caller, a flag becomes the first of these that fits:

1. a keyword of the function that was called: ``--timeout`` is ``timeout=``;
2. a call of the function that has it: ``--unweighted`` is ``load(..., unweighted=True)``;
3. "the command's --flag", where the library has no counterpart.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from linkgraph.advice import flag_name
from linkgraph.options import LoadOptions, declared

# A flag is a word of its own. In quotes, in a path or before a suffix, it is part of a name.
FLAG = re.compile(r"(?<![^\s(])--[a-z]+(?:-[a-z]+)*(?![^\s,;:)])")
_NUMBER = r"\d+(?:\.\d+)?(?:e[+-]\d+)?"
_END_OF_VALUE = r"(?=[,;:)]?(?:\s|\Z))"

READING_DEFAULTS = {name: default for name, default, _ in declared(LoadOptions)}

_OTHER_KEYWORDS = {
    "--from": "start",
    "--to": "finish",
    "--layout-timeout": "timeout",
}
_FUNCTION_OF_FLAG = {
    "--from": "wave",
    "--jobs": "nodes",
    "--sample": "nodes",
    "--sort": "nodes",
}
_OTHER_ADVICE = {
    "--complete": "complete_magic_square()",
    "--drop-node NA": 'graph.remove_node("NA")',
    "--drop-node": "graph.remove_node()",
    "--timeout inf": "timeout=math.inf",
    "nodes --sort": "nodes(..., sort=)",
    "without --count": "from knight_tour()",
}
# Each is a keyword where the function has it, and else the command's.
_PLAIN_FLAGS = """
    --around --by --color --dpi --engine --font-size --format --invert --label --limit
    --max-boxes --max-cells --max-end --max-next --method --resolution --size --size-by --view
    --weighted --width
"""

# The words that advice gives as a flag's value. Any other word after a flag is prose.
_VALUES = {
    "--by": "communities",
    "--dask": "local",
    "--delimiter": "space|tab|'.'",
    "--encoding": r"cp\d+|utf-[\w-]+",
    "--method": "auto",
    "--site-url": r"none|https?://\S*[^\s,;]",
    "--view": "map|overview",
    "--weight-column": "none",
    "--within": "main",
    **{
        flag_name(name): "|".join(map(re.escape, option.choices))
        for name, _, option in declared(LoadOptions)
        if option.choices
    },
}
_NAMED_BY_NUMBER = ("--source-column", "--target-column", "--weight-column", "--sheet")

KNOWN_FLAGS = frozenset(
    [
        *map(flag_name, READING_DEFAULTS),
        *_OTHER_KEYWORDS,
        *_FUNCTION_OF_FLAG,
        *FLAG.findall(" ".join(_OTHER_ADVICE)),
        *_PLAIN_FLAGS.split(),
    ]
)
"""A test holds that no message of the library names any other."""


@dataclass(frozen=True)
class Call:
    """What the wording needs to know of a call of a public function."""

    keywords: frozenset[str]
    switches: frozenset[str]
    """The keywords that are false unless given."""
    given: Mapping[str, str | float]
    """The texts and numbers that were given as keywords, which a message may repeat."""
    takes_graph: bool
    users_words: frozenset[str]
    """What looks like a flag, and is the name of the caller's file or node."""


def keyword_name(flag: str) -> str:
    return flag.removeprefix("--").replace("-", "_")


def in_keywords(message: str, call: Call) -> str:
    """`message` with each flag, and its value, as the caller would write it.

    >>> call = Call(frozenset(["graph", "timeout"]), frozenset(), {}, True, frozenset())
    >>> in_keywords("--size.csv: raise --timeout, or add --negatives drop", call)
    '--size.csv: raise timeout=, or add load(..., negatives="drop")'
    """
    flags = KNOWN_FLAGS - call.users_words
    for phrase, advice in _OTHER_ADVICE.items():
        if flags.issuperset(FLAG.findall(phrase)):
            message = re.sub(rf"(?<![^\s(]){phrase}(?![^\s,;:)])", advice, message)
    pieces: list[str] = []
    done = 0
    for found in FLAG.finditer(message):
        if found[0] in flags and found.start() >= done:
            worded, length = _worded(found[0], message[found.end() :], call)
            between = message[done : found.start()]
            follows_a_flag = bool(pieces) and between == " "
            pieces += [", " if follows_a_flag else between, worded]
            done = found.end() + length
    return "".join(pieces) + message[done:]


def _worded(flag: str, rest: str, call: Call) -> tuple[str, int]:
    """The caller's words for a flag, and how much of the `rest` of the message they take in."""
    keyword = keyword_name(flag)
    if keyword not in call.keywords:
        keyword = _OTHER_KEYWORDS.get(flag, keyword)
    value, length = _value(flag, keyword, rest, call)
    if keyword in call.keywords:
        return f"{keyword}={value}", length
    if call.takes_graph and flag in _FUNCTION_OF_FLAG:
        return f"{_FUNCTION_OF_FLAG[flag]}(..., {keyword}={value})", length
    if call.takes_graph and keyword in READING_DEFAULTS:
        return f"load(..., {keyword}={value})", length
    return f"the command's {flag}", 0


def _value(flag: str, keyword: str, rest: str, call: Call) -> tuple[str, int]:
    """The flag's value as Python writes it, if the `rest` starts with one, and its length there."""
    if keyword in call.switches or READING_DEFAULTS.get(keyword) is False:
        return "True", 0
    patterns = [_NUMBER]
    if flag in _VALUES:
        patterns.append(_VALUES[flag])
    if keyword in call.given:
        given = call.given[keyword]
        patterns += [re.escape(repr(given)), re.escape(str(given))]
    found = re.match(rf" ({'|'.join(patterns)}){_END_OF_VALUE}", rest)
    if found is None:
        return "", 0
    word = found[1]
    is_number = re.fullmatch(_NUMBER, word) and flag not in _NAMED_BY_NUMBER
    is_quoted = word.startswith("'")
    return word if is_number or is_quoted else f'"{word}"', found.end()
