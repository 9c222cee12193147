"""The least that a crawl with our parser can cost: read each page, parse it, ask for its hrefs.

It has as many workers as `cluster`. It resolves no link, builds no graph, and sends back a count.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor

import turbohtml

from linkgraph.processes import keep_freed_memory
from linkgraph.processes.pool import core_count

HREFS = turbohtml.XPath("/descendant::a/@href")
PAGES_OF_A_TASK = 50


def href_count(path):
    with open(path, "rb", buffering=0) as file:
        return len(HREFS(turbohtml.parse(file.readall(), positions=False)))


def pages(root):
    for folder, _, names in os.walk(root):
        yield from (os.path.join(folder, name) for name in names if name.endswith(".html"))


if __name__ == "__main__":
    with ProcessPoolExecutor(core_count(), initializer=keep_freed_memory) as pool:
        print(sum(pool.map(href_count, pages(sys.argv[1]), chunksize=PAGES_OF_A_TASK)))
