"""What the plain command says, and where the links agree with the menu or do not."""

from itertools import pairwise

import networkx as nx
import pytest
from menus import THEMES, site_files, topics
from support import GARDEN, links, refresh, write_site

import linkgraph


def topical_site(folder, changes=None, theme=THEMES["lists"], **options):
    tree, content = topics(**options)
    return write_site(folder / "site", site_files(theme, tree, content | (changes or {})))


def test_the_plain_command_goes_on_from_one_component(run_json):
    plain, components = (run_json("cluster", GARDEN, *by) for by in ([], ["--by", "components"]))
    assert [one | {"parts": []} for one in plain["clusters"]] == components["clusters"]
    large, island = plain["clusters"]
    assert (plain["by"], plain["parts_by"], island["parts"]) == ("components", "sections", [])
    assert [one["name"] for one in large["parts"][:2]] == ["Vegetables", "Fruit"]
    assert sorted(page for one in large["parts"] for page in one["members"]) == large["members"]


def test_a_matrix_goes_on_to_its_communities_if_they_are_real(run, run_json):
    linkgraph.save(nx.ring_of_cliques(4, 6), "cliques.csv")
    (whole,) = run_json("cluster", "cliques.csv")["clusters"]
    assert [one["size"] for one in whole["parts"]] == [6] * 4
    assert run("cluster", "cliques.csv").stdout.count(f"{15 / 17:.0%}") == 4

    linkgraph.save(nx.complete_graph(24), "full.csv")
    assert run_json("cluster", "full.csv")["clusters"][0]["parts"] == []
    assert "no clear communities" in run("cluster", "full.csv").stderr


def test_it_fits_one_screen(run, tmp_path):
    long = "a rather long name, as some have"
    tree = [
        (f"{long} {t}" * 3, None, [f"{long * 3}{t}-{n}.html" for n in range(4)]) for t in range(40)
    ]
    content = {pages[0]: tree[t - 1][2] for t, (_, _, pages) in enumerate(tree)}
    content |= {page: pages for _, _, pages in tree for page in pages[1:]}
    files = site_files(THEMES["breadcrumb"], tree, content) | {f"s{n}.html": "" for n in range(9)}
    lines = run("cluster", write_site(tmp_path / "site", files)).stdout.splitlines()
    assert len(lines) <= 44 and max(map(len, lines)) <= 100


def test_columns_of_wide_characters_line_up(run, tmp_path):
    tree = [
        (name, None, [f"{n}a.html", f"{n}b.html"]) for n, name in enumerate(["はじめに", "Intro"])
    ]
    lines = run("cluster", write_site(tmp_path / "site", site_files(THEMES["lists"], tree))).stdout
    assert "1.  はじめに      2" in lines and "2.  Intro         2" in lines


def test_the_share_inside_is_of_the_content_links(run, tmp_path):
    site = topical_site(tmp_path, {"A-0.html": ["B-1.html", "B-2.html", "C-1.html", "A-1.html"]})
    found = [one for one in linkgraph.crawl(site).links() if one.region == "content"]
    ends = [one.target[0] for one in found if one.source[0] == "A" and one.source != one.target]
    row = next(line for line in run("cluster", site).stdout.splitlines() if line.startswith("1."))
    assert row.split()[-4:] == [f"{ends.count('A') / len(ends):.0%}", "2.", "Topic", "B"]


def test_a_page_whose_links_belong_elsewhere_is_misplaced(run, run_json, tmp_path):
    tree, content = topics()
    tree[1][2].append(tree[0][2].pop(3))
    site = write_site(tmp_path / "site", site_files(THEMES["lists"], tree, content))
    expected = [{"page": "A-3.html", "section": "Topic B", "better": "Topic A", "share": 1}]
    assert run_json("cluster", site, "--by", "sections")["misplaced"] == expected
    assert run_json("cluster", site)["misplaced"] == expected
    assert linkgraph.clusters(linkgraph.load(site), "sections").misplaced == expected
    assert "A-3.html  in Topic B  100%  with Topic A" in run("cluster", site).stdout
    run("report", site, "-o", "report.html")
    assert "is in Topic B, but 100%" in (tmp_path / "report.html").read_text()


def test_a_page_that_links_as_the_others_of_its_section_do_is_not(run_json, tmp_path):
    _, content = topics()
    guide = {f"A-{n}.html": content[f"B-{n}.html"] for n in range(10)}
    assert run_json("cluster", topical_site(tmp_path, guide))["misplaced"] == []


def communities(site):
    found = linkgraph.clusters(linkgraph.load(site), "communities")
    return {one.name: one.members for one in found if len(one) > 2}


def test_a_community_takes_the_name_of_its_section_or_says_that_it_is_a_mixture(tmp_path):
    tree, content = topics(count=4)
    (_, _, a), (_, _, b), (_, _, c), (_, _, d) = tree
    menu = [("Walks", None, a[:6] + b[:5]), ("Birds", None, a[6:] + b[5:]), ("Maps", None, c)]
    site = write_site(tmp_path, site_files(THEMES["lists"], [*menu, ("Huts", None, d)], content))
    assert communities(site) == {
        "Mixed: Walks 60%, Birds 40%": a,
        "Mixed: Birds 50%, Walks 50%": b,
        "Maps": c,
        "Huts": d,
    }


def test_listings_neither_form_nor_lead_communities(run, tmp_path):
    tree, content = topics()
    posts = [page for group in zip(*(one[2] for one in tree), strict=True) for page in group]
    listings = {f"page/{n + 2}/index.html": posts[5 * n : 5 * n + 5] for n in range(6)}
    listings |= {f"tags/t{n}/index.html": posts[n::7] for n in range(7)}
    listings |= {"archives/2020/index.html": posts[:9], "genindex.html": posts, "all.html": posts}
    files = site_files(lambda _: "", tree, content) | {
        "tags/t0/page/1/index.html": refresh("../..")
    }
    for name, listed in listings.items():
        files[name] = links(*(f"/{page}" for page in [*listed, "page/2/"]))
        for post in listed:
            files[post] += links(name) if "tags" in name else ""
    for earlier, later in pairwise(posts):
        files[earlier] += f"<p><a href={later}>Next</a></p>"
        files[later] += f"<p><a href={earlier}>Previous</a></p>"
    site = write_site(tmp_path / "site", files)
    assert sorted(communities(site).values()) == [pages for _, _, pages in tree]
    assert (
        "in 3 communities and 17 single pages" in run("cluster", site, "--by", "communities").stdout
    )


def test_a_chapter_on_tags_is_no_listing(tmp_path):
    tree = [(name, None, [f"{name}/{n}.html" for n in range(8)]) for name in ("tags", "filters")]
    content = {page: pages for _, _, pages in tree for page in pages}
    site = write_site(tmp_path, site_files(THEMES["lists"], tree, content))
    assert set(communities(site)) == {"tags", "filters"}


@pytest.mark.parametrize("view", ["map", "overview"])
def test_pictures_show_sections_and_can_switch(view):
    graph = linkgraph.load(GARDEN)
    assert "5 sections and 8 other pages" in repr(linkgraph.draw(graph, view=view))
    assert "7 communities" in repr(linkgraph.draw(graph, view=view, by="communities"))


def test_under_a_whole_sidebar_the_content_sizes_the_dots(tmp_path):
    graph = linkgraph.load(topical_site(tmp_path))
    content = nx.DiGraph([edge[:2] for edge in graph.edges(data="region") if edge[2] is None])
    scores = nx.pagerank(content)
    picture = linkgraph.draw(graph, view="map")
    radii = {one["id"]: one["radius"] for one in picture.positions["nodes"]}
    assert max(radii, key=radii.get) == max(scores, key=scores.get)
    assert "PageRank by content links" in picture.svg
