"""Where a finding stands, what it suggests, and how each form of the audit says so."""

import csv
import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from support import AWKWARD_TEXTS, ROOT, found, links, write_site

import linkgraph

both_parsers = pytest.mark.parametrize("parser", ["fast", "soup"])
STORED = ROOT / "tests/stored"


def findings(root, **options):
    return linkgraph.audit(linkgraph.load(root, anchors=True, **options))


@both_parsers
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_place_as_it_is_written(tmp_path, parser, newline):
    lines = [
        "<title>a <a href=x></title><!-- <a href='my file.html'>",
        '--><p>é <a href="my%20file.html">one <b>and</b>',
        "   more</a><A",
        'HREF="./my file.html#x"><img alt=two src="data:,"></a>',
    ]
    write_site(tmp_path, {"index.html": newline.join(lines).encode()})
    assert [tuple(place.values()) for place in findings(tmp_path, parser=parser)[0].places] == [
        ("index.html", 2, 9, "my%20file.html", "one and more"),
        ("index.html", 3, 12, "./my file.html#x", "two"),
    ]


@both_parsers
def test_the_text_of_a_card(tmp_path, parser):
    card = "<a href=gone><style>p {}</style><h3>In<b>stall</b></h3><p>Get<br>started</p></a>"
    write_site(tmp_path, {"index.html": card})
    assert findings(tmp_path, parser=parser)[0].places[0]["text"] == "Install Get started"


def test_a_link_that_was_left_open_has_one_place(tmp_path):
    write_site(tmp_path, {"index.html": "<p><a href=gone>one<p>two<b><div>three</a></b>"})
    assert [place["column"] for place in findings(tmp_path)[0].places] == [4]


@both_parsers
def test_xhtml_keeps_its_lines_and_entities(tmp_path, parser):
    page = (
        '<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.1//EN"\n"x.dtd">\n'
        '<html xmlns="http://www.w3.org/1999/xhtml"><script/>\n'
        ' <a\nhref="caf&eacute;.html">x</a></html>'
    )
    finding = findings(write_site(tmp_path, {"index.xhtml": page}), parser=parser)[0]
    assert (finding.subject, finding.places[0]["line"], finding.places[0]["column"]) == (
        "café.html",
        5,
        2,
    )


@both_parsers
def test_what_a_page_loads(tmp_path, parser):
    page = """
        <link rel="Stylesheet" href="1.css?v=2"><link rel="shortcut icon" href="2.ico">
        <link rel=preconnect href="cdn"><link rev=made href="me@example.org">
        <script src="3.js"></script><img src="" srcset="ok.png, w_1,h_2/4.png 2x,5.png 3x">
        <picture><source srcset="6.webp"></picture><object data="7.pdf"></object>
        <video src="8.mp4" poster="9.jpg"><track src="a.vtt"></video>
        <svg><use href="ok.png#icon"/><image href="b.png"/></svg><img src="OK.png">
        <input type=text src=no><link rel=preload imagesrcset="c.png 2x">
        <template><img src="inert.png"></template><img src="https://else.example/c.png">
    """
    write_site(tmp_path, {"index.html": page, "ok.png": b""})
    missing = (
        "1.css 2.ico 3.js 5.png 6.webp 7.pdf 8.mp4 9.jpg OK.png a.vtt b.png c.png w_1,h_2/4.png"
    )
    assert [f.subject for f in findings(tmp_path, parser=parser) if f.severity == "error"] == (
        missing.split()
    )


NAMES = "guide/install/index.html guide/part-1.html api/client.html en/faq.html de/faq.html"


@pytest.mark.parametrize(
    ("markup", "suggestion"),
    [
        (links("guide/instal/"), "guide/install/index.html"),
        (links("guide/install.md"), "guide/install/index.html"),
        (links("guide/install/README.md"), "guide/install/index.html"),
        (links("guide/deploy/insatll.md"), "guide/install/index.html"),
        (links("api/client/"), "api/client.html"),
        (links("reference/client.html"), "api/client.html"),
        (links("API/Client.html"), "api/client.html"),
        (links("api/client.html#Time_Outs"), "api/client.html#time-outs"),
        (links("api/client.html#time-out"), "api/client.html#time-outs"),
        ("<img src=logo.png>", "img/logo.png"),
        ("<img src=img/logo.jpg>", "img/logo.png"),
        (links("guide/part-2.html"), None),
        (links("fr/faq.html"), None),
        (links("usr/share/doc/other/html/client.html"), None),
        (links("guide/uninstall/"), None),
        (links("api/client.html#retries"), None),
        (links("https://"), None),
    ],
)
def test_suggestions(tmp_path, markup, suggestion):
    files = dict.fromkeys(NAMES.split(), "<h2 id=time-outs>") | {"img/logo.png": b""}
    first = findings(write_site(tmp_path, files | {"index.html": markup}))[0]
    assert (first.severity, first.suggestion) == ("error", suggestion)


def test_one_cause_is_reported_once(run, tmp_path):
    sections = [f"s{n}/index.html" for n in range(5)]
    files = dict.fromkeys(sections, links("../") + '\n<a href="legal.html">Legal</a>')
    files["index.html"] = links(*sections, *(f"api/v1/{name}.html" for name in "abcdefghij"))
    files |= {f"island/{n}.html": links(f"{(n + 1) % 23}.html") for n in range(23)}
    files |= {"draft.html": links("behind.html"), "behind.html": links("/")}
    assert run("audit", write_site(tmp_path / "site", files).name, code=1).stdout.splitlines() == [
        "31 pages and 35 links: 4 findings (2 errors, 2 warnings)",
        "",
        "Broken links (2 errors in 15 places)",
        "  s0/legal.html  (and 4 more targets of the same href)",
        *(f'    site/s{n}/index.html:2:1: legal.html  "Legal"' for n in range(3)),
        "    … and 2 more on 2 pages",
        "  api/v1/  (10 targets in a folder that has no pages)",
        '    site/index.html:1:161: api/v1/a.html  "link"',
        '    site/index.html:1:193: api/v1/b.html  "link"',
        '    site/index.html:1:225: api/v1/c.html  "link"',
        "    … and 7 more on 1 page",
        "",
        "Orphans (1 warning)",
        "  draft.html  (with 1 more page behind it)",
        "  To see where to link an orphan from: linkgraph suggest site --to draft.html",
        "",
        "Unreachable (1 warning)",
        "  island/0.html  (an island of 23 pages)",
    ]


@pytest.fixture
def with_a_missing_image(tmp_path):
    files = {"index.html": links("a.html") + "<img src=img/no.png>", "a.html": links("/")}
    return write_site(tmp_path / "site", files)


def test_gates(run, with_a_missing_image):
    site = with_a_missing_image
    for gate, code in {"any": 1, "errors": 1, "all": 1, "asset": 1, "broken,orphan": 0}.items():
        run("audit", site, "--fail-on", gate, code=code)
    run("audit", site, "--fail-on", "all", "--ignore", "img/*")
    write_site(site, {"img/no.png": b"", "draft.html": links("/")})
    for gate, code in {"any": 1, "errors": 0, "all": 1}.items():
        run("audit", site, "--fail-on", gate, code=code)


def test_a_first_baseline_makes_no_later_kind_new(run, with_a_missing_image):
    site, gate = with_a_missing_image, ["--fail-on", "all", "--baseline"]
    run("audit", site, *gate, STORED / "baseline-1.json")
    run("audit", site, *gate, STORED / "baseline-2.json", code=1)
    today = linkgraph.audit(linkgraph.load(site))
    stored = [linkgraph.Finding("broken", "gone.html", ["a.html"])]
    assert linkgraph.new_findings(today, stored) == today
    assert linkgraph.new_findings(today, []) == today


def test_a_first_baseline_knows_its_findings_under_their_new_names(run, tmp_path):
    menu = links("/w/", "/w/a.html", "/w/gone.html")
    write_site(tmp_path / "site", {"index.html": menu, "a.html": menu, "b.html": menu})
    known = [
        {"kind": "broken", "subject": "w/gone.html", "pages": ["a.html", "b.html", "index.html"]},
        {"kind": "unreachable", "subject": "b.html", "pages": ["b.html"]},
    ]
    Path("known.json").write_text(json.dumps({"findings": known}))
    run("audit", "site", "--baseline", "known.json", "--fail-on", "any")


def test_a_stored_crawl_with_places_opens_whole(run, run_json):
    crawl = STORED / "crawl-1-with-places.json"
    assert json.loads(run("export", crawl).stdout) == json.loads(crawl.read_text())
    audit = run_json("audit", crawl, "--anchors", code=1)
    assert audit == json.loads((STORED / "baseline-2.json").read_text())
    assert run_json("cluster", crawl, "--links", "content")["edges"] < audit["edges"]


def test_a_first_crawl_says_what_it_cannot_check(run):
    assert (
        "asset, off-base, sitemap, canonical"
        in run("audit", STORED / "crawl-1.json", code=1).stderr
    )


def test_a_format_without_broken_links_says_so(run, tmp_path):
    write_site(tmp_path / "site", {"index.html": links("gone.html")})
    assert "leaves out the site's 1 broken link" in run("export", "site", "-o", "s.gexf").stderr
    assert "no record of broken links" in run("audit", "s.gexf").stderr


def test_an_archives_places_are_its_pages(run, with_a_missing_image):
    archive = shutil.make_archive("site", "zip", with_a_missing_image)
    assert "\n    index.html:1:26: img/no.png\n" in run("audit", archive, code=1).stdout
    assert found(archive) == ["asset img/no.png"]


HOSTILE = [*AWKWARD_TEXTS, "`x` | [a](b) @team", "100% a,b ::error::x", "]]>", "\x1b[2J"]


@pytest.fixture
def hostile(tmp_path):
    def escaped(text):
        return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")

    page = "\n".join(
        f'<a href="m{n}/{escaped(text)}&#10;::x">{escaped(text)}</a>'
        for n, text in enumerate(HOSTILE)
    )
    write_site(tmp_path / "a,b", {"index.html": page})
    return ["audit", "a,b", "--top", 99, "--format"]


def test_markdown_keeps_text_as_text(run, hostile):
    blocks = MarkdownIt().enable("table").parse(run(*hostile, "markdown", code=1).stdout)
    inline = [token for block in blocks for token in block.children or ()]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert set(HOSTILE[:-1]) <= {token.content for token in inline if token.type == "code_inline"}


def test_annotations_keep_text_as_text(run, hostile):
    *errors, warning, notice = run(*hostile, "github", code=1).stdout.splitlines()
    assert notice.startswith("::notice ") and f"the other {len(HOSTILE) - 10} in" in notice
    assert len(errors) == len(HOSTILE)
    start = "::error file=a%2Cb/index.html,line=1,col=1,title=Broken links::m0/<script>"
    assert errors[0].startswith(start)
    assert warning.startswith("::warning file=a%2Cb/index.html,title=Dead ends::index.html")
    assert any('the text "100%25 a,b ::error::x"' in line for line in errors)


def test_junit_keeps_text_as_text(run, hostile):
    report = ElementTree.fromstring(run(*hostile, "junit", "-o", "audit.xml", code=1).stdout)
    failures = report.findall("testsuite/testcase/failure")
    assert len(failures) == len(HOSTILE) == int(report[0].get("failures"))
    assert all(any(f'"{text}"' in one.text for one in failures) for text in HOSTILE[:-1])
    assert len(ElementTree.parse("audit.xml").getroot()[0]) == int(report.get("tests"))


def test_csv_keeps_text_as_text(run, hostile):
    rows = list(csv.DictReader(run(*hostile, "csv", code=1).stdout.splitlines(keepends=True)))
    assert {"'=1+1", 'say "hi"'} <= {row["text"] for row in rows}
    assert {row["line"] for row in rows} == {*map(str, range(1, len(HOSTILE) + 1)), ""}


def test_a_lost_anchor_and_a_lost_file_of_one_name_are_two_findings(tmp_path):
    site = write_site(tmp_path, {"index.html": links("a.html#b", "a.html%23b"), "a.html": ""})
    broken = [one for one in linkgraph.audit(linkgraph.crawl(site)) if one.kind == "broken"]
    assert [(one.subject, one.detail) for one in broken] == [
        ("a.html#b", ""),
        ("a.html#b", "no such anchor"),
    ]


LOADED = {
    "a lazy image": ("<img src=ok.png data-src=a.png data-srcset='b.png 2x, {w}.png'>", "a.png"),
    "a lazy set": ("<picture><source data-srcset='ok.png 1x, a.png 2x'></picture>", "a.png"),
    "a card": ("<meta property=og:image content=https://x.org/a.png>", "a.png"),
    "a style attribute": ("<p style=\"background: URL('a.png'), url(ok.png)\">", "a.png"),
    "a style element": ("<style>/* url(b.png) */ p { mask: url(#m), url(a.png) }</style>", "a.png"),
    "a style sheet": ("<link rel=stylesheet href=css/main.css?v=2>", "css/ok.png"),
}
SHEETS = {
    "css/main.css": '@import "more.css"; p { background: url(../ok.png) }',
    "css/more.css": '@import "main.css";\n/* url(ok.png) */\np { background: url(ok.png) }',
    "css/unused.css": "p { background: url(gone.png) }",
}


@pytest.mark.parametrize("parser", ["fast", "soup"])
@pytest.mark.parametrize(("markup", "missing"), LOADED.values(), ids=LOADED)
def test_what_a_page_loads_in_other_ways(tmp_path, markup, missing, parser):
    write_site(tmp_path, SHEETS | {"index.html": markup.replace("b.png 2x, ", ""), "ok.png": ""})
    findings = linkgraph.audit(linkgraph.load(tmp_path, site_url="https://x.org/", parser=parser))
    (finding,) = [one for one in findings if one.severity == "error"]
    assert (finding.kind, finding.subject) == ("asset", missing)
    if "css" in missing:
        (place,) = finding.places
        assert (place["page"], place["line"], place["column"]) == ("css/more.css", 3, 21)


@pytest.mark.parametrize("name", ["index.html", "README.md"])
def test_links_to_a_preview_server(tmp_path, name):
    local = ["http://127.0.0.1:8000/", "http://app.localhost/", "http://localhost:1313/a"]
    hrefs = [*local, "http://localhost.example/", "at://did:plc:abc/post"]
    text = links(*hrefs) if name == "index.html" else " ".join(f"[a]({one})" for one in hrefs)
    findings = found(write_site(tmp_path, {name: text}), "local-address", "broken")
    assert findings == [f"local-address {url}" for url in local]


def test_a_build_that_was_made_for_a_preview(tmp_path):
    root, names = "http://localhost:1313/", ["index.html", "a.html", "b.html"]
    menu = links(*(root + name for name in names))
    write_site(tmp_path, {one: f'<link rel=canonical href="{root}{one}">{menu}' for one in names})
    assert found(tmp_path) == [f"local-address {root}"]
    assert linkgraph.audit(linkgraph.load(tmp_path, site_url=root)) == []


def test_a_step_too_far_up(run, tmp_path):
    pages = {"index.html": links("a/b.html", "c.html"), "a/b.html": links("../../c.html")}
    site = write_site(tmp_path / "site", pages | {"c.html": links("index.html")})
    result = run("audit", "site", code=1)
    assert "../c.html  (a ../ too many)  did you mean c.html?" in result.stdout
    assert "not checked" not in result.stderr
    write_site(tmp_path, {"c.html": ""})
    assert found(site, "off-base") == []


@pytest.mark.parametrize("hrefs", [["../index.html"], ["../a.html", "../b.html", "../c.html"]])
def test_a_part_of_a_larger_site_may_link_above_itself(tmp_path, hrefs):
    site = write_site(tmp_path / "part", {"index.html": links(*hrefs), "a.html": ""})
    assert found(site, "off-base", "broken") == []
