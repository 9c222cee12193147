"""A site goes into attributes and comes back whole."""

import json
from pathlib import Path

import networkx as nx
import pytest
from support import GARDEN, ROOT, links, refresh, write_site

import linkgraph
from linkgraph.site.columns import COLUMNS

URL = "https://example.org/docs/"
ENTRIES = "".join(
    f"<url><loc>{url}</loc></url>\n"
    for url in (f"{URL}index.html", f"{URL}a.html", f"{URL}lost.html", "https://example.org/b.html")
)
FILES = {
    "index.html": "<title>Home</title>\n"
    + f"<nav>{links('in-menu.html', 'a.html')}</nav>\n"
    + links("gone.html", "a.html#tip", "B.html", "/b.html", "one.html", "bad.html")
    + links("../up.html", "https://example.com/")
    + '<img src="logo.png"><img src="/far.png">',
    "a.html": f'<meta name=robots content=noindex><link rel=canonical href="{URL}b.html">'
    + '<h1 id="tips">Tips</h1>'
    + links("gone.html"),
    "b.html": links("index.html"),
    "one.html": refresh("two.html"),
    "two.html": refresh("three.html"),
    "three.html": refresh("b.html"),
    "bad.html": b"\x89PNG\r\n\x1a\n",
    "404.html": links("index.html"),
    "sitemap.xml": f"<urlset>\n{ENTRIES}</urlset>",
}


@pytest.fixture
def saved(run, tmp_path):
    write_site(tmp_path / "site", FILES)
    run("export", "site", "--site-url", URL, "-o", "site.json")
    return json.loads(Path("site.json").read_text())


def test_each_column_is_saved_under_its_name(saved):
    pages = {node.pop("id"): node for node in saved["nodes"]}
    faults = [
        (one["kind"], one["line"], one.get("region")) for one in pages["index.html"]["faults"]
    ]
    assert faults == [
        ("broken", 2, "navigation"),
        *((kind, 3, None) for kind in ("broken", "anchor", "case-mismatch", "off-base", "asset")),
    ]
    for page in pages.values():
        page.pop("faults", None)
        page.pop("text_signature", None)  # See test_moves.py.
    assert pages["index.html"] == {
        "title": "Home",
        "broken": ["gone.html", "in-menu.html"],
        "broken_anchors": ["a.html#tip"],
        "case_mismatch": ["B.html"],
        "outside": ["https://example.org/b.html", "https://example.org/up.html"],
        "external": ["https://example.com/"],
        "in_sitemap": True,
    }
    assert pages["a.html"] == {
        "broken": ["gone.html"],
        "canonical": "b.html",
        "noindex": True,
        "in_sitemap": True,
        "heading_anchors": ["tips"],
    }
    assert {key for page in pages.values() for key in page} == set(COLUMNS) - {
        *("link_text", "faults", "text_signature", "markdown_routes"),
        *("section_path", "placed_by", "menu_position"),  # See test_sections.py.
        *("in_menu", "unseen_anchors", "source_file"),  # See test_markdown.py, test_built_from.py.
    }
    assert saved["graph"]["outside_assets"] == 1
    in_sitemap = saved["graph"]["sitemap_faults"]["sitemap.xml"]
    assert [(one["kind"], one["line"]) for one in in_sitemap] == [("sitemap", 4), ("off-base", 5)]


def test_saving_it_again_changes_nothing(run_json, saved):
    assert run_json("export", "site.json") == saved
    linkgraph.save(linkgraph.load("site.json"), "again.json")
    assert json.loads(Path("again.json").read_text()) == saved


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/stored/crawl-*.json")), ids=str)
def test_a_stored_crawl_is_saved_as_it_was(run_json, path):
    assert run_json("export", path) == json.loads(path.read_text())


@pytest.mark.parametrize("verb", ["audit", "nodes"])
@pytest.mark.parametrize(
    "edit", [[], ["--drop-node", "one.html"], ["--drop-link", "one.html", "two.html"]]
)
def test_it_answers_as_its_folder_does(run_json, saved, verb, edit):
    code = int(verb == "audit")
    from_the_folder = run_json(verb, "site", "--site-url", URL, *edit, code=code)
    assert run_json(verb, "site.json", *edit, code=code) == from_the_folder


def test_a_flag_is_false_where_it_was_looked_for(run_json, saved):
    rows = run_json("nodes", "site.json", "--columns", "noindex,in_sitemap")["nodes"]
    assert {"id": "b.html", "noindex": False, "in_sitemap": False} in rows


@pytest.mark.parametrize(
    "edit", [["--drop-node", "one.html"], ["--drop-link", "one.html", "two.html"]]
)
def test_the_rest_of_a_chain_keeps_its_place(run_json, saved, edit):
    findings = run_json("audit", "site.json", *edit, code=1)["findings"]
    (chain,) = [one for one in findings if one["kind"] == "redirect-chain"]
    assert chain["pages"] == ["two.html", "three.html", "b.html"]
    assert [(place["page"], place["href"]) for place in chain["places"]] == [
        ("two.html", "three.html")
    ]


def test_a_page_that_is_dropped_holds_no_fault(run_json, saved):
    findings = run_json("audit", "site.json", "--drop-node", "a.html", code=1)["findings"]
    (gone,) = [one for one in findings if one["subject"] == "gone.html"]
    assert gone["pages"] == [place["page"] for place in gone["places"]] == ["index.html"]


def test_a_program_may_edit_the_lists(saved):
    graph = linkgraph.load("site.json")
    graph.nodes["a.html"]["broken"] = ["new.html"]
    broken = {one.subject: one for one in linkgraph.audit(graph) if one.kind == "broken"}
    assert broken["gone.html"].pages == ["index.html"]
    assert [place["page"] for place in broken["gone.html"].places] == ["index.html"]
    assert (broken["new.html"].pages, broken["new.html"].places) == (["a.html"], [])


def test_its_menus_broken_links_are_no_content(run_json, saved):
    rows = run_json("links", "site.json", "--links", "content", "--status", "broken")["links"]
    assert {row["target"] for row in rows} == {"gone.html"}


@pytest.mark.parametrize(("key", "value"), [("title", 5), ("broken", [1]), ("faults", [{}])])
def test_a_value_of_another_type_is_refused(run, saved, key, value):
    saved["nodes"][0][key] = value
    Path("site.json").write_text(json.dumps(saved))
    message = run("info", "site.json", code=2).stderr
    assert f"site.json: {key!r} of '404.html' is not as exported" in message


def test_without_a_sitemap_no_page_is_said_to_be_missing_from_it(run, run_json, tmp_path):
    write_site(tmp_path / "site", {"index.html": "", "sitemap.xml": "<urlset/>"})
    run("export", "site", "-o", "site.json")
    for source in ("site", "site.json"):
        assert run_json("nodes", source)["nodes"][0]["in_sitemap"] is None


def test_a_program_may_relabel_the_nodes(run_json, saved):
    numbered = nx.convert_node_labels_to_integers(
        linkgraph.load("site.json"), label_attribute="was"
    )
    numbered.add_node(99, broken=("new.html",), faults=None)
    linkgraph.save(numbered, "numbered.json")
    findings = run_json("audit", "numbered.json", code=1)["findings"]
    pages = {one["subject"]: (one["pages"], len(one["places"])) for one in findings}
    holders = [str(node) for node, was in numbered.nodes("was") if was in ("a.html", "index.html")]
    assert (pages["gone.html"], pages["new.html"]) == ((holders, 2), (["99"], 0))


def test_faults_are_a_column_that_no_table_replaces(run_json, saved):
    Path("own.csv").write_text("page,faults\na.html,7\n")
    columns = ["--columns", "faults,faults 2"]
    rows = run_json("nodes", "site.json", "--nodes", "own.csv", *columns)["nodes"]
    assert {"id": "a.html", "faults": 1, "faults 2": 7} in rows


def test_navigation_is_dropped_before_directions_are(run, run_json):
    run("export", GARDEN, "-o", "garden.json")
    flags = "--links", "content", "--undirected", "either"
    saved, crawled = (run_json("info", source, *flags) for source in ("garden.json", GARDEN))
    assert saved["edges"] == crawled["edges"]
