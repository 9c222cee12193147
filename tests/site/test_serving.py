"""Where a site is served, its redirect rules and its sitemaps."""

import gzip
import shutil

import pytest
from support import found, links, refresh, write_site

import linkgraph

ROOT = "https://acme.example/widget/"


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def sitemap(*urls):
    entries = "".join(f"\n<url><loc>{url}</loc></url>" for url in urls)
    return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'


def ring(prefix, head=lambda path: ""):
    """Three pages that link to each other, with a prefix before every path."""
    paths = {"index.html": "", "a.html": "a", "b/index.html": "b/"}
    menu = links(*(prefix + path for path in paths.values()))
    return {name: head(path) + menu for name, path in paths.items()}


GUESSES = {
    "canonical links": (ring(ROOT, lambda path: canonical(ROOT + path)), ROOT),
    "a sitemap": (ring(ROOT) | {"sitemap.xml": sitemap(ROOT, ROOT + "a", ROOT + "b/")}, ROOT),
    "a gzipped sitemap": (
        ring("/widget/") | {"sitemap-0.xml.gz": sitemap(ROOT + "a", ROOT + "b/")},
        ROOT,
    ),
    "CNAME": (
        ring("http://acme.example/") | {"CNAME": "Acme.example\r\n"},
        "https://acme.example/",
    ),
    "root-relative links": (ring("/docs/v2/"), "/docs/v2/"),
    "absolute links": (ring(ROOT), ROOT),
    "an old version that points at the latest": (
        ring("/1.0/", lambda path: canonical(f"https://acme.example/latest/{path}")),
        "https://acme.example/1.0/",
    ),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(("files", "root"), GUESSES.values(), ids=GUESSES)
def test_the_root_is_found(run, tmp_path, files, root, packed):
    source = write_site(tmp_path / "site", files)
    if packed:
        source = shutil.make_archive("site", "zip", source)
    for verb in ("cluster", "audit"):
        result = run(verb, source)
        assert result.stdout.startswith("3 pages and 6 links")
        assert f"served at {root}," in result.stderr
    assert run("cluster", source, "--site-url", "none").stdout.startswith("3 pages and 0 links")


@pytest.mark.parametrize("page", ["index.html", "404.html"])
def test_styles_and_scripts_give_the_base_path_away(tmp_path, page):
    files = ring("./") | {"b/index.html": links("../"), "s.css": "", "s.js": "", "404.html": ""}
    files[page] += "<link rel=stylesheet href=/w/s.css><script src=/w/s.js></script>"
    assert found(write_site(tmp_path, files)) == []


RELATIVE = {"index.html": links("a.html", "b.html"), "a.html": links("./", "b.html")}
RELATIVE["b.html"] = links("./", "a.html")
NO_GUESSES = {
    "an article first published elsewhere": (
        {"a.html": canonical("https://blog.example/x/a.html") + links("./", "/gone.html")},
        ["broken gone.html"],
    ),
    "a lone canonical link on the index": (
        {"index.html": canonical("https://b.example/story/") + links("a", "b", "/gone.html")},
        ["broken gone.html"],
    ),
    "a folder that only the menu names": (
        {name: page + links("/about/") for name, page in RELATIVE.items()},
        ["broken about/"],
    ),
    "links left over from a moved folder": (
        {"index.html": links("a.html", "b.html", "/old/a.html", "/old/b.html")},
        ["broken old/a.html", "broken old/b.html"],
    ),
    "a translation that was not built": (
        {name: page + links("/fr/", "/fr/a", "/fr/b") for name, page in RELATIVE.items()},
        ["broken fr/", "broken fr/a", "broken fr/b"],
    ),
    "a stale error page": (
        {"404.html": links("/docs/a.html", "/docs/b.html")},
        ["broken docs/a.html", "broken docs/b.html"],
    ),
    "images that were moved": (
        {"a.html": links("./") + "<img src=/i/a.png><img src=/i/b.png>", "a.png": "", "b.png": ""},
        ["asset i/a.png", "asset i/b.png"],
    ),
    "links to another copy": (
        {name: page + links(ROOT + name, ROOT + "new.html") for name, page in RELATIVE.items()},
        [],
    ),
    "another site's sitemap": ({"sitemap.xml": sitemap(ROOT + "x/", ROOT + "y/", ROOT + "z")}, []),
}


@pytest.mark.parametrize(("files", "findings"), NO_GUESSES.values(), ids=NO_GUESSES)
def test_no_guess_without_evidence(tmp_path, caplog, files, findings):
    caplog.set_level("INFO")
    assert found(write_site(tmp_path, RELATIVE | files)) == findings
    assert "taken as served" not in caplog.text


def test_a_doubtful_base_path_is_a_hint(run, tmp_path):
    write_site(tmp_path, RELATIVE | NO_GUESSES["links left over from a moved folder"][0])
    assert "--site-url https://example.org/old/" in run("audit", ".", code=1).stderr


def test_a_custom_domain_has_no_base_path(tmp_path):
    write_site(tmp_path, ring("/repo/") | {"CNAME": "acme.example"})
    assert found(tmp_path, "broken") == ["broken repo/", "broken repo/a", "broken repo/b/"]


def test_links_that_leave_the_base_path(tmp_path):
    files = ring("/widget/", lambda path: canonical(ROOT + path)) | {"i.png": b""}
    files["a.html"] += links("/b/", "../a", "/other/", "https://acme.example/") + "<img src=/i.png>"
    findings = linkgraph.audit(linkgraph.load(write_site(tmp_path, files)))
    assert [(f.kind, f.places[0]["href"], f.suggestion) for f in findings] == [
        ("off-base", "../a", "a.html"),
        ("off-base", "/b/", "b/index.html"),
        ("off-base", "/i.png", "i.png"),
    ]


def test_sitemap_entries_and_canonical_links(tmp_path):
    files = ring(ROOT, lambda path: canonical(ROOT + path))
    files["a.html"] = canonical(ROOT + "lost") + links(ROOT)
    files["404.html"] = canonical(ROOT + "404/")
    listed = [ROOT, ROOT + "a.html", ROOT + "b/", ROOT + "gone/", "https://else.example/c"]
    files["sitemap.xml"] = files["sitemap.xml.gz"] = sitemap(*listed)
    entry, link = linkgraph.audit(linkgraph.load(write_site(tmp_path, files)))
    assert (entry.kind, entry.subject, link.kind, link.subject) == (
        *("sitemap", "gone/"),
        *("canonical", "lost"),
    )
    assert entry.places == [
        {"page": "sitemap.xml", "line": 5, "column": 6, "href": ROOT + "gone/", "text": ""}
    ]


def test_pointers_that_forget_the_base_path(run, tmp_path):
    files = ring(ROOT, lambda path: canonical(ROOT + path))
    files["a.html"] = canonical("https://acme.example/a") + links(ROOT)
    files["sitemap.xml"] = sitemap(ROOT, ROOT + "a", "https://acme.example/b/")
    wanted = ["off-base https://acme.example/a", "off-base https://acme.example/b/"]
    assert found(write_site(tmp_path, files)) == wanted
    # Those of an old version all point at the latest, which is at the host's root.
    files = ring("/v1/", lambda path: canonical(f"https://acme.example/{path}"))
    write_site(tmp_path, files | {"sitemap.xml": sitemap("https://acme.example/a")})
    result = run("audit", ".", "--site-url", "https://acme.example/v1/")
    assert "0 findings" in result.stdout and "not checked: sitemap.xml" in result.stderr


def test_a_catch_all_below_the_base_path_is_not_followed(run, tmp_path):
    files = ring("/w/") | {"_redirects": "/w/* /w/index.html 200"}
    files["a.html"] += links("/w/gone") + "<img src=/other/i.png>"
    assert found(write_site(tmp_path, files)) == ["broken gone"]
    assert "not checked: 1 file that pages load" in run("audit", ".", code=1).stderr


def test_what_only_resembles_a_mirror(tmp_path):
    files = {"docs.old/index.html": links("/docs.new/"), "docs.new/index.html": links("/docs.old/")}
    assert found(write_site(tmp_path / "site", files)) == []
    checkout = RELATIVE | {"b.html": links("./", "https://acme.example/other/"), ".git/HEAD": ""}
    assert found(write_site(tmp_path / "acme.example", checkout)) == []


LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
BAD_FILES = {
    "a cut sitemap": ("sitemap.xml", sitemap(ROOT, ROOT + "a")[:-20], "sitemap.xml, line 3"),
    "a bare ampersand": ("sitemap.xml", "\n\n" + sitemap(ROOT + "?a&b"), "sitemap.xml, line 4"),
    "no addresses": ("sitemap.xml", sitemap("None", "None"), "line 2: 'None' is not a web"),
    "entities": ("sitemap.xml", f"<!DOCTYPE urlset [{LAUGHS}]>{sitemap('&a10;')}", "entities"),
    "a bomb": ("sitemap.xml.gz", gzip.compress(b" " * 2**20) * 4096, "limit of 50 MB"),
    "half a rule": ("_redirects", "# old\n/a /b\n/only\nwords here\n", "_redirects, line 3"),
    "a bad status": ("_redirects", "/a /b soon\n", "_redirects, line 1"),
    "bad JSON": ("vercel.json", '{\n"redirects": [,]}', "vercel.json, line 2"),
}


@pytest.mark.parametrize(("name", "content", "message"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_side_file_is_one_warning(run, tmp_path, name, content, message):
    result = run("audit", write_site(tmp_path, RELATIVE | {name: content}))
    assert result.stdout == "3 pages and 6 links: 0 findings\n"
    assert result.stderr.count("warning") == 1 and message in result.stderr


def test_a_mirror_of_one_host(tmp_path):
    pages = {"index.html": links("a.html", "http://acme.example/failed.html"), "a.html": links("/")}
    write_site(tmp_path / "acme.example", pages)
    assert found(tmp_path / "acme.example") == ["broken failed.html"]
    assert found(tmp_path) == ["broken acme.example/failed.html"]


def test_a_mirror_of_several_hosts(tmp_path):
    files = {
        "a.example/index.html": links("/p.html", "../b.example/", "https://c.example/"),
        "a.example/p.html": links("http://b.example/") + refresh("/"),
        "b.example/index.html": links("//a.example/p.html"),
    }
    hosts = linkgraph.load(write_site(tmp_path, files), group="host")
    assert list(hosts.edges(data="weight")) == [
        ("a.example", "b.example", 2),
        ("b.example", "a.example", 1),
    ]


@pytest.mark.parametrize(("foreign", "site_url"), [(4, "https://x.org/docs/"), (5, None)])
def test_a_sitemap_tells_the_address_if_a_third_of_it_is_here(tmp_path, foreign, site_url):
    names = ["a.html", "b.html", *(f"other{number}.html" for number in range(foreign))]
    entries = "".join(f"<url><loc>https://x.org/docs/{name}</loc></url>" for name in names)
    files = {"index.html": "", "a.html": "", "b.html": ""}
    write_site(tmp_path, files | {"sitemap.xml": f"<urlset>{entries}</urlset>"})
    assert linkgraph.load(tmp_path).graph.get("site_url") == site_url


def test_an_index_names_sitemaps_and_an_entry_its_translations(run, tmp_path):
    index = f"<sitemapindex><sitemap><loc>{ROOT}maps/a.xml</loc></sitemap></sitemapindex>"
    finnish = f'<xhtml:link rel="alternate" hreflang="fi" href="{ROOT}fi/a.html"/>'
    listed = sitemap(ROOT, ROOT + "a.html", ROOT + "gone.html").replace(
        "</url>", f"{finnish}</url>"
    )
    write_site(tmp_path, RELATIVE | {"sitemap.xml": index, "maps/a.xml": listed})
    assert found(tmp_path) == ["sitemap gone.html", "hreflang fi/a.html"]
    assert "it is the input" in run("audit", ".", "-o", "maps/a.xml", code=2).stderr


def test_httracks_index_is_no_page(tmp_path):
    files = {"index.html": links("a.example/"), "hts-log.txt": "", "b.example_81/index.html": ""}
    write_site(tmp_path, files | {"a.example/index.html": links("../b.example_81/index.html")})
    assert list(linkgraph.load(tmp_path, group="host").edges) == [("a.example", "b.example:81")]


def test_no_visit_starts_on_the_error_page(run_json, tmp_path):
    pages = {"404.html": links("a.html", "b.html"), "a.html": links("b.html"), "b.html": ""}
    assert run_json("wave", write_site(tmp_path, pages))["start"] == "a.html"


def test_a_live_site_is_refused_with_the_command_that_saves_it(run):
    message = " ".join(run("audit", "https://ida:pw@x.example/a b/", code=2).stderr.split())
    assert "wget -m -p -np 'https://x.example/a b/'" in message
