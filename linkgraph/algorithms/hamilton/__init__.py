"""Hamiltonian cycles and paths: *routes* that visit every node exactly once.

A rotation of a cycle is the same cycle. In an undirected graph a reversal is the same route too,
unless it is a path with a given start.

`problem` turns every question into the search for a cycle in an undirected graph, and `fragments`
holds what is forced in it. `engine` runs a method and verifies its answer. For ``auto``, it tries
the `proofs`, and then lets a portfolio of the methods take turns: `local` and `pruned` first,
then mostly `dp` on a narrow graph and `sat` on a wide one, which is first cut into `pieces`.

The parts, for a graph of n nodes, m edges and width w:

proofs
    Connectivity, degrees, parity, cut nodes (Hopcroft and Tarjan 1973) and a matching (Hall 1935)
    say "none" with a reason. O(m), and O(m √n) for the matching.
fragments
    Three rules take and drop edges until none fits (Rubin 1974). O(1) for each change, or its undo.
backtrack
    Extends one path, node by node. O(n!), and here to be read.
pruned
    Branches on an edge, applies the rules, and restarts (Luby, Sinclair and Zuckerman 1993).
    Exponential, but about O(m) where routes are plentiful.
local
    Covers the graph with cycles, and merges them along alternating walks (after Karp 1979).
    About O(m) when it succeeds; it proves nothing.
pieces
    Cuts wherever two edges alone hold the graph together (Pritchard and Thurimella 2011). O(m).
dp
    Tables of path ends over a tree decomposition, cut down to a basis if one route will do
    (Cygan, Kratsch and Nederlof 2013; Bodlaender and the same 2013). n 2^O(w), and
    n w^O(w) to count or to list.
subsets
    Counts over the subsets of up to 21 nodes (Bellman 1962; Held and Karp 1962). O(2^n n²).
sat
    Asks for a cover by cycles, and forbids its cuts until it is one cycle (Dantzig, Fulkerson and
    Johnson 1954; with SAT, Soh and others 2014). Exponential. Four things prepare its formula:

    probing       What each edge forces, as clauses (failed literals: Freeman 1995). O(m).
    gadgets       Parts that are crossed in one go become one choice (Haythorpe 2018). O(m).
    protrusions   `dp` solves the narrow parts of a wide graph ahead, at its own cost.
    short cycles  A guess that shrinks the search (streamlining: Gomes and Sellmann 2004).
                  Exponential in the cycles' length, and capped.
"""
