"""`audit --previous`, and the rules that `diff --redirects` writes for what it finds."""

import json
import shutil
from pathlib import Path

import pytest
import yaml
from support import AWKWARD_TEXTS, links, refresh, write_site
from versions import GUIDES, page, text, versions

import linkgraph

MOVES = GUIDES | {"faq/index.html": "help.html"}
FILES = {"netlify": "_redirects", "vercel": "vercel.json", "apache": ".htaccess"}


@pytest.fixture
def lost(run_json):
    def found(*flags, kind="lost", old="old"):
        findings = run_json("audit", "new", "--previous", old, "--fail-on=none", *flags)["findings"]
        return {one["subject"]: one["suggestion"] for one in findings if one["kind"] == kind}

    return found


@pytest.fixture
def rules(run):
    return lambda form, *flags: run("diff", "old", "new", "--redirects", form, *flags).stdout


def test_each_lost_page_has_its_new_place(run, lost):
    versions(MOVES | {"gone.html": None, "404.html": None})
    run("export", "old", "-o", "old.json")
    assert lost() == lost(old="old.json") == MOVES | {"gone.html": None}
    result = run("audit", "new", "--previous", "old", code=1)
    assert "Lost pages (3 errors)\n  guides/  (3 pages)  now at learn/guides/\n" in result.stdout
    assert "linkgraph diff old new --redirects FORM" in result.stderr
    findings = linkgraph.audit(linkgraph.load("new"), previous=linkgraph.load("old.json"))
    assert sum(one.kind == "lost" for one in findings) == 5


@pytest.mark.parametrize(
    ("files", "is_lost"),
    [
        ({"a.html": refresh("b.html")}, False),
        ({"a.html": refresh("https://x.org/")}, False),
        ({"a.html": refresh("c.html"), "_redirects": "/c.html /b.html"}, False),
        ({"a.html": refresh("gone.html")}, True),
        ({"a.html": refresh("c.html"), "c.html": refresh("a.html")}, True),
        ({"a.html": refresh("404.html"), "404.html": ""}, True),
        ({"A.html": ""}, True),
        ({"a/index.html": ""}, True),
        ({"_redirects": "/a.html /gone.html"}, True),
        ({"_redirects": "/* /index.html 200"}, True),
        ({"a.html": "", ".htaccess": "Redirect gone /a.html"}, True),
    ],
)
def test_what_answers_an_old_address(lost, files, is_lost):
    versions({"a.html": "b.html"}, new=files)
    assert ("a.html" in lost()) == is_lost


def test_an_address_is_spelt_as_the_old_sites_links_spelt_it(lost, rules):
    moves = {"a.html": "a/index.html", "b.html": "c.html"}
    versions(moves, old={"index.html": links("a", "b")}, new={"index.html": links("a", "c")})
    assert lost() == {"b.html": "c.html"}
    assert rules("netlify") == "/b /c 301\n/b.html /c 301\n"


def test_a_redirect_that_was_dropped_is_lost_too(lost, rules):
    older = {"stub.html": refresh("a.html"), "dead.html": refresh("x"), "_redirects": "/r /a.html"}
    versions({"a.html": "b.html"}, old=older)
    assert lost() == dict.fromkeys(["a.html", "stub.html", "r"], "b.html")
    assert rules("netlify") == "/a.html /b.html 301\n/stub.html /b.html 301\n/r /b.html 301\n"


def test_a_baseline_excuses_only_the_losses_that_it_records(run):
    versions({"a.html": None})
    run("audit", "new", "-o", "plain.json")
    run("audit", "new", "--previous", "old", "--baseline", "plain.json", "-o", "all.json", code=1)
    run("audit", "new", "--previous", "old", "--baseline", "all.json")


def headings(*anchors):
    return "".join(f"<section id={one}><h2>Title</h2><p id=p{one}></section>" for one in anchors)


def test_lost_anchors(lost, run):
    before = headings("kept", "instal", "using-the-cache", "away", "gone", "id7") + text(1)
    after = "<span id=kept></span>" + headings("install", "using-a-cache") + text(1)
    new = {"b.html": page(after), "_redirects": "/a.html /b.html", "c.html": headings("away")}
    versions({}, old={"a.html": page(before)}, new=new)
    run("export", "old", "-o", "old.json")
    assert lost(kind="lost-anchor", old="old.json") == {
        "a.html#instal": "b.html#install",
        "a.html#using-the-cache": "b.html#using-a-cache",
        "a.html#away": "c.html#away",
        "a.html#gone": None,
    }
    assert lost("--no-anchors", kind="lost-anchor") == {}
    assert "not checked: lost anchors" in run("audit", "old.json", "--previous", "old").stderr


def test_markdown_keeps_an_address_by_its_front_matter_or_a_rule(lost, rules, tmp_path):
    old = {f"docs/{name}.md": text(name) for name in "abcd"} | {
        "docs/e.md": "## A & b\n## C {#own}"
    }
    new = {
        "docs/a/index.md": text("a"),
        "docs/x.md": f"---\naliases: [/b/]\n---\n{text('b')}",
        "docs/y.md": text("c"),
        "docs/z z.md": text("d"),
        "docs/e.md": "## Other",
        "docs/public/_redirects": "/c/ /y/",
    }
    write_site(tmp_path / "old", old)
    write_site(tmp_path / "new", new | {"docs/.vitepress/config.ts": ""})
    assert lost() == {"docs/d.md": "docs/z z.md"}
    assert lost(kind="lost-anchor").keys() == {"docs/e.md#a--b", "docs/e.md#own"}
    assert rules("netlify") == "/d/ /z%20z/ 301\n/d /z%20z/ 301\n"
    settings = rules("mkdocs")
    assert yaml.safe_load(settings)["plugins"] == [
        {"redirects": {"redirect_maps": {"d.md": "z z.md"}}}
    ]
    Path("new/mkdocs.yml").write_text(settings)
    assert lost() == {"docs/b.md": "docs/x.md"}  # MkDocs knows no aliases.


def test_what_cannot_be_compared_is_refused(run, tmp_path):
    versions({})
    write_site(tmp_path, {"m.csv": "0,1\n1,0", "md/a.md": ""})
    for old in ("m.csv", "md"):
        assert "two builds of a site" in run("audit", "new", "--previous", old, code=2).stderr
    assert (
        "--redirects compares" in run("diff", "m.csv", "m.csv", "--redirects=nginx", code=2).stderr
    )
    assert "the input" in run("audit", "new", "--previous=m.csv", "-o", "m.csv", code=2).stderr


def test_each_form(rules):
    versions(MOVES)
    assert rules("netlify").splitlines() == [
        "/faq/ /help.html 301",
        "/faq /help.html 301",
        "/faq/index.html /help.html 301",
        "/guides /learn/guides/ 301",
        "/guides/* /learn/guides/:splat 301",
    ]
    assert rules("apache").splitlines() == [
        r"RedirectMatch 301 ^/faq(/|/index\.html)?$ /help.html",
        "RedirectMatch 301 ^/guides$ /learn/guides/",
        "Redirect 301 /guides/ /learn/guides/",
    ]
    assert rules("nginx").splitlines()[-2:] == [
        "location = /guides { return 301 /learn/guides/$is_args$args; }",
        "location ^~ /guides/ { rewrite ^/guides/(.*)$ /learn/guides/$1 permanent; }",
    ]
    last = {"source": "/guides/(.*)", "destination": "/learn/guides/$1", "permanent": True}
    assert json.loads(rules("vercel"))["redirects"][-1] == last
    assert "guides/index.md: learn/guides/index.md\n" in rules("mkdocs")
    assert "/v2/guides/* /v2/learn/guides/:splat" in rules(
        "netlify", "--site-url=https://x.org/v2/"
    )


@pytest.mark.parametrize(
    ("moves", "files"),
    [
        ({"guides/gone.html": None}, {}),
        ({"guides/stays.html": "guides/stays.html"}, {}),
        ({}, {"guides/picture.png": ""}),
        ({}, {"_redirects": "/guides/a.html /index.html"}),
    ],
)
def test_a_folder_gets_no_rule_that_would_lead_astray(rules, moves, files):
    versions(GUIDES | moves, new=files)
    assert "*" not in rules("netlify") and "/guides/b/c.html /learn/" in rules("netlify")


def test_a_folder_that_moved_into_itself_makes_no_loop(rules):
    versions({f"a/{name}.html": f"a/b/{name}.html" for name in "xyz"})
    assert "*" not in rules("netlify")


def test_a_page_that_left_its_folder_comes_before_it(rules):
    versions(GUIDES | {"guides/odd.html": "odd.html"})
    lines = rules("netlify").splitlines()
    assert "/guides/odd.html /odd.html 301" in lines[:-1] and lines[-1].startswith("/guides/* ")


def test_what_a_person_must_settle_is_listed_and_not_written(run):
    twins = dict.fromkeys(["x.html", "y.html"], page(text("twin.html")))
    moves = {"twin.html": None, "gone.html": None, "b.html": "c.html"}
    versions(moves, new=twins | {"_redirects": "\n/a.html /b.html"})
    result = run("diff", "old", "new", "--redirects", "netlify")
    assert result.stdout == "/b.html /c.html 301\n"
    assert "twin.html may have moved to" in result.stderr and "place: gone.html" in result.stderr
    assert "_redirects line 2 leads to an old address; point it at c.html" in result.stderr


NAMES = [*AWKWARD_TEXTS, "a b", "$1", "${HOME}", ":id", "*", "100%", "a+b(c)", "x;y#z", "it's"]


@pytest.mark.parametrize(
    ("form", "host"),
    [("netlify", "netlify"), ("netlify", "cloudflare"), ("vercel", "vercel"), ("apache", "apache")],
)
def test_the_round_trip(lost, rules, run, form, host):
    moves = {}
    for name in (one.replace("/", "") for one in NAMES):
        moves[f"{name}.html"] = f"to/{name} 2.html"
        moves[f"one {name}/index.html"] = f"to/{name.replace('#', '')}/index.html"
        moves |= {f"{name}/{one}.html": f"all/{name}/{one}.html" for one in "ab"}
    versions(moves | {"gone.html": None})
    Path("new", FILES[form]).write_text(rules(form), encoding="utf-8")
    assert lost("--host", host) == {"gone.html": None}
    result = run("diff", "old", "new", "--host", host, "--format", "json")
    assert {one["from"]: one["to"] for one in json.loads(result.stdout)["moved"]} == moves
    assert "not followed" not in result.stderr and rules(form, "--host", host) == ""


@pytest.mark.parametrize("slash", [True, False])
def test_rules_for_vercel_follow_its_settings(lost, rules, slash):
    settings = {"cleanUrls": True, "trailingSlash": slash}
    versions(MOVES | {"a.html": "b.html"}, new={"vercel.json": json.dumps(settings)})
    written = json.loads(rules("vercel"))
    assert written["redirects"][0]["destination"] == "/b" + "/" * slash
    Path("new/vercel.json").write_text(json.dumps(settings | written))
    assert lost() == {}


def test_a_name_is_quoted_for_a_servers_settings(rules):
    versions({'say "$a" b;.html': 'to "$b".html', "line\nbreak.html": "c.html"})
    assert rules("apache") == 'Redirect 301 "/say \\"$a\\" b;.html" /to%20%22%24b%22.html\n'
    assert rules("nginx").startswith(
        'location = "/say \\"$a\\" b;.html" { return 301 /to%20%22%24b'
    )


def test_a_change_of_the_hosts_settings_loses_addresses(lost):
    front = {"index.html": links("a")}
    settings = [front | {"vercel.json": one} for one in ('{"cleanUrls": true}', "{}")]
    versions({"a.html": "a.html"}, old=settings[0], new=settings[1])
    assert lost() == {"a.html": "a.html"} and lost(old="new") == {}


def test_the_front_page_gets_a_rule(rules, tmp_path):
    write_site(tmp_path, dict.fromkeys(["old/index.html", "new/en/index.html"], page(text(1))))
    assert rules("netlify") == "/ /en/ 301\n/index.html /en/ 301\n"


@pytest.mark.parametrize("form", FILES)
def test_our_own_rules_are_not_dropped_unseen(rules, lost, form):
    versions(MOVES)
    written = rules(form)
    shutil.rmtree("old")
    Path(shutil.copytree("new", "old"), FILES[form]).write_text(written)
    assert set(lost().values()) == set(MOVES.values())
    assert "guides/" in rules(form) and "a.html" not in rules(form)


@pytest.mark.parametrize(
    ("files", "note", "lines"),
    [
        ({"_redirects": "/a.html /typo.html"}, "_redirects line 1 would come first", 1),
        ({"a.html": refresh("typo.html")}, "the stub a.html leads nowhere", 1),
        ({"_redirects": "/b.html /a.html 301!"}, "leads away from b.html", 0),
    ],
)
def test_a_redirect_that_is_in_the_way(run, files, note, lines):
    versions({"a.html": "b.html"}, new=files)
    result = run("diff", "old", "new", "--redirects", "netlify")
    assert note in result.stderr and result.stdout.count("\n") == lines


@pytest.mark.parametrize(
    ("settings", "root"),
    [("docs/.vitepress/config.ts", "docs"), ("hugo.toml", "content"), ("mkdocs.yml", "docs")],
)
def test_markdowns_addresses_start_at_its_generators_root(rules, tmp_path, settings, root):
    for version, name in (("old", "a"), ("new", "b")):
        files = {settings: "a: b", f"{root}/{name}.md": text(1), f"{name}.md": text(2)}
        write_site(tmp_path / version, files)
    assert rules("netlify") == "/a/ /b/ 301\n/a /b/ 301\n"


def test_mkdocs_keeps_numbers_and_follows_no_chain(lost, tmp_path):
    maps = "plugins: [redirects: {redirect_maps: {%s}}]"
    write_site(tmp_path / "old", {"mkdocs.yml": maps % "z.md: 1-a.md", "docs/1-a.md": text(1)})
    write_site(tmp_path / "new", {"mkdocs.yml": maps % "z.md: 1-a.md", "docs/2-a.md": text(1)})
    assert lost() == {"docs/1-a.md": "docs/2-a.md", "z": "docs/2-a.md"}


def test_an_alias_that_was_dropped(lost, tmp_path):
    write_site(tmp_path, {"old/a.md": "---\naliases: [/older/]\n---\n", "new/a.md": ""})
    assert lost() == {"older/": "a.md"}


def test_rules_are_never_written_in_another_shape(run):
    versions(MOVES)
    assert (
        "as text" in run("diff", "old", "new", "--redirects=vercel", "-o", "v.json", code=2).stderr
    )


def test_a_changed_base_path_is_a_warning(run):
    versions({})
    run("export", "old", "--site-url", "https://x.org/v1/", "-o", "old.json")
    assert "was served at /v1/" in run("audit", "new", "--previous", "old.json").stderr


def test_saved_rules_hold_no_secret_and_no_excluded_page(run, tmp_path):
    rules = {
        "_redirects": "/hook https://hooks.example/KEY 200\n/a https://x.org/plan.html",
        ".htaccess": r"RedirectMatch ^/plan\.html$ /",
    }
    write_site(tmp_path, rules | {"index.html": "", "plan.html": ""})
    saved = run("export", ".", "--site-url", "https://x.org/", "--exclude", "plan.html").stdout
    assert "/hook" in saved and "KEY" not in saved and "plan" not in saved


def test_a_rule_into_a_folder_that_moved_is_noted(run):
    files = {"_redirects": "/older/* /guides/:splat"}
    versions(GUIDES, old=files, new=files)
    assert "line 1 leads into guides/" in run("diff", "old", "new", "--redirects=netlify").stderr
