"""How well communities agree with the sections of real sites, and how fast they are found."""

import logging
import random
import re
import timeit
from collections import Counter
from math import log
from statistics import mean

import networkx as nx
from graspologic_native import leiden
from measure import print_table
from sites import site

import linkgraph

SITES = ["Python", "Django", "PostgreSQL", "cppreference", "JDK", "Rust"]
SEEDS = range(3)
PLANTED = 100


def sections(name, graph):
    """The top folder; for cppreference two levels; for PostgreSQL the top of its Up links."""
    if name != "PostgreSQL":
        levels = 2 if name == "cppreference" else 1
        return {page: "/".join(page.split("/")[:-1][:levels]) for page in graph}
    pattern = re.compile(r'accesskey="u" href="([^"#]+)')
    ups = {page: pattern.findall((site(name) / page).read_text("utf-8")) for page in graph}

    def top(page):
        return page if ups[page][:1] in ([], ["index.html"]) else top(ups[page][0])

    return {page: top(page) for page in graph}


def agreement(first, second):
    """Mutual information, divided by the mean of the two entropies."""

    def entropy(labels):
        return -sum(n / len(first) * log(n / len(first)) for n in Counter(labels).values())

    apart = entropy(first.values()) + entropy(second.values())
    return 2 * (apart - entropy((first[page], second[page]) for page in first)) / apart


def ours(graph, seed):
    found = linkgraph.clusters(graph, by="communities", seed=seed)
    return {page: cluster.name for cluster in found for page in cluster}


def plain_leiden(graph, seed):
    edges = [(a, b, 1.0) for a, b in nx.Graph(graph.edges).edges]
    labels = leiden(edges, iterations=3, seed=seed + 1)[1]
    return {page: labels.get(page, page) for page in graph}


def timed(function, *arguments, **keywords):
    """The best of three runs."""
    return min(
        timeit.repeat(lambda: function(*arguments, **keywords), "gc.enable()", repeat=3, number=1)
    )


def planted(seed, directed):
    rng = random.Random(seed)
    count, groups = rng.choice([20, 40, 80, 160, 320]), rng.randint(2, 8)
    degree, mixing, size = rng.choice([4, 8, 14]), rng.choice([0.1, 0.3, 0.5]), count // groups
    inside, outside = min(degree * (1 - mixing) / size, 1), degree * mixing / (count - size)
    return nx.planted_partition_graph(groups, size, inside, outside, seed, directed)


def lead_over_louvain(graph):
    runs = (nx.community.louvain_communities(graph, seed=seed) for seed in range(10))
    best = max(nx.community.modularity(graph, run) for run in runs)
    return nx.community.modularity(graph, map(set, linkgraph.clusters(graph, "communities"))) - best


def modularities():
    for title, directed in [("Undirected", False), ("Directed", True)]:
        leads = [lead_over_louvain(planted(seed, directed)) for seed in range(PLANTED)]
        yield [title, *(f"{figure(leads):+.4f}" for figure in (min, mean, max))]


def at_level(clusters, level):
    """Each page's cluster at that level, or the smallest that it has above it."""
    found = {}
    for cluster in clusters:
        if level > 1 and cluster.parts:
            below = at_level(cluster.parts, level - 1)
            found |= {page: (cluster.name, name) for page, name in below.items()}
        else:
            found |= dict.fromkeys(cluster, cluster.name)
    return found


def agreements_of_parts():
    """Without paths, the folders cannot vouch for a division."""
    graph = linkgraph.load(site("JDK"))
    folders = {page: page.rpartition("/")[0] for page in graph}
    numbers = {page: f"{number}.html" for number, page in enumerate(graph)}
    numbered = {numbers[page]: folder for page, folder in folders.items()}
    for title, pages, truth in [
        ("As they are", graph, folders),
        ("Renamed to numbers", nx.relabel_nodes(graph, numbers), numbered),
    ]:
        found = list(linkgraph.clusters(pages, "communities"))
        yield [title, *(f"{agreement(truth, at_level(found, n)):.2f}" for n in (1, 2, len(graph)))]


def false_alarms():
    for pages in (30, 100, 1000):
        sites = (random_site(pages, seed) for seed in range(PLANTED))
        divided = sum(not linkgraph.clusters(one, "communities").by_chance for one in sites)
        yield [f"{pages:,}", divided]


def random_site(pages, seed):
    links = pages * random.Random(seed).choice([2, 4, 8, 12])
    graph = nx.gnm_random_graph(pages, links, seed, directed=True)
    return nx.DiGraph([(f"{a}.html", f"{b}.html") for a, b in graph.edges], kind="site")


def main():
    logging.disable(logging.WARNING)
    print_table(
        f"Modularity less the best of ten Louvain runs, on {PLANTED} planted graphs",
        ["Graphs", "Worst", "Mean", "Best"],
        modularities(),
    )
    rows = []
    for name in SITES:
        graph = linkgraph.load(site(name))
        truth = sections(name, graph)
        scores = [mean(agreement(truth, f(graph, s)) for s in SEEDS) for f in (ours, plain_leiden)]
        rows.append([name, *scores, scores[0] - scores[1]])
    rows.append(["Mean", *(mean(column) for column in list(zip(*rows, strict=True))[1:])])
    print_table(
        "Agreement with sections (NMI)",
        ["Site", "linkgraph", "Plain Leiden", "Gain"],
        [[name, f"{a:.2f}", f"{b:.2f}", f"{gain:+.2f}"] for name, a, b, gain in rows],
    )

    print_table(
        "Agreement with the JDK's deepest folders (NMI)",
        ["Pages", "Communities", "Their parts", "The smallest parts"],
        agreements_of_parts(),
    )
    print_table(f"Of {PLANTED} random sites", ["Pages", "Divided"], false_alarms())

    mine = timed(ours, graph, 0)
    louvain = timed(nx.community.louvain_communities, nx.Graph(graph.edges), seed=0)
    converged = nx.pagerank(graph, tol=1e-15, max_iter=1000)
    error = sum(abs(score - converged[page]) for page, score in linkgraph.rank(graph).items())
    print_table(
        f"{SITES[-1]} docs, from a networkx graph",
        ["Communities", "networkx's Louvain", "Ratio", "PageRank's L1 error"],
        [[f"{mine:.1f} s", f"{louvain:.1f} s", f"{louvain / mine:.1f}x", f"{error:.0e}"]],
    )


if __name__ == "__main__":
    main()
