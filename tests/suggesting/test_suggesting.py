"""Suggested links: which, with what words and on what line, and which are never offered."""

import csv
import random
import zipfile

import networkx as nx
import pytest
from support import AWKWARD_TEXTS, GARDEN, ROOT, refresh, warc_record, write_site, write_warc

import linkgraph
from linkgraph.suggesting.mentions import Dictionary

LINKED = '<p>Fill the <a href="beds.html">raised beds</a> with {}.</p>'


def page(title, body=""):
    return f"<!doctype html><meta charset=utf-8><title>{title}</title>\n{body}"


def site_with(root, body, **others):
    """Two pages link "raised beds", and `body` is that of new.html."""
    files = {
        "index.html": page("Home", '<a href="a.html">Ants</a> <a href="b.html">Bees</a>'),
        "a.html": page("Ants", LINKED.format("loam")),
        "b.html": page("Bees", LINKED.format("peat")),
        "beds.html": page("Raised beds", "<p>Timber frames.</p>"),
        "new.html": page("News", body),
    }
    return write_site(root / "site", files | {f"{name}.html": one for name, one in others.items()})


def offered(source, **options):
    found = linkgraph.suggest(source, **options)
    return [(one.source, one.line, one.phrase, one.target) for one in found]


def test_words_that_other_pages_link(run_json, tmp_path):
    site = site_with(tmp_path, "<p>It rained. We built raised beds in May. Then we rested.</p>")
    (found,) = run_json("suggest", site)["suggestions"]
    assert 0.5 < found.pop("score") < 1
    assert found == {
        "source": "new.html",
        "target": "beds.html",
        "phrase": "raised beds",
        "line": 2,
        "reason": "these words are its title; 2 other pages link them to it",
        "fragment": "",
        "before": "We built ",
        "after": " in May.",
    }


@pytest.mark.parametrize(
    ("body", "line", "phrase"),
    [
        ("<p>One\ntwo\nRaised Beds</p>", 4, "Raised Beds"),
        ("<p>One\r\ntwo\r\nraised beds</p>", 4, "raised beds"),
        ("<p>our raised\n   beds</p>", 2, "raised beds"),
        ("<p>our <em>raised</em>&nbsp;beds</p>", 2, "raised beds"),
        ("<p>our raised <!-- -->beds</p>", 2, "raised beds"),
        ("<!-- a\nb -->\n<p>raised beds</p>", 4, "raised beds"),
        ('<p\nclass="x"\n>raised beds</p>', 4, "raised beds"),
        ('<div><img alt="a > b"\nsrc="x">\nraised beds</div>', 4, "raised beds"),
        ('<div onclick="f(() => {\n\n})">\nraised beds</div>', 5, "raised beds"),
        ('<div class="sidebar"><h1>News</h1>raised beds</div>', 2, "raised beds"),
        ("<pre>\na\n</pre>\n<div>raised beds</div>", 5, "raised beds"),
        ("<script>\n\n</script><ul>\n<li>a&#10;b\n<li>raised beds</ul>", 6, "raised beds"),
        ("<h2>Raised beds</h2>\n<p>raised beds</p>", 3, "raised beds"),
    ],
)
def test_the_line_and_the_very_words(tmp_path, body, line, phrase):
    assert offered(site_with(tmp_path, body)) == [("new.html", line, phrase, "beds.html")]


@pytest.mark.parametrize(
    "body",
    [
        '<p>raised beds, see <a href="beds.html#top">this</a></p>',
        '<p>raised beds</p><nav><a href="beds.html">Beds</a></nav>',
        '<p>raised beds, see <a href="old.html">this</a></p>',
        '<p><a href="https://example.org/">our raised beds</a></p>',
        '<p>raised <a href="a.html">beds</a></p>',
        "<h3>Our raised beds</h3>",
        "<nav>raised beds</nav>",
        "<footer>raised beds</footer>",
        "<pre>raised beds</pre>",
        "<p hidden>raised beds</p>",
        '<p style="display: none">raised beds</p>',
        "<video>No video of raised beds</video>",
        '<ul class="breadcrumbs"><li>raised beds</ul>',
        '<div id="sidebar"><p>raised beds</p></div>',
        '<ul class="pagination"><li>raised beds</ul>',
        '<div class="citation"><p>Hale, A. On raised beds.</p></div>',
        "<h2>7. References</h2><p>[1] Hale.</p><ol><li>Ives (2019). On raised beds.</ol>",
        "<button>raised beds</button>",
        '<img alt="raised beds" src="a.html">',
        "<p>raised</p><p>beds</p>",
        "<p>upraised bedsteads</p>",
    ],
)
def test_what_is_never_suggested(tmp_path, body):
    assert offered(site_with(tmp_path, body, old=refresh("beds.html"))) == []


@pytest.mark.parametrize(
    "body",
    [
        "<h2>References</h2><p>A reference to raised beds is a pointer.</p>",
        "<h2>References</h2><p>Hale 2019</p><h2>News</h2><p>We built raised beds in 2020.</p>",
    ],
)
def test_what_is_no_bibliography(tmp_path, body):
    assert [phrase for _, _, phrase, _ in offered(site_with(tmp_path, body))] == ["raised beds"]


def test_a_menu_that_is_not_marked_as_one(tmp_path):
    copies = {f"p{n}": page(f"P{n}", "<div>All about raised beds</div>") for n in range(8)}
    assert offered(site_with(tmp_path, "", **copies)) == []


def test_a_menus_entry_that_one_page_leaves_unlinked(tmp_path):
    entry = '<ul><li><a href="beds.html">Raised beds</a></li></ul>'
    copies = {f"p{n}": page(f"P{n}", entry) for n in range(8)}
    assert offered(site_with(tmp_path, "<ul><li>Raised beds</li></ul>", **copies)) == []


@pytest.mark.parametrize("href", ["https://example.org/", "#top", "a.html"])
def test_an_orphans_title_that_is_linked_to_something_else(tmp_path, href):
    other = page("Other", f'<p>On <a href="{href}">worm composting</a></p>')
    site = site_with(tmp_path, "<p>Try worm composting.</p>", c=other, w=page("Worm composting"))
    assert offered(site, to="w.html") == [("new.html", 2, "worm composting", "w.html")]


def test_a_link_to_a_stub_stands_for_its_target(tmp_path):
    moved = {
        name: page(name, LINKED.format(name).replace("beds.html", "old.html")) for name in "ab"
    }
    site = site_with(tmp_path, "<p>raised beds</p>", old=refresh("beds.html"), **moved)
    assert offered(site) == [("new.html", 2, "raised beds", "beds.html")]
    assert offered(site, to="old.html")[0] == ("new.html", 2, "raised beds", "beds.html")


def test_a_utility_page_neither_gives_nor_gets_links(run, tmp_path):
    lost = {"404": page("Page not found", "<p>Try the raised beds.</p>")}
    site = site_with(tmp_path, "<p>It said page not found.</p>", **lost)
    assert offered(site) == []
    assert "utility page" in run("suggest", site, "--to", "404.html", code=2).stderr


def test_words_that_only_point_are_not_offered(tmp_path):
    pointing = {name: page(name, f'<p>{name} <a href="{name}x.html">here</a></p>') for name in "cd"}
    targets = {f"{name}x": page(f"Topic {name}") for name in "cd"}
    assert offered(site_with(tmp_path, "<p>We dig here daily.</p>", **pointing, **targets)) == []


def test_a_translation_stays_in_its_language(tmp_path):
    files = {}
    for folder in ("de", "fr"):
        files[f"{folder}/cache.html"] = page("mod_cache")
        files[f"{folder}/new.html"] = page("N", f"<p>{folder}: mod_cache</p>")
        for name in "ab":
            linking = f'<p>{folder} {name} <a href="cache.html">mod_cache</a></p>'
            files[f"{folder}/{name}.html"] = page(name, linking)
    assert [(found[0], found[3]) for found in offered(write_site(tmp_path, files))] == [
        ("de/new.html", "de/cache.html"),
        ("fr/new.html", "fr/cache.html"),
    ]


def test_text_without_spaces(tmp_path):
    files = {
        "layers.html": page("图层蒙版"),
        "a.html": page("甲", '<p>先添加<a href="layers.html">图层蒙版</a>。</p>'),
        "b.html": page("乙", "<p>然后删除图层蒙版即可。</p>"),
    }
    assert offered(write_site(tmp_path, files)) == [("b.html", 2, "图层蒙版", "layers.html")]


def test_the_best_few_from_each_page(run_json, tmp_path):
    topics = [f"Topic {letter * 3}" for letter in "ABCDEFG"]
    files = {f"{n}.html": page(topic) for n, topic in enumerate(topics)}
    linking = " and ".join(f'<a href="{n}.html">{topic}</a>' for n, topic in enumerate(topics))
    files |= {"a.html": page("A", linking), "new.html": page("New", " or ".join(topics))}
    site = write_site(tmp_path / "site", files)
    assert len(offered(site)) == 5
    assert len(run_json("suggest", site, "--per-page", 2)["suggestions"]) == 2
    scores = [one.score for one in linkgraph.suggest(GARDEN)]
    assert len(set(scores)) > 1 and scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    ("body", "phrase", "reason"),
    [
        ("Try worm composting.", "worm composting", "these words are its title"),
        ("We keep worms in a bin with a lid.", "worms", "both pages speak of worm"),
        ("A day with rain.", "", "it links to this page"),
    ],
)
def test_an_orphan_that_nothing_ever_linked_to(run, tmp_path, body, phrase, reason):
    orphan = page("Worm composting", '<p>Feed worms with scraps. <a href="new.html">More</a></p>')
    site = site_with(tmp_path, f"<p>{body}</p>", worms=orphan)
    (found,) = linkgraph.suggest(site, to="worms.html")
    assert (found.source, found.line, found.phrase) == ("new.html", 2, phrase)
    assert found.reason.startswith(reason)
    assert "site/new.html:2: " in run("suggest", "site", "--to", "site/worms.html").stdout


def test_the_list_that_lacks_an_orphan(run, tmp_path):
    files = {f"guide/{name}.html": page(name) for name in "abcd"}
    files["guide/index.html"] = "".join(f'<a href="{name}.html">{name}</a>' for name in "abc")
    said = run("suggest", write_site(tmp_path / "site", files), "--to", "guide/d.html").stderr
    assert "guide/index.html links to 3 of the pages beside guide/d.html" in said


@pytest.mark.parametrize("form", ["text", "markdown", "github", "junit"])
def test_the_audits_orphans_point_here(run, form):
    assert "--to drafts/herbs.html" in run("audit", GARDEN, "--format", form, code=1).stdout


def test_every_kind_of_source_gives_the_same(tmp_path):
    site = site_with(tmp_path, "<p>raised beds</p>")
    with zipfile.ZipFile(tmp_path / "site.zip", "w") as archive:
        for path in site.iterdir():
            archive.write(path, path.name)
    expected = [("new.html", 2, "raised beds", "beds.html")]
    assert offered(tmp_path / "site.zip") == expected
    assert offered(linkgraph.crawl(site)) == offered(site, parser="soup") == expected
    root = "https://example.org/"
    records = [warc_record(root + path.name, path.read_bytes()) for path in site.iterdir()]
    assert offered(write_warc(tmp_path / "site.warc", records)) == [
        (root + "new.html", 2, "raised beds", root + "beds.html")
    ]


def test_what_is_refused(run, tmp_path):
    (tmp_path / "m.csv").write_text("0,1\n1,0\n")
    for source in ("m.csv", ROOT / "tests/stored/crawl-1.json"):
        assert "holds a graph but no text" in run("suggest", source, code=2).stderr
    with pytest.raises(linkgraph.InputError, match="no text"):
        linkgraph.suggest(nx.path_graph(3))
    assert "did you mean" in run("suggest", GARDEN, "--to", "drafts/herb.html", code=2).stderr
    only_soups = ["--parser", "soup", "--within", 'p:-soup-contains("a")']
    assert "not a CSS selector" in run("suggest", GARDEN, *only_soups, code=2).stderr


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS, "\x1b[31m"])
def test_phrases_stay_text(run, tmp_path, text):
    words = f"big {text} beds"
    escaped = words.replace("&", "&amp;").replace("<", "&lt;")
    files = {
        "beds.html": page("Beds"),
        "a.html": page("A", f'<a href="beds.html">{escaped}</a>'),
        "b.html": page("B", f"<p>=Our {escaped}</p>"),
    }
    site = write_site(tmp_path / "site", files)
    assert [one.phrase for one in linkgraph.suggest(site)] == [words]
    assert "\x1b" not in run("suggest", site).stdout
    run("suggest", site, "-o", "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["phrase"], row["before"]) == (words, "'=Our ")


def leftmost_longest(phrases, words):
    start = 0
    while start < len(words):
        runs = [" ".join(words[start:stop]) for stop in range(len(words), start, -1)]
        found = next((run for run in runs if run in phrases), None)
        if found:
            yield phrases.index(found), start
        start += len(found.split()) if found else 1


@pytest.mark.parametrize("seed", range(20))
def test_the_dictionary_against_brute_force(seed):
    rng = random.Random(seed)
    phrases = sorted({" ".join(rng.choices("abcd", k=rng.randint(1, 4))) for _ in range(10)})
    passages = [rng.choices("abcde", k=rng.randint(0, 30)) for _ in range(8)]
    finds = Dictionary(phrases).found_in(map(" ".join, passages))
    assert list(zip(*finds, strict=True)) == [
        (number, *find)
        for number, words in enumerate(passages)
        for find in leftmost_longest(phrases, words)
    ]
