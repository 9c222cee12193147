"""Sections are read from breadcrumbs and menus, whatever their markup."""

import random
import shutil

import networkx as nx
import pytest
from menus import THEMES, THEMES_WITH_HEADS, TREE, Page, headless, site_files, topics, truth
from support import AWKWARD_TEXTS, GARDEN, ROOT, links, refresh, write_site

import linkgraph

EVERY_THEME = THEMES | THEMES_WITH_HEADS


def sections(source, **options):
    """Of all but the home page."""
    records = linkgraph.nodes(linkgraph.load(source, **options), "section")
    return {one["id"]: one["section"] for one in records if one["id"] != "index.html"}


def outline(clusters):
    return [(one.name, outline(one.parts)) if one.parts else one.name for one in clusters]


@pytest.mark.parametrize("theme", EVERY_THEME)
def test_each_page_has_its_path(tmp_path, theme):
    site = write_site(tmp_path, site_files(EVERY_THEME[theme]))
    assert sections(site) == truth(TREE)
    assert sections(site, parser="soup") == truth(TREE)


@pytest.mark.parametrize("theme", EVERY_THEME)
def test_the_sample_of_a_large_folder_misses_none(tmp_path, monkeypatch, theme):
    monkeypatch.setattr("linkgraph.site.crawl._LARGE_SITE", 0)
    assert sections(write_site(tmp_path, site_files(EVERY_THEME[theme]))) == truth(TREE)


@pytest.mark.parametrize("theme", THEMES)
def test_a_section_needs_no_page_of_its_own(tmp_path, theme):
    tree = headless(TREE)
    assert sections(write_site(tmp_path, site_files(THEMES[theme], tree))) == truth(tree)


@pytest.mark.parametrize("theme", ["lists", "closed", "breadcrumb", "top bar", "up"])
def test_they_are_nested_and_in_the_sites_order(tmp_path, theme):
    graph = linkgraph.load(write_site(tmp_path, site_files(EVERY_THEME[theme])))
    found = linkgraph.clusters(graph, "sections")
    assert outline(found)[:3] == [("Walks", ["Hills"]), "Birds", "Maps"]
    assert found[0].parts[0].members == ["h.html", "h1.html", "h2.html"]
    assert found[0].key_nodes[0] == "w.html"


def test_a_breadcrumb_wins_over_a_menu_and_a_pages_own_menu_over_others(tmp_path):
    files = site_files(THEMES["lists"])
    files["b1.html"] += f"<p>{links('index.html')} &gt; <a href=m.html>Maps</a> &gt; One</p>"
    moved = [TREE[0], ("Birds", "b.html", ["b1.html"]), ("Maps", "m.html", ["m1.html", "b2.html"])]
    files["b2.html"] = site_files(THEMES["lists"], moved)["b2.html"]
    assert sections(write_site(tmp_path, files)) == truth(TREE) | dict.fromkeys(
        ["b1.html", "b2.html"], "Maps"
    )


@pytest.mark.parametrize("theme", ["lists", "closed", "unmarked"])
def test_a_menu_may_leave_its_own_page_unlinked(tmp_path, theme):
    files = site_files(THEMES[theme], headless(TREE))
    files = {name: text.replace(f'<a href="{name}">', "<a>", 1) for name, text in files.items()}
    assert sections(write_site(tmp_path, files)) == truth(headless(TREE))


def test_a_menu_may_be_in_a_frame(tmp_path):
    files = site_files(lambda _: '<nav><noscript><iframe src="toc.html"></iframe></noscript></nav>')
    files["toc.html"] = f"<ol>{Page('toc.html', TREE).nested(TREE)}</ol>"
    assert sections(write_site(tmp_path, files)).items() >= truth(TREE).items()


def test_a_page_below_the_menus_depth_goes_under_its_current_entry(tmp_path):
    files = site_files(THEMES["lists"])
    files["deep.html"] = files["h1.html"].replace(
        '<a href="h.html"', "<a class=current href=h.html"
    )
    assert sections(write_site(tmp_path, files))["deep.html"] == "Walks > Hills"


def test_pages_that_are_only_named_like_listings_have_their_sections(tmp_path):
    names = ["page{}.html", "errors/200{}.html", "codes/200{}/index.html"]
    tree = [(f"Part {n}", None, list(map(name.format, range(6)))) for n, name in enumerate(names)]
    site = write_site(
        tmp_path, site_files(THEMES["lists"], tree, {p: t[2] for t in tree for p in t[2]})
    )
    assert sections(site) == truth(tree)
    found = linkgraph.clusters(linkgraph.load(site), "communities")
    assert sorted(one.name for one in found[:3]) == ["Part 0", "Part 1", "Part 2"]


def test_a_label_beside_a_pages_own_entry_is_no_section(tmp_path):
    files = site_files(THEMES["lists"])
    own = '<li><a href="{0}">{0}</a>'
    with_contents = '<li><label>{0}</label><a href="{0}">{0}</a><nav><a href="#top">Top</a></nav>'
    for name, text in files.items():
        files[name] = text.replace(own.format(name), with_contents.format(name))
    assert sections(write_site(tmp_path, files)) == truth(TREE)


def test_a_chapter_called_search_has_its_section_and_its_community(tmp_path):
    tree, content = topics()
    files = site_files(THEMES["lists"], tree, content)
    files = {n.replace("A-3", "search"): t.replace("A-3", "search") for n, t in files.items()}
    graph = linkgraph.load(write_site(tmp_path, files))
    for by in ("sections", "communities"):
        assert "search.html" in {one.name: one for one in linkgraph.clusters(graph, by)}["Topic A"]


def test_a_folder_places_what_no_menu_holds_and_the_rest_come_last(run, run_json, tmp_path):
    tree = [(name, None, [f"{name}/{n}.html" for n in range(3)]) for name in ("oak", "elm")]
    files = site_files(THEMES["lists"], tree, {"oak/0.html": ["oak/draft.html", "stray.html"]})
    files |= {"oak/draft.html": "", "stray.html": "", "old.html": refresh("elm/1.html")}
    site = write_site(tmp_path / "site", files)
    oak, elm, _, last = run_json("cluster", site, "--by", "sections")["clusters"]
    assert "oak/draft.html" in oak["members"] and "old.html" in elm["members"]
    assert (last["name"], last["members"]) == ("(no section)", ["stray.html"])
    lines = run("cluster", site).stdout.splitlines()
    assert "In no menu: stray.html" in lines
    assert "In no menu, but placed by their folder: oak/draft.html" in lines


def test_each_folder_with_a_menu_of_its_own_is_a_section(tmp_path):
    files = {"index.html": links("v1/index.html", "v2/index.html")}
    for version in ("v1", "v2"):
        files |= {f"{version}/{name}": text for name, text in site_files(THEMES["lists"]).items()}
        files[f"{version}/index.html"] = f"<title>Edition {version}</title>"
    found = sections(write_site(tmp_path, files))
    assert (found["v1/h1.html"], found["v2/b.html"]) == (
        "Edition v1 > Walks > Hills",
        "Edition v2 > Birds",
    )


def test_a_footer_and_a_box_of_prose_are_no_menus(tmp_path):
    footer = f"<footer><h3>Popular</h3><ul>{'<li>%s</li>' * 20}</ul></footer>" % (
        (links("b1.html", "m1.html"),) * 20
    )
    box = f"<aside><h3>Note</h3>{'Many words. ' * 30}{links('w1.html', 'b2.html') * 9}</aside>"
    files = {name: text + footer + box for name, text in site_files(THEMES["lists"]).items()}
    assert sections(write_site(tmp_path, files)) == truth(TREE)


@pytest.mark.parametrize("menu", ["", "<nav>{}</nav>"])
def test_a_site_that_states_none_says_so_and_gets_communities(run, run_json, tmp_path, menu):
    tree, content = topics()
    content["A-0.html"] += ["B-0.html", "C-0.html"]
    files = site_files(lambda _: menu.format(links("index.html", "A-1.html")), tree, content)
    site = write_site(tmp_path / "site", files)
    for flags in ([], ["--by", "sections"]):
        result = run("cluster", site, *flags)
        assert "states no sections" in result.stderr and "3 communities" in result.stdout
    assert run_json("cluster", site, "--by", "sections")["by"] == "communities"
    assert set(sections(site).values()) == {None}


def test_a_page_that_is_listed_twice_stays_in_its_first_place(tmp_path):
    tree = [*TREE, ("Also", None, ["b1.html", "x1.html", "x2.html"])]
    assert sections(write_site(tmp_path, site_files(THEMES["lists"], tree)))["b1.html"] == "Birds"


@pytest.mark.parametrize("seed", range(8))
def test_menus_that_disagree_or_run_in_circles_give_one_tree(tmp_path, seed):
    rng = random.Random(seed)
    pages = [f"{n}.html" for n in range(120)]

    def tree():
        a, b, c, *others = rng.sample(pages[:12], 9)
        return [("A", a, [("B", b, [*others[:3], a])]), ("C", c, others[3:])]

    files = {
        page: f'<link rel="up" href="{rng.choice(pages[:12])}">' * (rng.random() < 0.8)
        + THEMES["lists"](Page(page, tree()))
        for page in pages
    }
    site = write_site(tmp_path / "site", files)
    found = sections(site, jobs=1)
    assert found == sections(site, jobs=2) == sections(shutil.make_archive(site, "zip", site))
    clusters = linkgraph.clusters(linkgraph.load(site), "sections")
    assert sorted(page for one in clusters for page in one) == sorted(pages)


def test_a_long_chain_and_deep_markup_are_cut_short(tmp_path):
    files = site_files(THEMES["lists"])
    files |= {f"c{n}.html": f'<link rel="up" href="c{n - 1}.html">' for n in range(1, 1500)}
    files["c0.html"] = "<nav>" + f"<ul><li>{links('b.html', 'c0.html')}" * 400
    found = sections(write_site(tmp_path, files))
    assert found["h1.html"] == "Walks > Hills"
    assert 5 < found["c1499.html"].count(" > ") < 12


@pytest.mark.parametrize(
    "data",
    [
        *("{", "[]", "[" * 9999),
        '{"itemListElement": 3',
        '{"itemListElement": [{"name": "\\ud800", "item": "http://[\\u0000"}]',
        '{"itemListElement": [{"name": 1}, 2]',
        '{"itemListElement": [{"position": 1e999}]',
    ],
    ids=lambda data: data[:40],
)
def test_a_broken_breadcrumb_list_is_passed_over(tmp_path, data):
    script = f'<script type="application/ld+json">{data}, "@type": "BreadcrumbList"}}</script>'
    files = {name: text + script for name, text in site_files(THEMES["lists"]).items()}
    assert sections(write_site(tmp_path, files)) == truth(TREE)


def test_names_stay_text(run, run_json, tmp_path):
    names = [*AWKWARD_TEXTS, "a > b", "red\x1b[31m"]
    tree = [(name, None, [f"{n}a.html", f"{n}b.html"]) for n, name in enumerate(names)]
    site = write_site(tmp_path / "site", site_files(THEMES["lists"], tree))
    run("export", site, "-o", "site.json")
    found = run_json("cluster", "site.json", "--by", "sections")["clusters"]
    assert [(one["name"], one["parts"]) for one in found[:-1]] == [
        (name.replace("\x1b", "\ufffd"), []) for name in names
    ]
    assert "\x1b" not in run("cluster", site).stdout
    assert "'=1+1" in run("nodes", site, "--columns", "section", "--format", "csv").stdout
    for output in ("map.svg", "report.html"):
        run("report" if "html" in output else "draw", site, "-o", output)
        assert "<script>alert" not in (tmp_path / output).read_text()


@pytest.mark.parametrize("flags", [[], ["--by", "sections"], ["--by", "communities"]])
def test_a_saved_crawl_gives_the_same(run, run_json, tmp_path, flags):
    site = write_site(tmp_path / "site", site_files(THEMES["closed"], *topics()))
    run("export", site, "-o", "site.json")
    assert run_json("cluster", "site.json", *flags) == run_json("cluster", site, *flags)
    assert run("cluster", "site.json", *flags).stdout == run("cluster", site, *flags).stdout


def test_the_stored_crawls_open(run):
    stored = ROOT / "tests/stored"
    assert sections(stored / "crawl-1-with-sections.json") == truth(TREE)
    result = run("cluster", stored / "crawl-1-with-places.json", "--by", "sections")
    assert "no record of sections" in result.stderr


def test_they_survive_new_names_for_the_nodes_and_a_users_column_wins():
    graph = nx.relabel_nodes(linkgraph.load(GARDEN), lambda name: name.upper())
    assert linkgraph.clusters(graph, "sections")[0].name == "Vegetables"
    nx.set_node_attributes(graph, 7, "section")
    record = linkgraph.nodes(graph, "section,computed:section")[-1]
    assert (record["section"], record["computed:section"]) == (7, "Vegetables")


def test_only_a_site_has_sections(run):
    result = run("cluster", ROOT / "examples/trade.csv", "--by", "sections", code=2)
    assert "only a site has sections" in result.stderr


def test_an_export_for_a_viewer_has_them(run):
    run("export", GARDEN, "-o", "garden.graphml")
    assert nx.read_graphml("garden.graphml").nodes["soil/clay.html"]["section"] == "Soil"


def test_compare_takes_them(run_json):
    comparison = run_json("cluster", GARDEN, "--by", "folder", "--compare", "section")["comparison"]
    assert {"Fruit": 10} in comparison["table"]
