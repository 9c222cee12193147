"""Extreme inputs, each in a process whose memory and processor time are capped."""

import bz2
import gzip
import os
import resource
import subprocess
import tarfile
import zipfile

import pytest
from support import COMMAND, GARDEN, links, warc_record, write_site, write_warc

MEGABYTE = 1 << 20


@pytest.fixture
def capped(tmp_path):
    def run(*arguments, code=0, file_size=resource.RLIM_INFINITY, stdout=subprocess.PIPE):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (1500 * MEGABYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (180, 180))
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))

        done = subprocess.run(
            [*COMMAND, *arguments],
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=cap,
            timeout=240,
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr and "out of memory" not in done.stderr
        return done

    return run


def bomb(gigabytes):
    return gzip.compress(b" " * MEGABYTE) * 1024 * gigabytes


def test_a_page_that_unpacks_to_gigabytes(capped, tmp_path):
    write_site(tmp_path, {"a.html": links("b.html"), "b.html.gz": bomb(4)})
    done = capped("cluster", ".")
    assert done.stdout.startswith("2 pages and 1 link") and "--max-page-size" in done.stderr


def test_a_capture_that_unpacks_to_gigabytes(capped, tmp_path):
    page = warc_record("http://a.example/", bomb(4), headers={"Content-Encoding": "gzip"})
    assert "--max-page-size" in capped("cluster", write_warc(tmp_path / "c.warc", [page])).stderr


def test_a_member_that_unpacks_to_gigabytes(capped, tmp_path):
    with zipfile.ZipFile(tmp_path / "s.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.html", links("b.html"))
        with archive.open("b.html", "w", force_zip64=True) as member:
            for _ in range(2048):
                member.write(bytes(MEGABYTE))
    done = capped("cluster", "s.zip")
    assert done.stdout.startswith("2 pages and 1 link") and "--max-page-size" in done.stderr


def test_a_tars_long_name_of_gigabytes(capped, tmp_path):
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 2048 * MEGABYTE
    (tmp_path / "s.tar.gz").write_bytes(gzip.compress(header.tobuf(tarfile.GNU_FORMAT)) + bomb(2))
    assert "limit of 1 MB" in capped("cluster", "s.tar.gz", code=2).stderr


def test_a_bzip2_member_that_unpacks_to_gigabytes(capped, tmp_path):
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as archive:
        archive.writestr("a.html", links("b"))
        archive.writestr("disk.img", bz2.compress(bytes(16 * MEGABYTE)) * 256)
        archive.getinfo("disk.img").compress_type = zipfile.ZIP_BZIP2
    assert capped("cluster", "s.zip").stdout.startswith("1 page")


def test_a_long_base_and_a_long_path(capped, tmp_path):
    base = f'<base href="/{"a" * 100_000}/">' + links(*range(50_000))
    write_site(tmp_path, {"a.html": base, "b.html": links("a/" * 10**6), "c": tmp_path.parent})
    assert "a.html: its <base> is longer" in capped("audit", ".", code=1).stderr


def test_a_matrix_that_unpacks_to_gigabytes(capped, tmp_path):
    (tmp_path / "m.csv.gz").write_bytes(bomb(4))
    assert "1 GB" in capped("info", "m.csv.gz", code=2).stderr


@pytest.mark.parametrize("tag", ["div", "b", "table><td"])
def test_deeply_nested_tags(capped, tmp_path, tag):
    write_site(tmp_path, {"a.html": f"<{tag}>" * 100_000 + links("b.html"), "b.html": ""})
    assert capped("cluster", ".").stdout.startswith("2 pages and 1 link")


def test_a_page_with_a_million_links(capped, tmp_path):
    page = links(*(f"{n}.html" for n in range(100_000))) * 10
    write_site(tmp_path, {"index.html": page, "7.html": ""})
    assert capped("cluster", ".").stdout.startswith("2 pages and 1 link")


def test_deep_folders(capped, tmp_path):
    folder = tmp_path
    for _ in range(600):
        (folder := folder / "d").mkdir()
    (folder / "a.html").write_text(links("../" * 600 + "index.html"))
    (tmp_path / "index.html").touch()
    assert capped("cluster", ".").stdout.startswith("2 pages and 1 link")


def test_a_named_pipe_and_a_name_that_is_not_utf8(capped, tmp_path):
    write_site(
        tmp_path, {"a.html": links("x.html", "caf%E9.html"), os.fsdecode(b"caf\xe9.html"): ""}
    )
    os.mkfifo(tmp_path / "x.html")
    done = capped("cluster", ".", "-o", "map.svg")
    assert done.stdout.startswith("3 pages and 2 links") and "caf\\xe9.html" in done.stdout
    assert "x.html: not a regular file" in done.stderr


def test_a_full_disk_leaves_the_old_file_whole(capped, tmp_path):
    (tmp_path / "site.json").write_text("old")
    assert (
        "cannot write" in capped("export", GARDEN, "-o", "site.json", code=2, file_size=999).stderr
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    with open("/dev/full", "w") as full:
        assert "No space" in capped("export", GARDEN, code=2, stdout=full).stderr


@pytest.mark.parametrize(
    "header",
    [
        "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 0\n",
        "*Vertices 1000000000\n*Arcs\n",
        "p edge 1000000000 0\n",
        "NAME : x\nTYPE : HCP\nDIMENSION : 1000000000\nEDGE_DATA_SECTION\n-1\n",
    ],
)
def test_a_header_that_declares_a_billion_nodes(capped, tmp_path, header):
    (tmp_path / "graph").write_text(header)
    assert "--max-nodes" in capped("info", "graph", code=2).stderr


def test_a_sparse_million_is_never_made_dense(capped, tmp_path):
    header = "%%MatrixMarket matrix coordinate pattern general\n1000000 1000000 2\n"
    (tmp_path / "m.mtx").write_text(header + "1 2\n999999 1000000\n")
    assert "999,998" in capped("info", "m.mtx").stdout
    assert "999,998 components" in capped("cluster", "m.mtx").stdout
    assert "--max-cells" in capped("matrix", "m.mtx", "--distances", code=2).stderr
    capped("matrix", "m.mtx", "-o", "heat.svg")
    assert (tmp_path / "heat.svg").stat().st_size < 100_000


def test_a_workbook_that_cannot_be_written(capped, tmp_path):
    (tmp_path / "m.csv").write_text("0,1\n1,0\n")
    done = capped("nodes", "m.csv", "-o", "m.xlsx", code=2, file_size=1024)
    assert "cannot write m.xlsx" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["m.csv"]
