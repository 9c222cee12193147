"""Where the processor time of `cluster` goes, with all its work in one process.

A few functions get a stopwatch. A profiler would slow the Python down, but not the parser.
"""

import contextlib
import io
import time
from collections import Counter

from measure import print_table
from sites import site

from linkgraph.cli import cli
from linkgraph.site import crawl, merge, page_graph
from linkgraph.site.parsing import batch, link_rows, parsers
from linkgraph.site.sources import content

SITES = ("JDK", "Rust")
STEPS = {
    "Reading the files": [(content, "page_markup")],
    "Parsing": [(batch, "parse")],
    "The query for hrefs": [(parsers.FastTree, "hrefs")],
    "Titles, bases, refreshes and frames": [(batch, "extract"), (batch, "utility_kind")],
    "From hrefs to addresses": [(link_rows.LinkRows, "add_page")],
    "The rest of a worker's task": [(crawl, "read_batch")],
    "Merging, and the graph": [(merge, "merge"), (page_graph, "page_graph")],
    "Listing the files, clusters and names": [(cli, "main")],
}
seconds = Counter()


def with_stopwatch(function, step):
    """A step's time leaves out that of the steps which it calls."""

    def timed(*arguments, **keywords):
        started, counted = time.process_time(), seconds.total()
        result = function(*arguments, **keywords)
        in_other_steps = seconds.total() - counted
        seconds[step] += time.process_time() - started - in_other_steps
        return result

    return timed


def cluster(name):
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        cli.main(
            ["cluster", str(site(name)), "--by", "components", "--jobs", "1"], standalone_mode=False
        )


def shares(name):
    cluster(name)  # This run imports, and brings the pages into the system's cache.
    seconds.clear()
    cluster(name)
    return [f"{seconds[step]:.2f} s, {seconds[step] / seconds.total():.0%}" for step in STEPS]


def main():
    for step, functions in STEPS.items():
        for owner, name in functions:
            setattr(owner, name, with_stopwatch(getattr(owner, name), step))
    rows = zip(STEPS, *map(shares, SITES), strict=True)
    print_table("Processor time of `cluster`, without its imports", ["Step", *SITES], rows)


if __name__ == "__main__":
    main()
