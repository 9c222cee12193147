"""Packed folders and WARC crawls."""

import gzip
import shutil
import struct
import sys
import tarfile
import zipfile
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import GARDEN, found, links, warc_record, write_site, write_warc

import linkgraph

A, B = "http://a.example/", "http://b.example/"


@pytest.mark.parametrize("form", ["zip", "tar", "gztar", "bztar", "xztar"])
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


def edges(path, **options):
    return sorted(linkgraph.load(path, **options).edges)


@pytest.mark.parametrize(
    "head",
    [
        "HTTP/1.1 200 OK\nContent-Type: text/html\n\n",
        f"HTTP/1.1 200 OK\r\nSet-Cookie: {'x' * 100_000}\r\nContent-Type: text/html\r\n\r\n",
        "HTTP/1.1 103 Hints\r\nLink: </s>\r\n\r\nHTTP/2 200\r\ncontent-type: text/html\r\n\r\n",
    ],
    ids=["bare line feeds", "a long header", "early hints"],
)
def test_unusual_http_heads(tmp_path, head):
    records = [warc_record(A, "Text " + links("/a"), head=head), warc_record(A + "a")]
    assert edges(write_warc(tmp_path / "c.warc", records)) == [(A, A + "a")]


def test_a_later_answer_to_head_replaces_nothing(tmp_path):
    later = warc_record(A, headers={"Content-Length": 18}, date="2025-01-01")
    records = [warc_record(A, links("/a")), warc_record(A + "a"), later]
    assert edges(write_warc(tmp_path / "c.warc", records)) == [(A, A + "a")]


def test_a_revisit_of_another_url_has_its_links_from_where_it_stands(tmp_path):
    refers = {"WARC-Refers-To-Target-URI": A + "x/"}
    write_warc(tmp_path / "1.warc", [warc_record(A + "y/", kind="revisit", fields=refers)])
    pages = {A + "x/": links("a"), A + "x/a": "", A + "y/a": ""}
    write_warc(tmp_path / "2.warc", [warc_record(*page) for page in pages.items()])
    assert edges(tmp_path) == [(A + "x/", A + "x/a"), (A + "y/", A + "y/a")]


def test_escapes_that_crawlers_disagree_on(tmp_path):
    urls = [A + "p%7Cq", A + "r|s", A + "t?x=%7By%7D"]
    records = [warc_record(A, links("/p|q", "/r%7cs", "/t?x={y}")), *map(warc_record, urls)]
    assert edges(write_warc(tmp_path / "c.warc", records)) == [(A, url) for url in urls]


def test_an_audit_of_a_warc(run_json, tmp_path):
    page = links("/a#here", "/a#gone", "/busy", "http://", "/uncaptured") + "\n<img src=/i.png>"
    records = [warc_record(A, page), warc_record(A + "a", "<p id=here>" + links("/"))]
    records += [warc_record(A + "busy", status=503), warc_record(A + "i.png", status=404)]
    findings = run_json("audit", write_warc(tmp_path / "c.warc", records), "--anchors", code=1)[
        "findings"
    ]
    assert [(f["subject"], f["detail"], f["places"][0]["line"]) for f in findings] == [
        ("http://", "not a valid address", 1),
        (A + "busy", "HTTP 503", 1),
        (A + "a#gone", "no such anchor", 1),
        (A + "i.png", "HTTP 404", 2),
    ]


def test_a_redirect_to_an_error_is_placed_on_the_page_that_links_to_it(tmp_path):
    records = [warc_record(A + "page", links("/old")), warc_record(A + "new", status=404)]
    records.append(warc_record(A + "old", status=301, headers={"Location": "/new"}))
    finding = linkgraph.audit(linkgraph.load(write_warc(tmp_path / "c.warc", records)))[0]
    places = [(place["page"], place["line"], place["href"]) for place in finding.places]
    assert finding.subject == A + "new"
    assert places == [(A + "page", 1, "/old"), (A + "old", None, "/new")]


@pytest.mark.parametrize("form", ["zip", "tar", "gztar", "bztar", "xztar"])
def test_an_archive_of_warc_files(run, tmp_path, form):
    (folder := tmp_path / "crawl").mkdir()
    for n in range(20):
        name = f"{n}.warc.gz" if n % 2 else f"{n}.warc"
        write_warc(folder / name, [warc_record(f"{A}{n}", links(f"/{n + 1}"))])
    (folder / "cut.warc").write_bytes(warc_record(B, "text " * 20)[:-30])
    result = run("export", shutil.make_archive("crawl", form, folder), "--jobs", 2)
    assert result.stdout == run("export", folder).stdout and f'"{A}19"' in result.stdout
    assert result.stderr.count("truncated") == 1


def test_a_wacz_package(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.wacz", "w") as package:
        package.writestr("archive/1.warc.gz", gzip.compress(warc_record(A, links("/a"))))
        package.writestr("archive/2.warc", warc_record(A + "a"), zipfile.ZIP_DEFLATED)
        package.writestr("datapackage.json", "{}")
    assert edges(tmp_path / "c.wacz") == [(A, A + "a")]


@pytest.mark.parametrize("flags", [[], ["--site-url", A + "docs/"]])
def test_a_folder_and_its_warc_do_not_differ(run, tmp_path, flags):
    files = {"index.html": links("a", "b"), "a.html": links("./"), "b/index.html": links("../a")}
    urls = {"index.html": "", "a.html": "a", "b/index.html": "b/"}
    records = [warc_record(f"{A}docs/{urls[name]}", body) for name, body in files.items()]
    records.append(warc_record(A + "docs/b", status=301, headers={"Location": "b/"}))
    write_site(tmp_path / "site", files)
    write_warc(tmp_path / "c.warc", records)
    assert run("diff", "site", "c.warc", *flags).stdout.startswith("No difference")
    write_site(tmp_path / "site", {"a.html": links("./", "b/")})
    assert "a.html -> b/index.html" in run("diff", "c.warc", "site", *flags).stdout


def test_uncaptured_hosts_and_www(run, tmp_path):
    www = "http://www.a.example/"
    pages = {A: links(B, www), www: links(B), www + "2": links("http://c.example/"), B: links(A)}
    path = write_warc(tmp_path / "c.warc", [warc_record(*page) for page in pages.items()])
    assert "1 linked host with no captured page" in run("rank", path, "--group", "host").stderr
    hosts = linkgraph.load(path, group="host", all_hosts=True)
    assert sorted(hosts.edges(data="weight")) == [
        ("b.example", "www.a.example", 1),
        ("www.a.example", "b.example", 2),
        ("www.a.example", "c.example", 1),
    ]


def test_a_zips_unicode_path_field(tmp_path):
    member, name = zipfile.ZipInfo("___.html"), "стр.html".encode()
    member.extra = struct.pack("<HHBI", 0x7075, len(name) + 5, 1, zlib.crc32(b"___.html")) + name
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as archive:
        archive.writestr("index.html", links("стр.html"))
        archive.writestr(member, "")
    assert edges(tmp_path / "s.zip") == [("index.html", "стр.html")]


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_other_zip_methods(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "s.zip", "w", method) as archive:
        archive.writestr("a.html", "text " * 9000 + links("b.html"))
        archive.writestr("b.html", "")
    assert edges(tmp_path / "s.zip") == [("a.html", "b.html")]


def test_a_member_that_no_folder_could_hold_is_skipped(run):
    with zipfile.ZipFile("site.zip", "w") as archive:
        for depth in (0, 2000, 3000):
            archive.writestr("d/" * depth + "a.html", "")
    result = run("wave", "site.zip")
    assert "skipped 1 member with a name of over 4,096 characters" in result.stderr
    assert len(linkgraph.load("site.zip")) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such path")
def test_a_warc_file_a_thousand_folders_down(tmp_path):
    folders = [tmp_path / ("d/" * depth) for depth in range(1, 1100)]
    for folder in folders:
        folder.mkdir()
    path = write_warc(folders[-1] / "c.warc", [warc_record(A, "")])
    try:
        assert list(linkgraph.load(tmp_path, input_format="warc")) == [A]
    finally:  # pytest's own clean-up recurses.
        path.unlink()
        for folder in reversed(folders):
            folder.rmdir()


E = "http://e.test/"
WHOLE = [warc_record(E, links("/a")), warc_record(f"{E}a")]


def later(url, body="", **details):
    return warc_record(url, body, **{"date": "2024-02-01"} | details)


def ids(own, other=None):
    return {"WARC-Record-ID": f"<urn:{own}>"} | (
        {"WARC-Concurrent-To": f"<urn:{other}>"} if other else {}
    )


def post(fields):
    return later(E, "q=1", head="POST / HTTP/1.1\r\n\r\n", kind="request", fields=fields)


NO_NEWS = {
    "a truncated capture": [later(E, "<p>Wel", fields={"WARC-Truncated": "time"})],
    "a POST, asked first": [post(ids(1)), later(E, "<p>Thanks", fields=ids(2, 1))],
    "a POST, answered first": [later(E, "<p>Thanks", fields=ids(1)), post(ids(2, 1))],
    "a passing failure": [later(E, status=503), later(E, kind="revisit", date="2024-03-01")],
    "types in capitals": [
        later(E, links("/a"), headers={"Content-Type": "TEXT/HTML, text/html"}).replace(
            b"application/http", b"APPLICATION/HTTP"
        )
    ],
}


@pytest.mark.parametrize("records", NO_NEWS.values(), ids=NO_NEWS)
def test_a_later_record_that_leaves_the_page_as_it_was(tmp_path, records, monkeypatch):
    monkeypatch.setattr("linkgraph.site.sources.warc_records._SLICE_RECORDS", 1)
    graph = linkgraph.load(write_warc(tmp_path / "c.warc", WHOLE + records))
    assert list(graph.edges) == [(E, f"{E}a")] and "unreadable" not in graph.nodes[E]


def test_a_page_that_was_cut_short_keeps_its_first_links(tmp_path):
    cut = warc_record(E, links("/a"), fields={"WARC-Truncated": "length"})
    path = write_warc(tmp_path / "c.warc", [cut, warc_record(f"{E}a", links("/#end"))])
    (finding,) = linkgraph.audit(linkgraph.load(path))
    assert (finding.kind, finding.detail) == ("unreadable", "its capture was cut short (length)")


def test_a_revisit_has_a_status_of_its_own(tmp_path):
    gone = later(f"{E}a", status=404, kind="revisit", fields={"WARC-Refers-To-Target-URI": E + "x"})
    assert found(write_warc(tmp_path / "c.warc", [*WHOLE, gone]), "broken") == [f"broken {E}a"]


def test_segments_are_joined_across_files(tmp_path):
    def continuation(number, text, **more):
        fields = {"WARC-Segment-Origin-ID": "<urn:1>", "WARC-Segment-Number": number} | more
        return warc_record(E, head=text, kind="continuation", fields=fields)

    first = warc_record(E, "<a hr", fields=ids(1) | {"WARC-Segment-Number": 1})
    write_warc(tmp_path / "2.warc.gz", [WHOLE[1], first, continuation(2, "ef=/")])
    assert found(tmp_path, "unreadable") == [f"unreadable {E}"]
    write_warc(
        tmp_path / "1.warc", [continuation(3, "a>a</a>", **{"WARC-Segment-Total-Length": 9})]
    )
    assert found(tmp_path, "unreadable") == []
    assert list(linkgraph.load(tmp_path).edges) == [(E, f"{E}a")]
