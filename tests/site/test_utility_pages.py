"""Indexes, utility pages and redirect stubs."""

import pytest
from support import found, links, refresh, write_site

import linkgraph

SITE = {"index.html": links("a.html"), "a.html": links("/")}
TEMPLATE = '{% macro head() %}<link rel=stylesheet href="{{ path }}">{% endmacro %}'


@pytest.mark.parametrize("name", ["index.php", "Default.aspx", "index.html.en", "index.xhtml"])
def test_a_folders_index(tmp_path, name):
    write_site(tmp_path, {"index.html": links("shop/"), f"shop/{name}": "<html>" + links("../")})
    assert list(linkgraph.load(tmp_path)["index.html"]) == [f"shop/{name}"]


@pytest.mark.parametrize(
    "files",
    [
        {"404.html": links("/"), "de/404/index.html": "", "50x.html": ""},
        {
            "search.html": "",
            "genindex-A.html": "",
            "py-modindex.html": "",
            "_modules/index.html": "",
        },
        {"print.html": "", "elasticlunr.min.js": ""},
        {"_static/macros.html": TEMPLATE, "layout.html": links("{{ url }}")},
        {"old.html": "<title>Redirect</title><script>location.replace(target)</script>"},
    ],
)
def test_utility_pages_need_no_links(tmp_path, files):
    assert found(write_site(tmp_path, SITE | files)) == []


@pytest.mark.parametrize(
    ("files", "findings"),
    [
        ({"404.html": links("/gone.html")}, ["broken gone.html"]),
        ({"a.html": links("p/404/"), "p/404/index.html": links("/#no")}, ["broken index.html#no"]),
        ({"print.html": links("/")}, ["orphan print.html"]),
        ({"n/404.html": links("/"), "n/405.html": links("404.html")}, ["orphan n/405.html"]),
        ({"a.html": TEMPLATE + links("/")}, ["asset {{ path }}"]),
        ({"b.html": "<title>B</title>" + links("{{ u }}")}, ["broken {{ u }}", "orphan b.html"]),
    ],
)
def test_what_only_resembles_a_utility_page(tmp_path, files, findings):
    assert found(write_site(tmp_path, SITE | files), "broken", "asset", "orphan") == findings


def meta(content):
    return f'<meta http-equiv="refresh" content="{content}">'


@pytest.mark.parametrize("parser", ["fast", "soup"])
@pytest.mark.parametrize(
    ("page", "is_stub"),
    [
        (meta("0; url=a.html") + links("/"), True),
        (meta("30; url=a.html") + "This page has moved" + links("a.html"), True),
        (f"<noscript>{meta('1; url=a.html')}</noscript>" + links("a.html"), True),
        (f"<noscript>{meta('0; url=a.html')}</noscript>" + links("/"), False),
        (meta("900; url=a.html") + links("/"), False),
        (meta("5; url=p.html") + links("/"), False),
    ],
)
def test_what_is_a_stub(tmp_path, parser, page, is_stub):
    graph = linkgraph.load(write_site(tmp_path, SITE | {"p.html": page}), parser=parser)
    assert ("redirect" in graph.nodes["p.html"]) == is_stub


def test_only_a_linked_stub_saves_an_orphan(tmp_path):
    files = SITE | {"b.html": links("/"), "old.html": refresh("b.html")}
    assert found(write_site(tmp_path, files)) == ["orphan b.html", "unreachable b.html"]
    assert found(write_site(tmp_path, {"a.html": links("old.html")})) == []


def test_anchors_through_stubs_and_scripts(tmp_path):
    hrefs = ["old#here", "old#nope", "named#any", "a#/cart/7", "a#!start", "a#L1-L2", "a#L1-L9"]
    files = {"index.html": links(*hrefs), "a.html": "<p id=here><p id=L1><p id=L2>" + links("/")}
    files |= {"old.html": refresh("a.html"), "named.html": refresh("a.html#here")}
    assert found(write_site(tmp_path, files)) == ["broken a.html#L1-L9", "broken old.html#nope"]


@pytest.fixture
def site_with_stubs(tmp_path):
    """Two rings of pages, and for each page of one an old address that only the other links to."""
    files = {"index.html": links("a0.html", "b0.html")}
    for group in "ab":
        for n in range(5):
            files[f"{group}{n}.html"] = links(*(f"{group}{m}.html" for m in range(5)))
    files |= {f"old{n}.html": refresh(f"b{n}.html") for n in range(5)}
    files["a0.html"] += links("old0.html")
    return write_site(tmp_path / "site", files)


def test_a_stub_goes_with_its_target(run, run_json, site_with_stubs):
    clusters = run_json("cluster", site_with_stubs, "--by", "communities")["clusters"]
    (of_b,) = [set(one["members"]) for one in clusters if "b0.html" in one["members"]]
    assert {f"old{n}.html" for n in range(5)} <= of_b and "a0.html" not in of_b
    assert "Unreachable" not in run("wave", site_with_stubs).stdout
    assert len(run_json("wave", site_with_stubs)["unreachable"]) == 4


def test_pictures_fold_stubs(site_with_stubs):
    graph = linkgraph.load(site_with_stubs)
    picture = linkgraph.draw(graph)
    assert "old" not in picture.dot.replace("Bold", "").replace("fold", "")
    assert "11 pages" in picture.caption and "5 redirects" in picture.caption
    assert "old0.html" in linkgraph.draw(graph, route=["a0.html", "old0.html", "b0.html"]).dot


def test_a_page_in_a_folder_of_its_own_is_no_section(tmp_path):
    names = ["index.html", "about/index.html", "blog/index.html", "blog/a/index.html"]
    graph = linkgraph.load(write_site(tmp_path, dict.fromkeys(names, "")))
    assert {one.name: len(one) for one in linkgraph.clusters(graph, "folder")} == {
        "/": 2,
        "blog/": 2,
    }
