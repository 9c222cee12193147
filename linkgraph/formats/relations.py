"""Choosing among the relations of a file: several kinds of edge between the same nodes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from linkgraph.errors import InputError
from linkgraph.formats.input_file import InputFile
from linkgraph.graph import Ints
from linkgraph.messages import option
from linkgraph.text import listed, shorten

RELATION = "relation"
"""The attribute in which an edge of Pajek's or SIF's has the name of its relation."""
LEFT_OUT = -1


class SeveralRelations(InputError):
    """None of them was chosen. `choices` are the values of the option that would choose each."""

    choices: Sequence[str] = ()


def several(file: InputFile, choices: Sequence[str]) -> SeveralRelations:
    error = SeveralRelations(
        f"{file.name} holds several relations: {listed(choices, 20)}; "
        f"pick one with {option('relation')}, or name more than one for their sum"
    )
    error.choices = choices
    return error


def named_relations(file: InputFile, names: Mapping[str, str]) -> list[str]:
    """The numbers of the relations that the user chose, in a format that has `names` for those."""
    if len(names) > 1 and file.keeps_relations_apart and not file.options.relation:
        raise several(file, list(dict.fromkeys(names.values())))
    numbers: list[str] = []
    for wanted in file.options.relation if names else ():
        name = _spelt_as_in(list(names.values()), wanted.removeprefix(f"{RELATION}="))
        found = [number for number in names if names[number] == name]
        if not found and name not in names:
            raise _unknown(file, "relation", wanted, list(names.values()))
        numbers += found or [name]
    numbers = list(dict.fromkeys(numbers))
    file.relations = [(RELATION, names[number]) for number in numbers]
    return numbers


def relation_of_each(file: InputFile, data: Mapping[str, Mapping[int, Any]], count: int) -> Ints:
    """For each listed edge, which of the chosen relations it is in, or `LEFT_OUT`."""
    if not file.relations:
        found = (_column_and_value(file, data, wanted) for wanted in file.options.relation)
        file.relations = list(dict.fromkeys(found))
        _warn_of_other_spellings(file, data)
    numbers = np.full(count, LEFT_OUT)
    for number, (key, value) in enumerate(file.relations):
        numbers[[edge for edge, own in data.get(key, {}).items() if str(own) == value]] = number
    return numbers


def _warn_of_other_spellings(file: InputFile, data: Mapping[str, Mapping[int, Any]]) -> None:
    for key, value in file.relations:
        for other in sorted(set(map(str, data[key].values()))):
            if other.casefold() == value.casefold() and (key, other) not in file.relations:
                file.warn(
                    f"left out the edges whose {key} is {shorten(other, 40)!r}; "
                    f"spell it {shorten(value, 40)!r}, or name it too with {option('relation')}"
                )


def _column_and_value(
    file: InputFile, data: Mapping[str, Mapping[int, Any]], wanted: str
) -> tuple[str, str]:
    if not data:
        raise without_relations(file)
    heading, sign, value = wanted.partition("=")
    key = _spelt_as_in(list(data), heading.strip())
    if key not in data and not sign and RELATION in data:
        key, sign, value = RELATION, "=", wanted
    if key not in data:
        raise file.error(
            f"the edges have no column {shorten(heading, 40)!r}; give {option('relation')} "
            f"as COLUMN=VALUE, with one of {listed(data, 20)}"
        )
    values = list(dict.fromkeys(map(str, data[key].values())))
    if not sign and len(values) > 1:
        raise several(file, [f"{key}={one}" for one in values])
    value = _spelt_as_in(values, value.strip() if sign else values[0])
    if value not in values:
        raise _unknown(file, key, value, values)
    return key, value


def _spelt_as_in(names: list[str], wanted: str) -> str:
    """
    >>> _spelt_as_in(["ADVICE"], "advice"), _spelt_as_in(["A", "a"], "a"), _spelt_as_in([], "a")
    ('ADVICE', 'a', 'a')
    """
    alike = (name for name in names if name.casefold() == wanted.casefold())
    return wanted if wanted in names else next(alike, wanted)


def _unknown(file: InputFile, noun: str, wanted: str, names: list[str]) -> InputError:
    return file.error(
        f"there is no {noun} {shorten(wanted, 40)!r}; "
        f"give {option('relation')} one of {listed(names, 20)}"
    )


def without_relations(file: InputFile) -> InputError:
    return file.error(
        f"it has no relations to choose from; leave out {option('relation')}. "
        f"A sheet is picked with {option('sheet')}, and a column of weights with "
        f"{option('weight_column')}"
    )


def in_words(file: InputFile) -> str:
    """For a caption."""
    *others, last = (name if key == RELATION else f"{key} {name}" for key, name in file.relations)
    if others:
        return f"The relations {', '.join(others)} and {last} are summed."
    return f"The relation is {last}."
