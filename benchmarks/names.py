"""How true the names of communities are, and what naming and parts cost."""

import gc
import logging
import re
import time
from collections import defaultdict
from statistics import mean

from measure import LINKGRAPH, fastest_call, print_table, seconds
from sites import UNSEEN, USUAL, site

import linkgraph
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.parts import levels_below
from linkgraph.loader import load_indexed
from linkgraph.site.detail import Detail

CHIEF = [*USUAL, "pandas"]
FURTHER = ["SQLite", "Qt", "Octave", "Eigen", "GIMP (Chinese)"]
SHOWN = 8
# Each Chinese or Japanese character is a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def words(text):
    return set(WORD.findall(text.casefold()))


def pages_by_word(graph):
    """A page has the words of its title, its path and the titles of the index pages above it."""
    titles, found = dict(graph.nodes(data="title", default="")), defaultdict(set)
    for page in graph:
        folders = ["", *(page[: slash.end()] for slash in re.finditer("/", page))]
        above = [titles.get(f"{folder}index.html", "") for folder in folders]
        for word in words(" ".join([titles[page], page, *above])):
            found[word].add(page)
    return found


def fit(name, members, holders):
    """The F1 score of the pages that match one of the name's phrases."""
    matches = set()
    for phrase in filter(None, map(words, re.split(r",|\band\b", name))):
        matches |= set.intersection(*(holders[word] for word in phrase))
    return 2 * len(matches & members) / (len(matches) + len(members))


def measured(name):
    """The mean fit by size, without redirect stubs and single pages, and the first names."""
    graph = linkgraph.load(site(name))
    found = linkgraph.clusters(graph, "communities")
    pages = graph.subgraph(page for page, data in graph.nodes.items() if "redirect" not in data)
    holders = pages_by_word(pages)
    groups = {one.name: set(pages.nbunch_iter(one.members)) for one in found}
    groups = {title: members for title, members in groups.items() if len(members) > 1}
    total = sum(len(members) * fit(title, members, holders) for title, members in groups.items())
    return total / sum(map(len, groups.values())), list(groups)[:SHOWN]


def fits(names):
    scores = []
    for name in names:
        score, first = measured(name)
        scores.append(score)
        yield [name, f"{score:.2f}", "; ".join(first).replace("|", "\\|")]
    yield ["Mean", f"{mean(scores):.2f}", ""]


def naming_and_parts(folder):
    """Their time, in a process that has just found the communities."""
    logging.disable(logging.WARNING)
    gc.set_threshold(100_000)  # As the command does.
    partition = Partition(load_indexed(folder, Detail.CLUSTERS), "communities")
    started = time.perf_counter()
    for level in [partition, *levels_below(partition)]:
        _ = level.names
    return time.perf_counter() - started


def costs():
    for name in ["Django", "pandas", "JDK", "Rust"]:
        command = [LINKGRAPH, "cluster", site(name), "--by", "communities", "--format", "json"]
        whole, added = seconds(command), fastest_call(naming_and_parts, site(name))
        yield [name, f"{whole:.2f} s", f"{added:.2f} s", f"{added / (whole - added):+.0%}"]


def main():
    logging.disable(logging.WARNING)
    for title, names in [("seen", CHIEF), ("further seen", FURTHER), ("unseen", UNSEEN)]:
        print_table(f"Fit of the names: {title} sites", ["Site", "Fit", "First names"], fits(names))
    print_table(
        "cluster --by communities, as JSON with every level",
        ["Site", "In all", "Naming and parts", "Added"],
        costs(),
    )


if __name__ == "__main__":
    main()
