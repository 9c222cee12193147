"""Real sites: the HTML manuals in Debian's packages, fetched once into benchmarks/data/."""

import os
import subprocess
import tempfile
from pathlib import Path

DATA = Path(os.environ.get("LINKGRAPH_BENCHMARK_DATA", Path(__file__).parent / "data"))
PACKAGES = {
    "Python": ("python3.11-doc", "doc/python3.11/html"),
    "Django": ("python-django-doc", "doc/python-django-doc/html"),
    "PostgreSQL": ("postgresql-doc-15", "doc/postgresql-doc-15/html"),
    "Apache": ("apache2-doc", "doc/apache2-doc/manual"),
    "cppreference": ("cppreference-doc-en-html", "cppreference/doc/html/en"),
    "JDK": ("openjdk-17-doc", "doc/openjdk-17-jre-headless/api"),
    "Rust": ("rust-doc", "doc/rust-doc/html"),
    "pandas": ("python-pandas-doc", "doc/python-pandas-doc/html"),
    "SQLite": ("sqlite3-doc", "doc/sqlite3"),
    "Qt": ("qtbase5-doc-html", "qt5/doc"),
    "Octave": ("octave-doc", "doc/octave/octave.html"),
    "Eigen": ("libeigen3-doc", "doc/libeigen3-dev/html"),
    "GIMP (Chinese)": ("gimp-help-zh-cn", "gimp/2.0/help/zh_CN"),
    "GHC": ("ghc-doc", "doc/ghc-doc/html"),
    "Debian Handbook (Japanese)": ("debian-handbook", "doc/debian-handbook/html/ja-JP"),
    "LilyPond (Spanish)": ("lilypond-doc-html-es", "doc/lilypond/html/Documentation"),
    "LilyPond (German)": ("lilypond-doc-html-de", "doc/lilypond/html/Documentation"),
    "Racket": ("racket-doc", "doc/racket"),
    "LLVM 13": ("llvm-13-doc", "doc/llvm-13-doc/html"),
    "LLVM 22": ("llvm-22-doc", "doc/llvm-22-doc/html"),
    "GLib": ("libglib2.0-doc", "gtk-doc/html"),
}
USUAL = ["Python", "Django", "PostgreSQL", "Apache", "cppreference", "JDK", "Rust"]
UNSEEN = ["GHC", "Debian Handbook (Japanese)", "LilyPond (Spanish)"]
"""No setting was chosen on these."""


def site(name):
    package, path = PACKAGES[name]
    root = DATA / package  # Two translations of a manual have the same paths.
    folder = root / "usr/share" / path
    if not folder.exists():
        DATA.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as downloads:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=downloads, check=True)
            subprocess.run(["dpkg", "-x", *Path(downloads).glob("*.deb"), root], check=True)
    return folder
