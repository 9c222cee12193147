"""Packed folders and WARC crawls."""

import gzip
import shutil
import tarfile
import zipfile
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import GARDEN, links, warc_record, write_site, write_warc

import linkgraph

A, B = "http://a.example/", "http://b.example/"


@pytest.mark.parametrize("form", ["zip", "tar", "gztar"])
@pytest.mark.parametrize("with_top_folder", [False, True])
def test_an_archive_gives_its_folders_graph(run, form, with_top_folder):
    places = (GARDEN.parent, GARDEN.name) if with_top_folder else (GARDEN,)
    archive = shutil.make_archive("site", form, *places)
    assert run("export", archive, "--jobs", 2).stdout == run("export", GARDEN).stdout


def test_symlinks_in_a_tar_act_as_in_a_folder(run, tmp_path):
    files = {"p.html": links("m/q.html", "r.html"), "d/q.html": links("../p.html")}
    site = write_site(tmp_path / "site", files | {"m": Path("d"), "r.html": Path("p.html")})
    with tarfile.open("site.tar", "w") as archive:
        archive.add(site, "site")
    assert run("export", "site.tar").stdout == run("export", site).stdout


def test_a_name_that_climbs_out_is_skipped(run, tmp_path):
    with zipfile.ZipFile("site.zip", "w") as archive:
        for name in ("a.html", "b.html", "../out.html"):
            archive.writestr(name, links("b.html"))
    result = run("cluster", "site.zip")
    assert result.stdout.startswith("2 pages and 1 link") and "../out.html" in result.stderr
    assert not (tmp_path.parent / "out.html").exists()


@pytest.mark.parametrize("form", ["tar", "gztar", "zip"])
def test_a_truncated_archive_keeps_what_was_read(run, form):
    archive = Path(shutil.make_archive("site", form, GARDEN))
    archive.write_bytes(archive.read_bytes()[: archive.stat().st_size * 2 // 3])
    result = run("cluster", archive)
    assert "truncated" in result.stderr
    assert 5 < int(result.stdout.split()[0]) < 52


def test_a_truncated_zip_that_was_written_to_a_stream(run):
    parts = []
    stream = SimpleNamespace(write=lambda data: parts.append(data) or len(data), flush=list)
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(3):
            archive.writestr(f"{number}.html", links("0.html") * 50)
    data = b"".join(parts)
    Path("site.zip").write_bytes(data[: data.index(b"2.html") + 20])
    assert run("cluster", "site.zip").stdout.startswith("2 pages and 1 link")


@pytest.mark.parametrize("name", ["crawl.warc", "crawl.warc.gz"])
def test_urls_redirects_and_errors(tmp_path, name):
    records = [
        warc_record(A, links("HTTP://A.example:80/x/../%7euser#top", "/old", "/gone", "/i.png", B)),
        warc_record(A + "~user", "<title>Mine</title>"),
        warc_record(A + "old", status=301, headers={"Location": "/~user"}),
        warc_record(A + "gone", status=404),
        warc_record(A + "i.png", links("/"), headers={"Content-Type": "image/png"}),
    ]
    site = linkgraph.crawl(write_warc(tmp_path / name, records))
    assert sorted(site.graph.edges) == [(A, A + "old"), (A, A + "~user"), (A + "old", A + "~user")]
    assert (site.titles, site.broken) == ({A + "~user": "Mine"}, {A: [A + "gone"]})


def chunked(data):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (data[:9], data[9:], b""))


@pytest.mark.parametrize("parser", ["fast", "soup"])
@pytest.mark.parametrize(
    ("headers", "encode"),
    [
        ({"Content-Type": "text/html; charset=KOI8-R"}, lambda text: text.encode("koi8-r")),
        ({"Content-Encoding": "gzip"}, lambda text: gzip.compress(text.encode())),
        ({"Content-Encoding": "deflate"}, lambda text: zlib.compress(text.encode())),
        ({"Transfer-Encoding": "chunked"}, lambda text: chunked(text.encode())),
        ({"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"}, str.encode),
        (
            {"Transfer-Encoding": "chunked", "Content-Encoding": "gzip"},
            lambda text: chunked(gzip.compress(text.encode())),
        ),
    ],
)
def test_http_encodings(tmp_path, parser, headers, encode):
    page = warc_record(A, encode("<meta charset=utf-8>" + links("/я")), headers=headers)
    path = write_warc(tmp_path / "c.warc", [page, warc_record(A + "%D1%8F")])
    assert list(linkgraph.load(path, parser=parser).edges) == [(A, A + "%D1%8F")]


def test_the_latest_capture_wins_across_files(tmp_path):
    late = [warc_record(A, links("/new"), date="2024-06-01"), warc_record(A + "old")]
    early = [warc_record(A, links("/old")), warc_record(A + "new")]
    early.append(warc_record(A, kind="revisit", date="2025-01-01"))
    paths = [write_warc(tmp_path / "1.warc", late), write_warc(tmp_path / "2.warc.gz", early)]
    for source in (tmp_path, paths, paths[::-1]):
        assert list(linkgraph.load(source).edges) == [(A, A + "new")]


def test_the_host_graph_counts_links(tmp_path):
    pages = {A: links(B, B + "1", "/2"), A + "2": links(B), B: links(A), B + "1": ""}
    path = write_warc(tmp_path / "c.warc", [warc_record(*page) for page in pages.items()])
    hosts = linkgraph.load(path, group="host")
    assert list(hosts.edges(data="weight")) == [
        ("a.example", "b.example", 3),
        ("b.example", "a.example", 1),
    ]


@pytest.mark.parametrize("name", ["crawl.warc", "crawl.warc.gz"])
def test_a_truncated_warc_keeps_its_whole_records(run, tmp_path, name):
    path = write_warc(tmp_path / name, [warc_record(f"{A}{n}", links("/0") * 9) for n in range(5)])
    path.write_bytes(path.read_bytes()[:-40])
    result = run("cluster", path)
    assert result.stdout.startswith("4 pages and 3 links") and "truncated" in result.stderr


@pytest.mark.parametrize("whole", [False, True])
def test_one_large_warc_is_shared_among_workers(tmp_path, whole):
    records = [warc_record(f"{A}{n}", links(f"/{n + 1}")) for n in range(5000)]
    path = write_warc(tmp_path / "c.warc.gz", [b"".join(records)] if whole else records)
    graph = linkgraph.load(path, jobs=2)
    assert set(graph.edges) == {(f"{A}{n}", f"{A}{n + 1}") for n in range(4999)}


@pytest.mark.parametrize("name", ["x.zip", "x.tar.gz", "x.warc", "x.warc.gz"])
def test_a_file_that_is_no_archive(run, name):
    Path(name).write_text("plain words\n")
    assert name in run("cluster", name, code=2).stderr
