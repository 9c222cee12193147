"""How many hidden links `suggest` finds again, beside TF-IDF, and what it costs."""

import logging
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import turbohtml
from hiding import ordinary_pages, with_links_hidden
from measure import LINKGRAPH, print_table, race, usage
from scipy.sparse import csr_array
from sites import UNSEEN, site

import linkgraph

SEEN = [
    "Python",
    "Django",
    "PostgreSQL",
    "Apache",
    "pandas",
    "SQLite",
    "Qt",
    "Octave",
    "GIMP (Chinese)",
    "JDK",
]
FEW = 5
TERM = re.compile(r"[\u3040-\u9fff]{1,2}|\w\w+")


def by_tf_idf(folder):
    """For each page, the most alike by cosine among those that it does not link to."""
    graph = linkgraph.load(folder)
    pages = ordinary_pages(graph)
    numbers, vectors = {page: at for at, page in enumerate(pages)}, tf_idf(folder, pages)
    for page, cosines in zip(pages, (vectors @ vectors.T).toarray(), strict=True):
        cosines[[numbers[other] for other in [page, *graph[page]] if other in numbers]] = -1
        yield from ((page, pages[other]) for other in np.argsort(-cosines)[:FEW])


def tf_idf(folder, pages):
    terms, rows, columns, counts = defaultdict(lambda: len(terms)), [], [], []
    for row, page in enumerate(pages):
        document = turbohtml.parse((folder / page).read_bytes(), detect_encoding=True)
        main = document.select_one("main, [role=main]") or document.root
        for term, count in Counter(TERM.findall(main.text.lower())).items():
            rows.append(row)
            columns.append(terms[term])
            counts.append(count)
    weights = (1 + np.log(counts)) * np.log(len(pages) / np.bincount(columns))[columns]
    lengths = np.sqrt(np.bincount(rows, weights**2)).clip(1e-9)
    return csr_array((weights / lengths[rows], (rows, columns)), (len(pages), len(terms)))


def recalls(names):
    for name in names:
        with tempfile.TemporaryDirectory() as temporary:
            copy = Path(temporary)
            hidden = with_links_hidden(site(name), copy)
            ours = hidden & {(one.source, one.target) for one in linkgraph.suggest(copy)}
            theirs = hidden & set(by_tf_idf(copy))
        most = sum(min(count, FEW) for count in Counter(page for page, _ in hidden).values())
        shares = (f"{count / len(hidden):.2f}" for count in (most, len(ours), len(theirs)))
        yield [name, f"{len(hidden):,}", *shares, f"{len(ours) / len(theirs):.1f}x"]


def cost(name, folder):
    size = sum(page.stat().st_size for page in folder.rglob("*.html")) / 1e6
    commands = [
        [LINKGRAPH, *verb.split(), folder] for verb in ("cluster --by components", "suggest")
    ]
    cluster, suggest = race(commands, 3)
    return [
        name,
        f"{size:.0f} MB",
        f"{suggest:.1f} s",
        f"{suggest / cluster:.1f}x",
        f"{suggest / size * 1000:.0f} ms",
        f"{usage(commands[1]).megabytes:.0f} MB",
    ]


def costs():
    """The smaller sites are every fourth and every second page."""
    jdk = site("JDK")
    for name, step in [("A quarter", 4), ("A half", 2)]:
        with tempfile.TemporaryDirectory() as temporary:
            for page in sorted(jdk.rglob("*.html"))[::step]:
                copy = temporary / page.relative_to(jdk)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(page, copy)
            yield cost(name, Path(temporary))
    yield cost("All", jdk)


def main():
    logging.disable(logging.WARNING)
    for title, names in [("seen", SEEN), ("unseen", UNSEEN)]:
        print_table(
            f"Hidden links among their page's five suggestions: {title} sites",
            ["Site", "Hidden", "Most that five allow", "linkgraph", "TF-IDF", "Ratio"],
            recalls(names),
        )
    print_table(
        "suggest on the JDK docs",
        ["Pages", "HTML", "Time", "Against cluster", "For each MB", "Memory"],
        costs(),
    )


if __name__ == "__main__":
    main()
