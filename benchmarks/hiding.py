"""A copy of a site in which a tenth of the content links are plain text."""

import gzip
import os
import random
import re
import shutil
from collections import defaultdict

import linkgraph

SHARE = 0.1
AS_IT_IS = {"encoding": "utf-8", "errors": "surrogateescape"}
CLOSING = re.compile(r"</a\s*>", re.I)


def with_links_hidden(folder, copy, seed=0):
    """Write the copy, and return the pairs of pages that it no longer links.

    A pair is hidden with all its links. One that a menu joins too would stay, and is not drawn.
    """
    site = linkgraph.crawl(folder)
    ordinary = set(ordinary_pages(site.graph))
    by_pair = defaultdict(list)
    for link in site.links():
        if link.source != link.target and {link.source, link.target} <= ordinary:
            by_pair[link.source, link.target].append(link)
    pairs = sorted(pair for pair, links in by_pair.items() if all(map(is_in_content, links)))
    hidden = random.Random(seed).sample(pairs, round(SHARE * len(pairs)))

    by_page = defaultdict(list)
    for pair in hidden:
        by_page[pair[0]] += by_pair[pair]
    for page in site.graph:
        os.makedirs((copy / page).parent, exist_ok=True)
        if page in by_page:
            opened = gzip.open if page.endswith(".gz") else open
            with opened(folder / page, "rt", **AS_IT_IS) as old:
                text = unlinked(old.read(), by_page[page])
            with opened(copy / page, "wt", **AS_IT_IS) as new:
                new.write(text)
        else:
            shutil.copyfile(folder / page, copy / page)
    for script in folder.rglob("*.js"):  # By these a generator's own pages are known.
        if (copy / script.relative_to(folder)).parent.exists():
            (copy / script.relative_to(folder)).touch()
    return set(hidden)


def ordinary_pages(graph):
    return [page for page, data in graph.nodes.items() if not {"redirect", "utility"} & set(data)]


def is_in_content(link):
    return link.region == "content" and link.kind == "a" and link.line is not None


def unlinked(text, links):
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
    starts = {line_starts[link.line - 1] + link.column - 1 for link in links}
    for start in sorted(starts, reverse=True):
        opened = text.index(">", start) + 1
        closing = CLOSING.search(text, opened)
        if text[start : start + 2].lower() == "<a" and closing:
            text = text[:start] + text[opened : closing.start()] + text[closing.end() :]
    return text
