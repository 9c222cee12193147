"""How true the names of communities are, and what naming and parts cost."""

import gc
import logging
import re
import time
from collections import defaultdict
from statistics import mean

from measure import LINKGRAPH, fastest_call, print_table, seconds
from sites import USUAL, site

import linkgraph
from linkgraph.algorithms.partition import Partition
from linkgraph.algorithms.parts import levels_below
from linkgraph.loader import load_indexed
from linkgraph.site.detail import Detail

CHIEF = [*USUAL, "pandas"]
FURTHER = ["SQLite", "Qt", "Octave", "Eigen", "GIMP (Chinese)", "GHC", "Debian Handbook (Japanese)"]
UNSEEN = ["LilyPond (German)"]
SHOWN = 8
# Each Chinese or Japanese character is a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def words(text):
    return set(WORD.findall(text.casefold()))


def pages_by_word(graph):
    """A page has the words of its title, its path, its sections and the index pages above it."""
    titles, found = dict(graph.nodes(data="title", default="")), defaultdict(set)
    for page in graph:
        folders = ["", *(page[: slash.end()] for slash in re.finditer("/", page))]
        above = [titles.get(f"{folder}index.html", "") for folder in folders]
        sections = graph.nodes[page].get("section_path", [])
        for word in words(" ".join([titles[page], page, *above, *sections])):
            found[word].add(page)
    return found


def matching(name, holders):
    """The pages that match one of the name's phrases, without the shares of a mixture."""
    matches = set()
    phrases = re.split(r",|\band\b", re.sub(r"^Mixed: |\w*…| \d+%", "", name))
    for phrase in filter(None, map(words, phrases)):
        matches |= set.intersection(*(holders[word] for word in phrase))
    return matches


def measured(name):
    """Without redirect stubs and single pages: the mean F1 score by size, the names that are true
    of under half and do not say so, and the first names.
    """
    graph = linkgraph.load(site(name))
    found = linkgraph.clusters(graph, "communities")
    pages = graph.subgraph(page for page, data in graph.nodes.items() if "redirect" not in data)
    holders = pages_by_word(pages)
    groups = {one.name: set(pages.nbunch_iter(one.members)) for one in found}
    groups = {title: members for title, members in groups.items() if len(members) > 1}
    total, untrue = 0, 0
    for title, members in groups.items():
        matches = matching(title, holders)
        total += len(members) * 2 * len(matches & members) / (len(matches) + len(members))
        says_so = title.startswith("Mixed: ") or title.endswith("…")
        untrue += not says_so and len(matches & members) < len(members) / 2
    return (
        total / sum(map(len, groups.values())),
        f"{untrue} of {len(groups)}",
        list(groups)[:SHOWN],
    )


def fits(names):
    scores = []
    for name in names:
        score, untrue, first = measured(name)
        scores.append(score)
        yield [name, f"{score:.2f}", untrue, "; ".join(first).replace("|", "\\|")]
    yield ["Mean", f"{mean(scores):.2f}", "", ""]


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
        print_table(
            f"Fit of the names: {title} sites",
            ["Site", "Fit", "Untrue", "First names"],
            fits(names),
        )
    print_table(
        "cluster --by communities, as JSON with every level",
        ["Site", "In all", "Naming and parts", "Added"],
        costs(),
    )


if __name__ == "__main__":
    main()
