"""The verb info."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import click

from linkgraph.cli.exit_codes import OUT_OF_TIME
from linkgraph.cli.flags.common import Verb, examples
from linkgraph.cli.flags.detail import detail_for
from linkgraph.cli.flags.source import Source, source_options
from linkgraph.cli.output import Output, Result, columns, output_options
from linkgraph.cli.output.searches import timeout_option
from linkgraph.errors import TimeLimitError
from linkgraph.messages import log
from linkgraph.text import counted, listed, shorten


@click.command(cls=Verb, epilog=examples("info matrix.csv", "info book.xlsx --sheet Trade"))
@click.option("--by", metavar="ATTRIBUTE", help="Give the assortativity of this attribute alone.")
@timeout_option
@output_options()
@source_options
def info(source: Source, by: str | None, timeout: float, output: Output) -> None:
    """Describe a graph: size, degrees, components, diameter, assortativity."""
    graph = source.load(detail_for(by))

    from linkgraph.algorithms.summary import descriptions

    stages = descriptions(graph, by, timeout)
    found = next(stages)
    with suppress(TimeLimitError):
        found = next(stages)
    output.emit(Result(lambda: columns(_rows(found), "<<"), lambda: found, lambda: _csv(found)))
    if not _is_whole(found):
        log.warning("only the sizes and degrees were known in %g s; raise --timeout", timeout)
        sys.exit(OUT_OF_TIME)
    if found["diameter"] is None:
        log.warning("the diameter was not settled in %g s; raise --timeout", timeout)
        sys.exit(OUT_OF_TIME)


def _is_whole(found: dict[str, Any]) -> bool:
    return "diameter" in found


def _rows(found: dict[str, Any]) -> list[list[str]]:
    shown = found.copy()
    if _is_whole(found):
        shown["bridges"] = [f"{source} – {target}" for source, target in found["bridges"]]
        shown["diameter"] = _diameter(found)
    modes = found["modes"]
    if modes:
        shown["modes"] = f"{counted(modes['rows'], 'row')}, {counted(modes['columns'], 'column')}"
    if found.get("eulerian_path") and not found["eulerian"]:
        shown["eulerian"] = "no, but it has an Eulerian path"
    hidden = ["diameter_bounds", "eulerian_path", "assortativity", "numeric_assortativity"]
    if found.get("components") == 1:
        hidden.append("largest_component")
    if not found["directed"]:
        hidden += ["sources", "sinks", "strong_components", "one_way_pairs"]
    rows = [
        [_label(key), _text(value)]
        for key, value in shown.items()
        if value is not None and key not in hidden
    ]
    return [*rows, *_assortativities(found)]


def _diameter(found: dict[str, Any]) -> str:
    low, high = found["diameter_bounds"]
    figure = f"{low:,} to {high:,}" if high > low else f"{low:,}"
    remarks = ["of the largest component"] if found["components"] > 1 else []
    ignored = {"directions": found["directed"], "weights": found["weighted"]}
    if any(ignored.values()):
        remarks.append("ignoring " + " and ".join(filter(ignored.get, ignored)))
    return f"{figure} ({', '.join(remarks)})" if remarks else figure


def _assortativities(found: dict[str, Any]) -> Iterator[list[str]]:
    for name in found.get("assortativity", ()):
        yield [f"Assortativity by {shorten(str(name), 40)}", _assortativity(found, name)]


def _assortativity(found: dict[str, Any], name: str) -> str:
    figure = found["assortativity"][name]
    if figure is None:
        return "undefined: it does not vary at one end of the edges"
    if name not in found["numeric_assortativity"]:
        return _text(figure)
    of_numbers = found["numeric_assortativity"][name]
    if of_numbers == figure:
        return f"{_text(figure)} (as numbers)"
    return f"{_text(figure)} (as groups), {_text(of_numbers)} (as numbers)"


def _label(key: str) -> str:
    """
    >>> _label("one_way_pairs"), _label("strong_components")
    ('One-way pairs', 'Strong components')
    """
    if key.startswith(("in_", "out_", "one_")):
        key = key.replace("_", "-", 1)
    return key.replace("_", " ").capitalize()


def _text(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.1f}" if 1000 <= value < 1e9 else f"{value:.4g}"
        case dict():
            return "{min} to {max}, median {median}, mean {mean}".format_map(
                {key: _text(figure) for key, figure in value.items()}
            )
        case list():
            most = 8 if len(listed(value, 8)) < 70 else 2
            return f"{len(value):,}: {listed(value, most)}" if value else "none"
    return str(value)


def _csv(found: dict[str, Any]) -> Iterator[list[object]]:
    yield ["figure", "value"]
    for key, value in found.items():
        if isinstance(value, dict):
            yield from ([f"{key}_{part}", figure] for part, figure in value.items())
        elif key != "diameter_bounds" and value is not None:
            yield [key, len(value) if isinstance(value, list) else value]
