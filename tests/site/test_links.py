"""The table of links, and telling content from navigation."""

import pytest
from support import GARDEN, links, write_site

import linkgraph

both_parsers = pytest.mark.parametrize("parser", ["fast", "soup"])


@both_parsers
def test_every_link_in_page_order(run_json, tmp_path, parser):
    page = """<nav><a href="b.html#x">Menu</a></nav><iframe src="b.html"></iframe><img src=no.png>
<a href="f.pdf" rel="nofollow me">read <b>this</b></a><a href="javascript:go()">Go</a>
<a href="no">1</a><a href="../up">2</a><a href="mailto:a@b.example">3</a>"""
    write_site(tmp_path, {"b.html": links("/"), "index.html": page, "f.pdf": b""})
    rows = run_json("links", ".", "--parser", parser)["links"]
    keys = ["source", "target", "status", "href", "text", "line", "region", "rel", "kind"]
    assert [" | ".join(str(row[key]) for key in keys) for row in rows] == [
        "b.html | index.html | page | / | link | 1 | content |  | a",
        "index.html | b.html | page | b.html#x | Menu | 1 | navigation |  | a",
        "index.html | b.html | page | b.html |  | 1 | content |  | iframe",
        "index.html | f.pdf | asset | f.pdf | read this | 2 | content | nofollow me | a",
        "index.html | no | broken | no | 1 | 3 | content |  | a",
        "index.html | ../up | outside | ../up | 2 | 3 | content |  | a",
        "index.html | mailto:a@b.example | external | mailto:a@b.example | 3 | 3 | content |  | a",
    ]


def test_choosing_links(run, run_json):
    rows = run_json("links", GARDEN, "--from", "soil", "--to", "files/*")["links"]
    assert [(row["source"], row["status"]) for row in rows] == [("soil/raised-beds.html", "broken")]
    assert run("links", GARDEN, "--status", "broken").stdout.startswith("3 links: 3 broken\n")
    assert run("links", GARDEN, "--to", "nothing").stdout == "0 links\n"


def test_links_follow_the_edits(run_json, tmp_path):
    write_site(tmp_path, {"a.html": links("b.html", "c.html"), "b.html": "", "c.html": links("b")})
    rows = run_json("links", ".", "--drop-node", "c.html", "--add-link", "b.html", "a.html")[
        "links"
    ]
    assert [(row["source"], row["target"], row["line"]) for row in rows] == [
        ("a.html", "b.html", 1),
        ("b.html", "a.html", None),
    ]


def test_links_of_a_matrix(run_json):
    rows = run_json("links", "-", stdin="0 1\n0 0\n")["links"]
    assert [(row["source"], row["target"]) for row in rows] == [("1", "2")]


def link(text, href="/"):
    return f'<a href="{href}">{text}</a>'


# What page n of six holds, and the region of its links.
REGIONS = {
    "nav": (lambda n: f"<nav><p>{link(n)}</nav>", "navigation"),
    "a role": (lambda n: f"<div role=contentinfo><ul><li>{link(n)}</ul></div>", "navigation"),
    "the page's footer": (lambda n: f"<div><footer>{link(n)}</footer></div>", "navigation"),
    "an article's footer": (lambda n: f"<article><footer>{link(n)}</footer></article>", "content"),
    "a repeated block": (lambda n: f"<div>Back to {link('the index')}</div>", "navigation"),
    "a block on half the pages": (lambda n: f"<div>{link('Up') * (n < 3)}</div>", "content"),
    "the same link in other words": (lambda n: f"<p>Part {n}: {link('the index')}", "content"),
    "the same words for other pages": (lambda n: f"<p>{link('more', f'{n}.html')}", "content"),
    "a row of the same words": (
        lambda n: f"<div>Part {n}{link('Prev', n - 1)}{link('Up')}{link('Next', n + 1)}</div>",
        "navigation",
    ),
    "a row in which some are marked": (
        lambda n: f"<div><a accesskey=p href={n}>Zurück</a>{link('Anfang')}{link('Hoch', n // 2)}",
        "navigation",
    ),
    "a link up": (lambda n: f'<p>Up: <a rel=up href="/">Part {n}</a>', "navigation"),
    "a menu by its class": (lambda n: f'<ul class="x sidebar"><li>{link(n)}</ul>', "navigation"),
    "a wrapper with such a class": (lambda n: f"<div class=nav><main>{link(n)}</main>", "content"),
    "a link marked as next": (lambda n: f'<main>On to <a rel=next href="/">{n}</a>', "navigation"),
    "Previous and Next": (
        lambda n: f"<main><p>{link('« Previous', n - 1)} | {link('Next »', n + 1)}",
        "navigation",
    ),
    "a title after Next": (lambda n: f"<main><p>Next: {link(f'Part {n}', n)}", "navigation"),
    "a title with an arrow": (lambda n: f"<main><p>{link(f'← Teil {n}', n)}", "navigation"),
    "a card to the next": (lambda n: f'<main><a class="right-next" href="/">{n}</a>', "navigation"),
    "an arrow on its own": (lambda n: f"<main><p>{link(f'Read part {n} →', n)}", "content"),
    "Next among others": (lambda n: f"<ul><li>{link('Next', n)}<li>{link('Nuxt', n)}", "content"),
    "Next in a sentence": (lambda n: f"<p>Call {link('Next', n)} for row {n}", "content"),
    "a method called next": (lambda n: f"<p>{link('next', n)}", "content"),
    "a menu that leaves its own page unlinked": (
        lambda n: "<ul>" + "".join(f"<li>{m if m == n else link(m, m)}" for m in range(6)),
        "navigation",
    ),
}


@both_parsers
@pytest.mark.parametrize(("page", "region"), REGIONS.values(), ids=REGIONS)
def test_regions(tmp_path, parser, page, region):
    write_site(tmp_path, {f"{n}.html": f"<h1>Page {n}</h1>{page(n)}" for n in range(6)})
    assert {one.region for one in linkgraph.crawl(tmp_path, parser=parser).links()} == {region}


def test_a_wrapper_round_the_whole_page_is_no_menu(tmp_path):
    write_site(tmp_path, {"a.html": f"<div id=nav><h2>A</h2>{link('b')}</div><script></script>"})
    assert [one.region for one in linkgraph.crawl(tmp_path).links()] == ["content"]


@pytest.mark.parametrize("name", REGIONS)
def test_the_sample_of_a_large_folder_misses_no_navigation(tmp_path, monkeypatch, name):
    monkeypatch.setattr("linkgraph.site.crawl._LARGE_SITE", 0)
    monkeypatch.setattr("linkgraph.site.sources.listing._SAMPLE_SIZE", 3)
    test_regions(tmp_path, "fast", *REGIONS[name])


@pytest.mark.parametrize("verb", ["cluster", "wave", "rank", "info", "matrix"])
def test_content_links_from_a_folder_and_from_its_json(run, run_json, tmp_path, verb):
    menu = f"<nav>{links('/', 'a.html', 'b.html', 'lost-in-menu.html')}</nav>"
    pages = {"index.html": links("a.html"), "a.html": links("b.html", "lost.html"), "b.html": ""}
    write_site(tmp_path / "site", {name: menu + page for name, page in pages.items()})
    write_site(tmp_path / "bare", pages)
    run("export", "site", "-o", "site.json")
    results = [run_json(verb, source, "--links", "content") for source in ("site", "site.json")]
    assert results[0] == results[1]
    assert results[0] == run_json(verb, "bare") != run_json(verb, "site")


def test_content_links_shape_an_audits_warnings_and_hide_no_error(run, run_json, tmp_path):
    menu = f"<nav>{links('/', 'a.html', 'lost-in-menu.html')}</nav>"
    write_site(tmp_path / "site", {"index.html": menu + links("lost.html"), "a.html": menu})
    run("export", "site", "-o", "site.json")
    for source in ("site", "site.json"):
        findings = run_json("audit", source, "--links", "content", code=1)["findings"]
        named = [(one["kind"], one["subject"]) for one in findings]
        assert named[:3] == [
            ("broken", "lost-in-menu.html"),
            ("broken", "lost.html"),
            ("orphan", "a.html"),
        ]
        broken = run_json("links", source, "--links", "content", "--status", "broken")["links"]
        assert [link["target"] for link in broken] == ["lost.html"]


def test_a_first_crawl_has_no_regions(run):
    stored = GARDEN.parent.parent / "tests/stored/crawl-1.json"
    assert "export its pages again" in run("cluster", stored, "--links", "content", code=2).stderr
