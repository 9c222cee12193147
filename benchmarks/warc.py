"""Seeded synthetic crawls of 100,000 and 1,000,000 pages, in the pool and on Dask."""

import random
import zlib

from measure import LINKGRAPH, print_table, usage
from sites import DATA

LINKS = 20
PAGES_OF_A_HOST = 200
TEXT = "<p>Some words of running text, as a short page would have them between its links.</p>"


def record(page, pages, rng):
    """Three links in four stay on their host, and are relative."""
    host = page // PAGES_OF_A_HOST
    hrefs = [f"/docs/{rng.randrange(PAGES_OF_A_HOST)}.html" for _ in range(LINKS * 3 // 4)]
    hrefs += [url(rng.randrange(pages)) for _ in range(LINKS // 4)]
    body = f"<!doctype html><meta charset=utf-8><title>Page {page} of host {host}</title>"
    body += "".join(f'{TEXT}<a href="{href}">more</a>' for href in hrefs)
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n{body}"
    return (
        f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url(page)}\r\n"
        "WARC-Date: 2024-01-01T00:00:00Z\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(block)}\r\n\r\n{block}\r\n\r\n"
    ).encode()


def url(page):
    return "https://host{}.example/docs/{}.html".format(*divmod(page, PAGES_OF_A_HOST))


def crawl(pages):
    path, rng = DATA / f"synthetic-{pages}.warc.gz", random.Random(0)
    if not path.exists():
        DATA.mkdir(parents=True, exist_ok=True)
        with open(draft := path.with_suffix(".part"), "wb") as file:
            file.writelines(zlib.compress(record(n, pages, rng), 1, wbits=31) for n in range(pages))
        draft.rename(path)
    return path


def runs():
    first = None
    for pages, command in (
        (100_000, "cluster --by components"),
        (1_000_000, "cluster --by components"),
        (1_000_000, "cluster --by components --dask local"),
        (1_000_000, "cluster --by components --group host"),
        (1_000_000, "audit --fail-on none"),
    ):
        used = usage([LINKGRAPH, *command.split(), crawl(pages), "--jobs", 2])
        first = first or used
        ratio = used.seconds / first.seconds
        yield [
            f"{pages:,}",
            f"`{command}`",
            f"{used.seconds:.1f} s",
            f"{ratio:.1f}x",
            f"{used.megabytes:,.0f} MB",
        ]


if __name__ == "__main__":
    print_table(
        "WARC, two workers", ["Pages", "Command", "Time", "Against the first", "Memory"], runs()
    )
