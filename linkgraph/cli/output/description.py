"""The figures of one graph or of several, for a terminal, a program and a paper."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from linkgraph.cli.output import columns, paragraph
from linkgraph.cli.output.typesetting import Typesetting, set_columns
from linkgraph.text import counted, listed, shorten

Figures: TypeAlias = dict[str, Any]
"""Those of the JSON, and the graph's ``name``."""

_NO_FIGURES = ("name", "undefined", "diameter_bounds")
_ONLY_IF_DIRECTED = (
    "sources",
    "sinks",
    "strong_components",
    "one_way_pairs",
    "directed_diameter",
    "triads",
)
# What a paper's table has, in its order.
_TITLES = {
    "nodes": "Nodes",
    "modes_rows": "Rows",
    "modes_columns": "Columns",
    "edges": "Edges",
    "directed": "Directed",
    "loops": "Loops",
    "density": "Density",
    "weights_mean": "Mean weight",
    "degrees_mean": "Mean degree",
    "degrees_max": "Greatest degree",
    "in_degrees_max": "Greatest in-degree",
    "out_degrees_max": "Greatest out-degree",
    "isolated": "Isolated nodes",
    "components": "Components",
    "strong_components": "Strong components",
    "largest_component": "Largest component",
    "diameter": "Diameter, ignoring directions",
    "directed_diameter": "Directed diameter",
    "mean_distance": "Mean distance",
    "reciprocity": "Reciprocity",
    "transitivity": "Transitivity",
    "centralization_degree": "Degree centralization",
    "centralization_betweenness": "Betweenness centralization",
    "centralization_closeness": "Closeness centralization",
    "degree_assortativity": "Degree assortativity",
}
_WIDEST_NAME = 28
_TRIADS_IN_A_LINE = 4


def lines(graphs: list[Figures], digits: int | None) -> Iterator[str]:
    if len(graphs) == 1:
        yield from columns(list(_rows(graphs[0], digits)), "<<")
    else:
        shown = set_columns(table(graphs), Typesetting(digits=digits, has_a_figure_per_row=True))
        texts = [[shorten(one.heading, _WIDEST_NAME), *one.cells] for one in shown]
        yield from columns(list(zip(*texts, strict=True)), "<" + ">" * len(graphs))
    remarks = list(reasons(graphs)) if len(graphs) > 1 else []
    if any(found["weighted"] and "undefined" in found for found in graphs):
        remarks.append("Distances are in steps, and centralization leaves the weights aside.")
    yield from paragraph(remarks)


def csv(graphs: list[Figures]) -> Iterator[list[object]]:
    yield ["figure", *([found["name"] for found in graphs] if len(graphs) > 1 else ["value"])]
    flat = list(map(_flat, graphs))
    for key in {key: None for figures in flat for key in figures}:
        yield [key, *(figures.get(key) for figures in flat)]


def table(graphs: list[Figures]) -> Iterator[list[object]]:
    """A row that no graph has a figure for is left out."""
    yield ["Figure", *(found["name"] for found in graphs)]
    titles = dict(_TITLES)
    for found in graphs:
        titles |= {f"assortativity_{name}": _by(name) for name in found.get("assortativity", ())}
    for found in graphs:
        titles |= {f"triads_{name}": f"Triads {name}" for name in found.get("triads") or ()}
    if not any(found["directed"] for found in graphs):
        titles["diameter"] = "Diameter"
        del titles["strong_components"]
    flat = list(map(_flat, graphs))
    for key, title in titles.items():
        values = [figures.get(key) for figures in flat]
        if any(value is not None for value in values):
            yield [title, *values]


def reasons(graphs: list[Figures]) -> Iterator[str]:
    """Why some figures are missing."""
    names: dict[tuple[str, str], list[str]] = {}
    for found in graphs:
        for key, reason in found.get("undefined", {}).items():
            if found["directed"] or key not in _ONLY_IF_DIRECTED:
                names.setdefault((key, reason), []).append(found["name"])
    for (key, reason), lacking in names.items():
        where = f" for {listed(lacking)}" if len(lacking) < len(graphs) else ""
        yield f"{_label(key)} is undefined{where}: {reason}."


def _flat(found: Figures) -> dict[str, object]:
    figures: dict[str, object] = {}
    for key, value in found.items():
        if isinstance(value, dict) and key not in _NO_FIGURES:
            figures |= {f"{key}_{part}": figure for part, figure in value.items()}
        elif key not in _NO_FIGURES and value is not None:
            figures[key] = len(value) if isinstance(value, list) else value
    return figures


def _rows(found: Figures, digits: int | None) -> Iterator[list[str]]:
    shown = found.copy()
    if "diameter" in found:
        shown["bridges"] = [f"{source} – {target}" for source, target in found["bridges"]]
        shown["diameter"] = _diameter(found)
    modes = found["modes"]
    if modes:
        shown["modes"] = f"{counted(modes['rows'], 'row')}, {counted(modes['columns'], 'column')}"
    if found.get("eulerian_path") and not found["eulerian"]:
        shown["eulerian"] = "no, but it has an Eulerian path"
    for name, figure in shown.pop("centralization", {}).items():
        shown[f"{name}_centralization"] = figure
    shown |= {key: f"undefined: {why}" for key, why in found.get("undefined", {}).items()}
    hidden = [*_NO_FIGURES, "eulerian_path", "assortativity", "numeric_assortativity", "triads"]
    if found.get("components") == 1:
        hidden.append("largest_component")
    if not found["directed"]:
        hidden += _ONLY_IF_DIRECTED
    for key, value in shown.items():
        if value is not None and key not in hidden:
            yield [_label(key), _text(value, digits)]
    for name in found.get("assortativity", ()):
        yield [_by(name), _assortativity(found, name, digits)]
    triads = [f"{name}: {count:,}" for name, count in (found.get("triads") or {}).items()]
    for start in range(0, len(triads), _TRIADS_IN_A_LINE):
        yield ["" if start else "Triads", ", ".join(triads[start : start + _TRIADS_IN_A_LINE])]


def _by(attribute: object) -> str:
    return f"Assortativity by {shorten(str(attribute), 40)}"


def _diameter(found: Figures) -> str:
    low, high = found["diameter_bounds"]
    figure = f"{low:,} to {high:,}" if high > low else f"{low:,}"
    remarks = ["of the largest component"] if found["components"] > 1 else []
    ignored = {"directions": found["directed"], "weights": found["weighted"]}
    if any(ignored.values()):
        remarks.append("ignoring " + " and ".join(filter(ignored.get, ignored)))
    return f"{figure} ({', '.join(remarks)})" if remarks else figure


def _assortativity(found: Figures, name: str, digits: int | None) -> str:
    figure = found["assortativity"][name]
    if figure is None:
        return "undefined: it does not vary at one end of the edges"
    if name not in found["numeric_assortativity"]:
        return _text(figure, digits)
    of_numbers = found["numeric_assortativity"][name]
    if of_numbers == figure:
        return f"{_text(figure, digits)} (as numbers)"
    return f"{_text(figure, digits)} (as groups), {_text(of_numbers, digits)} (as numbers)"


def _label(key: str) -> str:
    """
    >>> _label("one_way_pairs"), _label("strong_components")
    ('One-way pairs', 'Strong components')
    """
    if key.startswith(("in_", "out_", "one_")):
        key = key.replace("_", "-", 1)
    return key.replace("_", " ").capitalize()


def _text(value: Any, digits: int | None) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float() if digits is not None:
            return f"{value:z,.{digits}f}"
        case float():
            return f"{value:,.1f}" if 1000 <= value < 1e9 else f"{value:.4g}"
        case dict():
            return "{min} to {max}, median {median}, mean {mean}".format_map(
                {key: _text(figure, digits) for key, figure in value.items()}
            )
        case list():
            most = 8 if len(listed(value, 8)) < 70 else 2
            return f"{len(value):,}: {listed(value, most)}" if value else "none"
    return str(value)
