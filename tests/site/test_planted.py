"""A seeded site with a planted graph and planted faults gives exactly those back."""

import posixpath
import random
import shutil
from urllib.parse import quote

import pytest
from support import warc_record, write_site, write_warc

import linkgraph

ROOT = "https://acme.example/base/"
FOLDERS, STEMS = ["", "a/", "a/b/", "c d/", "ü/"], ["index", "p", "q r", "ж", "x.y"]
LINK_FORMS = [
    '<a href="{}">x</a>',
    "<A class=c HREF = ' {} '>x</A>",
    '<iframe src="{}"></iframe>',
    '<map><area href="{}"></map>',
    '<table><td><a\nhref="{}">x</table>',
]
FAULT_FORMS = {
    "broken": ['<a href="{}">x</a>', '<a\nhref="{}"><img alt=y src="data:,"></a>'],
    "asset": ['<img src="{}">', '<script src="{}"></script>', '<img srcset="data:,a 1x, {} 2x">'],
}


def href_of(rng, source, target):
    relative = posixpath.relpath(target, posixpath.dirname(source) or ".")
    return quote(
        rng.choice([relative, f"/base/{target}", f"/x/../base/{target}", ROOT + target]), ":/"
    )


def link(rng, source, target):
    href = href_of(rng, source, target)
    if href.endswith("/index.html"):
        href = rng.choice([href, href.removesuffix("index.html")])
    elif not href.endswith("index.html"):
        href = rng.choice([href, href.removesuffix(".html")])
    href = rng.choice([href, href.replace("/", "\\")]) + rng.choice(["", "#s", "?q=1"])
    return rng.choice(LINK_FORMS).format(href)


def fault(rng, source, pages):
    """Its kind and subject, and the markup."""
    kind, page = rng.choice(["broken", "anchor", "asset", "off-base", "case"]), rng.choice(pages)
    if kind == "anchor":
        return "broken", f"{page}#no", f'<a href="{href_of(rng, source, page)}#no">x</a>'
    if kind == "off-base":
        return kind, f"https://acme.example/{quote(page)}", f'<a href="/{quote(page)}">x</a>'
    if kind == "case":
        subject = page.removesuffix(".html") + ".HTML"
        return "case-mismatch", subject, f'<a href="{href_of(rng, source, subject)}">x</a>'
    subject = f"{rng.choice(FOLDERS)}gone{rng.randrange(3)}.{'png' if kind == 'asset' else 'html'}"
    return kind, subject, rng.choice(FAULT_FORMS[kind]).format(href_of(rng, source, subject))


def planted_site(seed):
    rng = random.Random(seed)
    pages = rng.sample([f"{folder}{stem}.html" for folder in FOLDERS for stem in STEMS], 15)
    edges = {(a, b) for a in pages for b in pages if a != b and rng.random() < 0.2}
    files, places = {}, set()
    for page in pages:
        parts = [(None, None, link(rng, a, b)) for a, b in sorted(edges) * 2 if a == page]
        targets = [b for a, b in sorted(edges) if a == page] or [page]
        parts += [fault(rng, page, targets) for _ in range(rng.randrange(4))]
        rng.shuffle(parts)
        text = f'<meta charset=utf-8><link rel=canonical href="{ROOT}{quote(page)}"><p id=s>'
        for kind, subject, markup in parts:
            text += rng.choice(["", " ж ", "\n", "\r\n  ", "\n<!-- <a href=no>\n-->"])
            if kind:
                column = len(text) - text.rfind("\n")
                places.add((kind, subject, page, text.count("\n") + 1, column))
            text += markup
        files[page] = text.encode()
    return files, edges, places


@pytest.mark.parametrize("parser", ["fast", "soup"])
@pytest.mark.parametrize("form", ["folder", "zip", "warc"])
@pytest.mark.parametrize("seed", range(8))
def test_what_was_planted_comes_back(tmp_path, parser, form, seed):
    files, edges, places = planted_site(seed)
    source, options = write_site(tmp_path / "site", files), {}
    if form == "zip":
        source = shutil.make_archive(source, "zip", source)
    elif form == "warc":
        records = [warc_record(ROOT + quote(name), body) for name, body in files.items()]
        missing = {subject for _, subject, *_ in places if "gone" in subject}
        records += [warc_record(ROOT + quote(name), status=404) for name in missing]
        source, options = write_warc(tmp_path / "site.warc.gz", records), {"site_url": ROOT}
    graph = linkgraph.load(source, parser=parser, anchors=True, **options)
    assert (set(graph), set(graph.edges)) == (set(files), edges)
    assert places and places == {
        (finding.kind, finding.subject, place["page"], place["line"], place["column"])
        for finding in linkgraph.audit(graph)
        for place in finding.places
    }


@pytest.mark.parametrize("seed", range(4))
def test_the_command_finds_what_the_library_does(run_json, tmp_path, seed):
    """It gathers less: only the places that may be needed, and for a graph no places at all."""
    files, edges, _ = planted_site(seed)
    site = linkgraph.crawl(write_site(tmp_path, files), anchors=True)
    assert run_json("audit", ".", "--anchors", code=1)["findings"] == list(
        map(vars, linkgraph.audit(site))
    )
    assert run_json("cluster", ".")["edges"] == len(edges)
