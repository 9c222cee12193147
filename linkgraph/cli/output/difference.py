"""What changed between two graphs, as a terminal shows it."""

from collections.abc import Iterator
from dataclasses import replace

from linkgraph.algorithms.correlation import Correlation
from linkgraph.auditing.difference import Difference, difference, renamed
from linkgraph.auditing.moves import Move, by_folder
from linkgraph.cli.output import beyond_top
from linkgraph.graph import IndexedGraph
from linkgraph.graph.attributes import SHAPING, START
from linkgraph.text import counted


def difference_lines(
    old: IndexedGraph, new: IndexedGraph, found: Difference, start: str | None, top: int
) -> Iterator[str]:
    """The moves come first, and all that follows is what they do not explain."""
    if not found:
        yield f"No difference: {new.totals}"
        return
    rest = _beyond_the_moves(old, new, found, start) if found.moved else found
    node, edge = (noun.capitalize() for noun in new.nouns)
    joint = " -> " if old.directed or new.directed else " -- "
    depths = [
        (name, was, now) for name, (was, now) in rest.depth_changes.items() if now is not None
    ]
    depths.sort(key=_size_of_change, reverse=True)
    guesses = {name for move in found.unsure_moves for name in (move.old, move.new)}
    removed = [name for name in rest.removed_nodes if name not in guesses]
    stubs = new.domain.aliases
    moves = {move.old for move in found.moved}
    sections: dict[str, list[object]] = {
        "Perhaps moved": [
            f"{one.old} to {one.new} ({one.score:.2f})" for one in found.unsure_moves
        ],
        f"{node}s removed": [*removed],
        "Replaced by a redirect": [
            f"{name} to {stubs[name]}"
            for name in sorted(stubs.keys() - old.domain.aliases.keys() - moves, key=str)
            if name in old.positions and name in new.positions
        ],
        "Newly cut off": [*rest.cut_off],
        f"{node}s added": [name for name in rest.added_nodes if name not in guesses],
        f"{edge}s added": [f"{a}{joint}{b}" for a, b in rest.added_edges],
        f"{edge}s removed": [f"{a}{joint}{b}" for a, b in rest.removed_edges],
        "Weights changed": [
            f"{a}{joint}{b}: {was} to {now}" for (a, b), (was, now) in rest.weight_changes.items()
        ],
        "Depths changed": [
            f"{name}: {'unreachable' if was is None else was} to {now}" for name, was, now in depths
        ],
    }
    yield f"From {old.totals} to {new.totals}"
    if found.moved:
        yield from _section(_heading_of_moves(found.moved), _move_lines(old, found.moved), top)
    for heading, lines in sections.items():
        if lines:
            yield from _section(f"{heading} ({len(lines):,})", lines, top)


def correlation_lines(
    old: IndexedGraph, new: IndexedGraph, found: Correlation | None
) -> Iterator[str]:
    node, edge = new.nouns
    yield f"{counted(len(new), node)}, with {old.edge_count:,} and {counted(new.edge_count, edge)}"
    yield ""
    if found is None:
        yield "The correlation is undefined."
        return
    r, chance = found
    way = "agree" if r > 0 else "disagree"
    yield (
        f"The cells correlate at r = {r:z.3f}; {chance.how_many} shuffles of the {node}s (QAP) "
        "gave an r as great in size "
    ) + chance.verdict(f"the two {way} more than by chance", "chance could explain it")
    for which, graph in (("first", old), ("second", new)):
        if shaping := SHAPING.of(graph):
            yield f"In the {which}, {shaping[0].lower()}{shaping[1:]}"


def _section(heading: str, lines: list[object], top: int) -> Iterator[str]:
    yield from ["", heading, *(f"  {line}" for line in lines[:top])]
    yield from beyond_top(len(lines), top, indent="  ")


def _heading_of_moves(moves: list[Move]) -> str:
    bare = sum(not move.redirected for move in moves)
    if not bare:
        return f"Pages moved ({len(moves):,}, with their old addresses kept)"
    how_many = "" if bare == len(moves) else f"{bare:,} "
    return f"Pages moved ({len(moves):,}, {how_many}with no redirect; see --redirects)"


def _move_lines(old: IndexedGraph, moves: list[Move]) -> list[object]:
    redirected = {move.old for move in moves if move.redirected}
    lines: list[object] = []
    for (was, now), pages in by_folder({one.old: one.new for one in moves}, old.names).items():
        remarks = [counted(len(pages), "page")] if pages != [was] else []
        count = len(redirected.intersection(pages))
        if count and len(redirected) < len(moves):
            remarks.append("redirected" if count == len(pages) else f"{count:,} redirected")
        line = f"{was or '/'} moved to {now or '/'}"
        lines.append(f"{line} ({', '.join(remarks)})" if remarks else line)
    return lines


def _beyond_the_moves(
    old: IndexedGraph, new: IndexedGraph, found: Difference, start: str | None
) -> Difference:
    """As if the pages had had their new names all along, and had left no stubs."""
    places = {move.old: move.new for move in found.moved}
    home = START.of(old)
    before = renamed(old, [places.get(name, name) for name in old.names])
    before = replace(before, graph_data={START.key: places.get(str(home), home)})
    rest = difference(before, new, start)
    return replace(
        rest,
        added_nodes=[node for node in rest.added_nodes if node not in places],
        added_edges=[edge for edge in rest.added_edges if edge[0] not in places],
    )


def _size_of_change(change: tuple[object, int | None, int]) -> int:
    _, was, now = change
    return now if was is None else abs(now - was)
