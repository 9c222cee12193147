"""What each host answers: which file, and by which redirect rule."""

import json
import shutil

import pytest
from support import found, links, write_site

import linkgraph


def vercel(key=None, source=None, destination=None, **settings):
    rules = {key: [{"source": source, "destination": destination}]} if key else {}
    return {"vercel.json": json.dumps({"cleanUrls": True} | settings | rules, indent=1)}


def netlify(rules):
    return {"netlify.toml": "", "_redirects": rules}


def cloudflare(rules):
    return {"wrangler.toml": "", "_redirects": rules}


def apache(rules):
    return {".htaccess": rules}


TEAM, PLANS = "page plans/team.html", "page plans/index.html"
FORCED = '[[redirects]]\nfrom = "/plans/team"\nto = "/plans/"\nforce = true'


# The rules, a link, and its status and target.
RULES = [
    ({"_redirects": "\ufeff/prices\t/plans/  301 # new\r\n"}, "/prices/", "page plans/index.html"),
    ({"_redirects": "/old/* /plans/:splat"}, "old/team", "page plans/team.html"),
    ({"_redirects": "/old/* /plans/:splat"}, "old", "page plans/index.html"),
    ({"_redirects": "/old/* /plans/:splat"}, "old/none", "broken old/none"),
    ({"_redirects": "/:year/:name /plans/:name 200"}, "/2020/team", "page plans/team.html"),
    ({"_redirects": "/a /b\n/b /plans/"}, "/a", "page plans/index.html"),
    ({"_redirects": "/a /b\n/b /a"}, "/a", "broken a"),
    ({"_redirects": "/a/* /\n/a/b /plans/"}, "/a/b", "page index.html"),
    ({"_redirects": "/chat https://chat.example/"}, "/chat", "external https://chat.example/"),
    ({"_redirects": "/a /plans/ 404"}, "/a", "broken a"),
    ({"_redirects": "/plans/team /plans/ 301"}, "/plans/team", "page plans/team.html"),
    ({"_redirects": "/plans/team /plans/ 301!"}, "/plans/team", "page plans/index.html"),
    ({"_redirects": "/a /404.html 302", "404.html": ""}, "/a", "broken a"),
    ({"_redirects": "/a /.netlify/functions/a 200"}, "/a", "outside /.netlify/functions/a"),
    ({"_redirects": "/* /index.html 200"}, "/a", "broken a"),
    ({"_redirects": "/a /plans/ 302 Country=nz"}, "/a", "broken a"),
    (vercel("redirects", "/old/:path*", "/plans/:path*"), "/old/team", "page plans/team.html"),
    (vercel("redirects", "/old/(.*)", "/plans/$1"), "/old/team", "page plans/team.html"),
    (vercel("redirects", "/plans/team", "/plans"), "/plans/team", "page plans/index.html"),
    (vercel("rewrites", "/plans/:name", "/"), "/plans/team", "page plans/team.html"),
    (vercel("rewrites", "/(.*)", "/index.html"), "/a", "broken a"),
    (vercel("rewrites", "/((?!api/).*)", "/"), "/a", "broken a"),
    (vercel("redirects", "/old/:path+", "/plans/:path+"), "/old/team", TEAM),
    (vercel("redirects", "/old/:path+", "/plans/:path+"), "/old", "broken old"),
    (vercel("redirects", "/old/:path*", "/plans/"), "/old/a/", "broken old/a/"),
    (vercel("redirects", "/old", "/plans/"), "/old/", "broken old/"),
    (vercel("redirects", "/old{/}?", "/plans/"), "/old/", PLANS),
    (vercel("redirects", "/:lang?/old", "/plans/"), "/old", PLANS),
    (vercel("redirects", r"/no/:id(\d+)", "/plans/"), "/no/12", PLANS),
    (vercel("redirects", r"/no/:id(\d+)", "/plans/"), "/no/x", "broken no/x"),
    (vercel("redirects", r"/a\(1\)%20b", "/plans/"), "/a(1) b", PLANS),
    (vercel("redirects", "/old.html", "/plans/"), "/old.html", "broken old.html"),
    (vercel("redirects", "/old", "/plans/", trailingSlash=True), "/old", "broken old"),
    (vercel("redirects", "/old/", "/plans/", trailingSlash=True), "/old", PLANS),
    (vercel("redirects", "/old", "/plans/", trailingSlash=False), "/old/", PLANS),
    (netlify("/old /plans/"), "/old/", PLANS),
    (netlify("/a%3Ab%2A /plans/"), "/a:b*", PLANS),
    (netlify("/* /404.html 404\n/a /plans/"), "/a", "broken a"),
    ({"_redirects": "/* /404.html 404\n/a /plans/"}, "/a", PLANS),
    (netlify("/a /b 200\n/b /plans/ 200"), "/a", "broken a"),
    (netlify("/plans /plans/ 301"), "/plans/", PLANS),
    (netlify("/plans /plans/ 301!"), "/plans/", "broken plans/"),
    (netlify(""), "/.netlify/functions/a", "outside /.netlify/functions/a"),
    (netlify(""), "../../plans/", PLANS),
    ({"netlify.toml": FORCED}, "/plans/team", PLANS),
    (cloudflare("/plans/team /plans/"), "/plans/team", PLANS),
    (cloudflare("/old /plans/"), "/old/", "broken old/"),
    (cloudflare("/old/* /plans/:splat"), "/old", "broken old"),
    (cloudflare("/old/*.php /plans/:splat"), "/old/team.php", TEAM),
    (cloudflare("/old /plans/ 301!"), "/old", "broken old"),
    (cloudflare("/x/* /\n" + "/y /\n" * 98 + "/old /plans/"), "/old", PLANS),
    (cloudflare("/x/* /\n" + "/y /\n" * 99 + "/old /plans/"), "/old", "broken old"),
    (cloudflare(""), "/cdn-cgi/trace", "outside /cdn-cgi/trace"),
    (apache("Redirect 301 /old /plans"), "/old/team.html", TEAM),
    (apache("Redirect 301 /pla /plans/"), "/plans/team.html", TEAM),
    (apache('<IfModule x>\r\n redirectTEMP "/a b" \\\r\n /plans/\r\n</IfModule>'), "/a%20b", PLANS),
    (apache("Redirect gone /plans/team.html"), "/plans/team.html", "broken plans/team.html"),
    (apache(r"RedirectMatch permanent /(\w+)\.php$ /plans/$1.html"), "/a/team.php", TEAM),
    (apache("RedirectMatch 301 ^/x|^/old /plans/"), "/old", PLANS),
    (apache("RedirectMatch 301 (?i)^/OLD$ /plans/"), "/old", PLANS),
    ({"old/.htaccess": "Redirect /old/a /plans/"}, "/old/a", PLANS),
    ({"old/.htaccess": "Redirect /a /plans/"}, "/a", "broken a"),
    (apache("Options +MultiViews"), "/plans/team", TEAM),
    (apache("Options -MultiViews"), "/plans/team", "broken plans/team"),
    (apache("RewriteRule ^(.*)$ $1.html [L]"), "/plans/team", TEAM),
    (vercel(cleanUrls=False) | {"_next/a.js": ""}, "/plans/team", TEAM),
    (vercel(cleanUrls=False) | netlify("/a /plans/team"), "/a", TEAM),
]


@pytest.mark.parametrize(("rules", "href", "outcome"), RULES)
def test_redirect_rules(tmp_path, rules, href, outcome):
    pages = {"index.html": links(href), "plans/index.html": "", "plans/team.html": ""}
    (link,) = linkgraph.crawl(write_site(tmp_path, pages | rules)).links()
    assert f"{link.status} {link.target}" == outcome


def test_rules_that_are_not_followed_get_one_note(run, tmp_path):
    rules = {"_redirects": "/s id=:id /a 301\n/* / 200\n/* /404.html 404"}
    notes = run("audit", write_site(tmp_path, {"index.html": ""} | rules)).stderr
    assert notes.count("\n") == 1
    assert "_redirects line 1, _redirects line 2 (it takes every path)\n" in notes


@pytest.mark.parametrize(
    ("rule", "href"),
    [
        ("/old/* /a.html", "/old"),
        ("/old/* /a.html", "/old/x/y"),
        ("/old-* /a.html", "/old-x/y"),
        ("/:lang/old/:name /a.html", "/de/old/x/"),
        ("/old/:name /a.html\n/old/x /gone.html", "/old/x"),
        ("/old/x /a.html\n/old/* /gone.html", "/old/x"),
    ],
)
def test_the_first_rule_that_fits_is_found_among_many(tmp_path, rule, href):
    others = "".join(f"/old{n}/* /gone.html\n/:lang/old{n} /gone.html\n" for n in range(100))
    write_site(tmp_path, {"index.html": links(href), "a.html": "", "_redirects": others + rule})
    assert list(linkgraph.load(tmp_path).edges) == [("index.html", "a.html")]


UNFOLLOWED = [
    (apache("# old\n\nRewriteRule ^a$ /b [R]"), ".htaccess line 3"),
    (apache("<If x>\nRedirect /a /\n</If>"), ".htaccess line 2"),
    (apache("RedirectMatch ^/(a+)+$ /"), ".htaccess line 1"),
    (apache("RedirectMatch ^/(a /"), ".htaccess line 1"),
    (apache("\nRedirect /a"), ".htaccess, line 2: not a rule"),
    (cloudflare("\n/a / 404"), "_redirects line 2 (Cloudflare has no status 404)"),
    ({"netlify.toml": f"{FORCED}\n\n{FORCED}\nquery = {{a = 'b'}}"}, "netlify.toml line 7"),
    ({"netlify.toml": "\n[[redirects]\n"}, "(at line 2"),
    (vercel("redirects", "/a{b}", "/"), "vercel.json line 5"),
    ({"vercel.json": '{\n"routes": [\n{"src": "/a"}]}'}, "vercel.json line 3"),
]


@pytest.mark.parametrize(("rules", "place"), UNFOLLOWED)
def test_a_rule_that_is_not_followed_is_named_with_its_line(run, tmp_path, rules, place):
    write_site(tmp_path, {"index.html": "", "plans/index.html": ""} | rules)
    assert place in run("audit", ".").stderr


# Which of file.html, folder/index.html, both.html and both/index.html answers each of these.
PATHS = ["/file", "/file/", "/folder", "/folder.html", "/both", "/both/"]
ANSWERS = [
    (None, {}, "file - folder/index - both/index both/index"),
    ("netlify", {}, "file file folder/index - both both/index"),
    ("cloudflare", {}, "file file folder/index - both both/index"),
    ("github-pages", {}, "file - folder/index - both both/index"),
    ("apache", {}, "- - folder/index - both/index both/index"),
    ("vercel", {}, "- - folder/index - both/index both/index"),
    (None, vercel(), "file file folder/index folder/index both both/index"),
]


@pytest.mark.parametrize(("host", "settings", "answers"), ANSWERS)
def test_which_file_answers(tmp_path, host, settings, answers):
    pages = dict.fromkeys(["file.html", "folder/index.html", "both.html", "both/index.html"], "")
    write_site(tmp_path, pages | settings | {"index.html": links(*PATHS)})
    followed = linkgraph.crawl(tmp_path, host=host).links()
    names = [one.target.removesuffix(".html") if one.status == "page" else "-" for one in followed]
    assert " ".join(names) == answers


def test_a_named_host_reads_only_its_own_rules(run, tmp_path):
    write_site(tmp_path, {"index.html": links("/old"), "_redirects": "/old /"})
    run("audit", ".")
    run("audit", ".", "--host", "github-pages", code=1)


@pytest.mark.parametrize("folder", ["site", "web/site"])
def test_the_hosts_file_may_lie_above_the_site(run, tmp_path, folder):
    rule = '[[redirects]]\nfrom = "/old"\nto = "/"\n[[redirects]]\nfrom = "/a"\nto = "/b"'
    write_site(tmp_path, {"netlify.toml": rule, f"{folder}/index.html": links("/old")})
    result = run("audit", folder, code=1)
    assert "taken as hosted on netlify" in result.stderr
    assert "(1 error, " in result.stdout and '\n    netlify.toml:5: /b  "/a"' in result.stdout
    assert "(1 error, " in run("audit", shutil.make_archive("a", "zip", folder), code=1).stdout


def test_but_not_above_a_part_of_the_site(run, tmp_path):
    pages = {"site/index.html": "", "site/docs/a.html": links("../b.html"), "site/b.html": ""}
    write_site(tmp_path, pages | {"netlify.toml": ""})
    assert "netlify" not in run("audit", "site/docs").stderr


@pytest.mark.parametrize(
    ("rules", "missing"),
    [
        ({"_redirects": "/a /gone.html\n/b /docs/a\n/c https://x.org/"}, ["gone.html"]),
        ({"_redirects": "/a/* /gone/:splat\n/b/* /docs/:splat\n/c/* /:splat"}, ["gone/"]),
        ({"_redirects": "/a /b\n/b /docs/a.html\n/c /404.html 404\n/* /none 200"}, []),
        ({"_redirects": "/a /b\n/b /a"}, ["a", "b"]),
        ({"_redirects": "/a/* /b/:splat\r/b/* /docs/:splat"}, []),
        (apache("Redirect /a /docs\nRedirect /b /docs/a.html\nRedirect /c /gone"), ["gone"]),
        (vercel("rewrites", "/feed", "/api/feed"), []),
    ],
)
def test_a_rule_that_leads_nowhere(tmp_path, rules, missing):
    write_site(tmp_path, {"index.html": "", "docs/a.html": ""} | rules)
    assert found(tmp_path, "redirect-target") == [f"redirect-target {one}" for one in missing]


def test_two_builds_on_one_host(run, tmp_path):
    files = {
        "www/index.html": links("/docs/", "/docs/a.html#top"),
        "manual/index.html": links("/", "a.html", "../gone.html"),
        "manual/a.html": links("../index.html") + "<link rel=stylesheet href=a.css>",
        "manual/a.css": "a { background: url(b.png) }",
    }
    write_site(tmp_path, files)
    lines = run("audit", "www", "--mount", "/docs/=manual", code=1).stdout.splitlines()
    places = [line.split(":")[0].strip() for line in lines if line.startswith("    ")]
    assert lines[0].startswith("3 pages") and places == ["manual/index.html", "manual/a.css"]
    assert "a path and a folder" in run("audit", "www", "--mount", "manual", code=2).stderr
    message = run("export", "www", "--mount=docs=manual", "-o", "manual/a.html", code=2).stderr
    assert "it is the input" in message


@pytest.mark.parametrize("name", ["vercel.json", "wrangler.json"])
def test_no_output_replaces_a_hosts_file_beside_the_site(run, tmp_path, name):
    write_site(tmp_path, {name: "{}", "dist/index.html": ""})
    assert "a host's settings" in run("export", "dist", "-o", name, code=2).stderr
    assert (tmp_path / name).read_text() == "{}"
