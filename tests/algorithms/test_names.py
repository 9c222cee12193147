"""The names of clusters."""

import networkx as nx
import pytest
from support import links, refresh, write_site

import linkgraph

TOPICS = ["apply", "count", "drop", "fill", "merge", "sort"]


def names(source, by="components", **options):
    graph = source if isinstance(source, nx.Graph) else linkgraph.load(source)
    return sorted(cluster.name for cluster in linkgraph.clusters(graph, by, **options))


def rings(*sections):
    """A component for each section, which gives its pages' titles by their names."""
    graph = nx.DiGraph(kind="site")
    for titles in sections:
        graph.add_nodes_from((name, {"title": title}) for name, title in titles.items())
        nx.add_cycle(graph, titles)
    return graph


def test_what_the_titles_share_and_not_one_pages_title():
    sections = [
        {f"{kind[0]}{n}.html": f"lib.{kind}.{one} — lib docs" for n, one in enumerate(TOPICS)}
        for kind in ("Frame", "Series")
    ]
    assert names(rings(*sections)) == ["lib.Frame", "lib.Series"]


def test_an_index_page_stands_for_its_folder():
    sections = [
        {f"{folder}/{one}.html": f"{one} {folder[0]}" for one in TOPICS}
        | {f"{folder}/index.html": title}
        for folder, title in [("ht", "How-to guides"), ("rf", "Reference")]
    ]
    assert names(rings(*sections)) == ["How-to guides", "Reference"]


def test_a_folders_own_pages_beside_its_old_editions():
    def edition(folder, title, pages):
        return {f"{folder}/{n}.html": f"Word{title[0]}{n}" for n in range(pages)} | {
            f"{folder}/index.html": title
        }

    sections = [edition("book", "The Book", 6), edition("book/old", "First edition", 40)]
    assert names(rings(*sections, edition("api", "API", 6))) == ["API", "First edition", "The Book"]


def test_a_cluster_of_two_things_names_both():
    def section(*folders):
        return {f"{folder}/{one}.html": "" for folder in folders for one in TOPICS}

    both, other = names(rings(section("forms", "models"), section("views")))
    assert (sorted(both.split(", ")), other) == (["forms", "models"], "views")


@pytest.mark.parametrize("title", ["", "My site"])
def test_without_titles_of_their_own_the_paths_tell(title):
    sections = [{f"{kind}-{one}.html": title for one in TOPICS} for kind in ("recipes", "travel")]
    assert names(rings(*sections)) == ["recipes", "travel"]


@pytest.mark.parametrize("head", ["", "<title>My site</title>"])
def test_without_titles_or_telling_paths_the_link_texts_tell(run_json, tmp_path, head):
    files = {}
    for first, kind in [(10, "Recipe"), (20, "Journey")]:
        for n, one in enumerate(TOPICS):
            following = first + (n + 1) % len(TOPICS)
            files[f"{first + n}.html"] = f'{head}<a href="{following}.html">{kind}: {one}</a>'
    site = write_site(tmp_path / "site", files)
    assert [one["name"] for one in run_json("cluster", site)["clusters"]] == ["Recipe", "Journey"]
    linkgraph.save(linkgraph.load(site), tmp_path / "saved.json")
    assert names(tmp_path / "saved.json") == names(site) == ["Journey", "Recipe"]


def test_text_without_spaces():
    verbs = ["新建", "删除", "复制", "合并", "移动", "锁定"]
    sections = [
        {f"{first + n}.html": verb + noun for n, verb in enumerate(verbs)}
        for first, noun in [(10, "图层"), (20, "通道")]
    ]
    assert names(rings(*sections)) == ["图层", "通道"]


def test_where_no_phrase_fits_the_best_connected_page_comes_first():
    graph = nx.DiGraph(kind="site")
    graph.add_node("index.html", title="The book")
    for number, chapter in enumerate(["Planting out", "Harvest time", "Winter work"]):
        sections = [f"{number}{n}.html" for n in range(8)]
        graph.add_node(f"{number}.html", title=chapter)
        graph.add_nodes_from((name, {"title": f"Word{name[:2]}"}) for name in sections)
        nx.add_star(graph, [f"{number}.html", "index.html", *sections])
        nx.add_path(graph, sections)
    graph.add_edges_from([(b, a) for a, b in graph.edges])
    leaders = [name.partition(", ")[0] for name in names(graph, "communities")]
    assert leaders == ["Harvest time", "Planting out", "Winter work"]


def test_stubs_have_no_say(tmp_path):
    files = {}
    for folder in ("recipes", "travel"):
        for n, one in enumerate(TOPICS):
            files[f"{folder}/{one}.html"] = links(f"{TOPICS[n - 1]}.html")
    files |= {f"old/{n}.html": refresh("../travel/sort.html") for n in range(20)}
    assert names(write_site(tmp_path, files)) == ["recipes", "travel"]


def test_twins_get_distinct_names():
    sections = [{f"{first + n}.html": "Same" for n in range(4)} for first in (10, 20, 30)]
    assert len(set(names(rings(*sections)))) == 3


def test_a_graph_is_named_by_an_attribute_that_fits_or_by_its_leaders():
    graph = nx.relabel_nodes(nx.barbell_graph(5, 0), dict(enumerate("abcdefghij")))
    nx.set_node_attributes(graph, dict(zip(graph, ["Early", "Late"] * 5, strict=True)), "shift")
    assert names(graph, "communities") == ["a, b", "f, g"]
    nx.set_node_attributes(graph, {one: "Sales" if one < "f" else "Legal" for one in graph}, "team")
    assert names(graph, "communities") == ["Legal", "Sales"]


def test_redirect_stubs_change_no_name(tmp_path):
    """Pictures and the report fold them first, and must agree with `cluster`."""
    files = {"index.html": links("a0.html", "b0.html")}
    for letter, count in (("a", 7), ("b", 6)):
        pages = [f"{letter}{number}.html" for number in range(count)]
        files |= {page: links(*pages) for page in pages}
        files[pages[0]] += "<title>Guide</title>"
    stubs = {f"old{number}.html": refresh("b0.html") for number in range(9)}

    def by_page(folder, files):
        graph = linkgraph.load(write_site(tmp_path / folder, files))
        return {
            row["id"]: row["community_name"] for row in linkgraph.nodes(graph, "community_name")
        }

    assert by_page("plain", files).items() <= by_page("moved", files | stubs).items()
