"""Two versions of a made-up site, for the tests of moves."""

import random
from pathlib import Path

from support import links, write_site


def text(seed, count=120):
    rng = random.Random(str(seed))
    return " ".join("".join(rng.choices("abcdefghijk", k=5)) for _ in range(count))


def edited(words, share=0.05):
    rng = random.Random(words)
    return " ".join("changed" if rng.random() < share else word for word in words.split())


def page(words, *hrefs, head=""):
    return f"{head}<nav>{text('menu', 200)}</nav><main><p>{words}</p>{links(*hrefs)}</main>"


def versions(moves, *, old=(), new=()):
    """Writes old/ and new/. A page that moves to None is deleted."""
    front = {"index.html": page(text("front"))}
    before = {name: page(text(name)) for name in moves}
    after = {place: page(edited(text(name))) for name, place in moves.items() if place}
    write_site(Path("old"), front | before | dict(old))
    write_site(Path("new"), front | after | dict(new))


GUIDES = {f"guides/{name}": f"learn/guides/{name}" for name in ("index.html", "a.html", "b/c.html")}
