"""Which pages moved, and how `diff` says so."""

import json
from pathlib import Path

import pytest
from support import ROOT, links, refresh, warc_record, write_site, write_warc
from versions import GUIDES, edited, page, text, versions

import linkgraph
from linkgraph.site.parsing.signatures import signature

MOVES = GUIDES | {"faq.html": "help/questions.html"}


@pytest.fixture
def moved(run_json):
    def found(old="old", new="new", key="moved"):
        return {one["from"]: one["to"] for one in run_json("diff", old, new)[key]}

    return found


def test_the_text_has_folders_then_pages_then_what_is_gone(run, run_json):
    versions(MOVES | {"gone.html": None}, new={"fresh.html": page(text("fresh"))})
    assert run("diff", "old", "new").stdout.split("\n\n")[1:] == [
        "Pages moved (4, with no redirect; see --redirects)\n"
        "  guides/ moved to learn/guides/ (3 pages)\n"
        "  faq.html moved to help/questions.html",
        "Pages removed (1)\n  gone.html",
        "Pages added (1)\n  fresh.html\n",
    ]
    found = run_json("diff", "old", "new")
    assert found["removed_nodes"] == sorted([*MOVES, "gone.html"])
    assert all(0.55 < one["score"] <= 1 and not one["redirected"] for one in found["moved"])


def test_links_that_followed_their_pages_are_no_change(run):
    old, new = ({"index.html": page("", *names)} for names in (MOVES, MOVES.values()))
    versions(MOVES, old=old, new=new)
    assert "Links" not in run("diff", "old", "new").stdout


def test_any_source_gives_the_same_moves(run, moved, tmp_path):
    versions(MOVES)
    for name in ("old", "new"):
        run("export", name, "-o", f"{name}.json")
    pages = {name: page(text(name)) for name in MOVES} | {"": page(text("front"))}
    records = [warc_record(f"https://x.org/{name}", markup) for name, markup in pages.items()]
    archive = write_warc(tmp_path / "old.warc", records)
    assert moved() == moved("old.json") == moved("old.json", "new.json") == moved(archive) == MOVES
    found = linkgraph.diff(linkgraph.load("old"), linkgraph.crawl("new", parser="soup"))
    assert {one.old: one.new for one in found.moved} == MOVES


def test_two_folders_of_markdown(moved, tmp_path):
    write_site(tmp_path / "old", {"README.md": "# Home", "a.md": text(1), "b.md": text(2)})
    write_site(
        tmp_path / "new", {"README.md": "# Home", "x/y.md": edited(text(1)), "z.md": text(3)}
    )
    assert moved() == {"a.md": "x/y.md"}


@pytest.mark.parametrize(
    "answer",
    [{"faq.html": refresh("help/questions.html")}, {"_redirects": "/faq.html /help/questions"}],
)
def test_a_stub_or_a_rule_is_a_redirect_and_not_cut_off(run, run_json, answer):
    versions(MOVES, old={"index.html": links("faq.html")}, new=answer)
    run("export", "new", "-o", "new.json")
    for new in ("new", "new.json"):
        found = run_json("diff", "old", new)
        assert [one["from"] for one in found["moved"] if one["redirected"]] == ["faq.html"]
        assert found["cut_off"] == []
    assert "help/questions.html (redirected)" in run("diff", "old", "new").stdout


def test_a_redirect_states_a_move_unless_it_leads_to_a_page_that_was_there(run, moved):
    stubs = {"a.html": refresh("c.html"), "b.html": refresh("index.html"), "c.html": page(text(0))}
    versions({"a.html": None, "b.html": None}, new=stubs)
    assert moved() == {"a.html": "c.html"}
    assert "Replaced by a redirect (1)\n  b.html to index.html" in run("diff", "old", "new").stdout


@pytest.mark.parametrize("template", ["", text("template", 2000)], ids=["empty", "long"])
def test_pages_of_one_template_follow_their_names_and_their_folder(moved, tmp_path, template):
    moves = {f"{v}/f{n}.html": f"api/{v}/f{n}.html" for v in ("v1", "v2") for n in range(40)}
    versions({}, old=dict.fromkeys([*moves, "v1/gone.html"], page(template)))
    write_site(tmp_path / "new", dict.fromkeys([*moves.values(), "api/v1/z.html"], page(template)))
    assert moved() == moves


def test_a_page_that_was_written_anew_follows_its_folder(moved):
    versions(GUIDES, new={"learn/guides/a.html": page(text("anew"))})
    assert moved() == GUIDES


def test_twins_are_told_apart_by_their_neighbours_or_not_at_all(moved, tmp_path):
    twin = page(text("twin"))
    versions({}, old={"a.html": twin, "b.html": twin}, new={"x.html": twin, "y.html": twin})
    assert moved() == {} and moved(key="unsure_moves").keys() == {"a.html", "b.html"}
    write_site(tmp_path / "old", {"one.html": links("a.html"), "two.html": links("b.html")})
    write_site(tmp_path / "new", {"one.html": links("y.html"), "two.html": links("x.html")})
    assert moved() == {"a.html": "y.html", "b.html": "x.html"}


def test_a_page_that_was_split_goes_to_the_index_of_its_parts(moved):
    parts = {"guide/auth/index.html": page("See these."), "guide/auth/keys.html": page(text(1))}
    versions({}, old={"auth.html": page(f"{text(1)} {text(2, 30)}")}, new=parts)
    assert moved() == {"auth.html": "guide/auth/index.html"}


def test_sites_with_nothing_in_common_are_told_so(run, moved):
    old, new = (
        {name: page(text(name), head="<title>Setup</title>") for name in names}
        for names in (["docs/setup.html", "a.html"], ["guide/setup.html", "b.html"])
    )
    versions({}, old=old, new=new)
    assert moved() == moved(key="unsure_moves") == {}
    assert "nothing in common" in run("diff", "old", "new").stderr


def test_a_footer_that_nothing_marks_pairs_no_pages(moved):
    old, new = (
        {f"{name}.html": f"<p>{text(name, 40)}<p>{text('footer', 300)}" for name in names}
        for names in ("abcx", "abcy")
    )
    versions({}, old=old, new=new)
    assert moved() == {}


def test_a_text_with_no_spaces(moved):
    words = "".join(chr(0x4E00 + 7 * number) for number in range(300))
    versions({}, old={"a.html": page(words)}, new={"b.html": page(words.replace(words[99], "新"))})
    assert moved() == {"a.html": "b.html"}


def test_a_crawl_with_no_signatures_says_so(run):
    versions({})
    assert "no signatures" in run("diff", ROOT / "tests/stored/crawl-1.json", "new").stderr


STORED = ROOT / "tests/stored/crawl-1-with-signatures.json"


def test_a_stored_crawl_still_shows_moves_and_losses(moved, run_json):
    versions(MOVES)
    assert moved(STORED) == MOVES
    findings = run_json("audit", "new", "--previous", STORED, code=1)["findings"]
    assert {"index.html#start", "older"} <= {one["subject"] for one in findings}
    pages = {one["id"]: one for one in json.loads(STORED.read_text())["nodes"]}
    assert pages["faq.html"]["text_signature"] == signature(text("faq.html"))
    assert pages["index.html"]["text_signature"] == signature("Start Größe—«Москва» 菜单 at 10:30")


def test_a_saved_crawl_that_was_altered(run, moved):
    versions(MOVES)
    saved = json.loads(STORED.read_text())
    saved["nodes"][0]["text_signature"] = "not base64"
    Path("odd.json").write_text(json.dumps(saved))
    assert moved("odd.json") == GUIDES
    saved["graph"]["served_by"]["rules"][0]["line"] = "one"
    Path("odd.json").write_text(json.dumps(saved))
    assert "'served_by' is not as exported" in run("diff", "odd.json", "new", code=2).stderr


def test_short_pages_from_one_form_are_no_sure_move(moved):
    def person(name):
        return page(f"{name} works on our docs in the team at home", head=f"<title>{name}</title>")

    versions({}, old={"ann.html": person("Ann")}, new={"bo.html": person("Bo")})
    assert (moved(), moved(key="unsure_moves")) == ({}, {"ann.html": "bo.html"})


def test_a_redirect_that_leads_astray_is_noted(run):
    versions(GUIDES, new={"_redirects": "/guides/* /index.html"})
    assert "not to where they moved: guides/a.html (to index" in run("diff", "old", "new").stderr
