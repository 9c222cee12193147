"""From DOT to SVG, PNG or PDF, within a time limit."""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from linkgraph.errors import LinkgraphError, TimeLimitError
from linkgraph.pictures.dot import FONT

_HERE = Path(__file__).parent
# Our font comes first, so that Latin and Cyrillic need no other; the machine's fill in the rest.
_FONT_CONFIG = """<fontconfig>
  <dir>{fonts}</dir>
  <cachedir>{cache}</cachedir>
  <include ignore_missing="yes">{system}</include>
</fontconfig>"""
_FALLBACK_FONTS = f"{FONT},Arial,Helvetica,sans-serif"


def rendered(source: str, engine: str, form: str, dpi: float, timeout: float) -> bytes:
    with tempfile.TemporaryDirectory(prefix="linkgraph-") as folder:
        config = Path(folder, "fonts.conf")
        system = os.environ.get("FONTCONFIG_FILE", "/etc/fonts/fonts.conf")
        # Fontconfig leaves files in the folders that it reads, so it gets a copy of ours.
        fonts = shutil.copytree(_HERE / "canvas/liberation", Path(folder, "fonts"))
        places = {"fonts": str(fonts), "system": system, "cache": folder}
        config.write_text(_FONT_CONFIG.format(**{k: escape(v) for k, v in places.items()}), "utf-8")
        try:
            done = subprocess.run(
                [sys.executable, "-P", _HERE / "graphviz_process.py", engine, form, str(dpi)],
                input=source.encode(),
                capture_output=True,
                timeout=timeout,
                env=os.environ | {"FONTCONFIG_FILE": str(config)},
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise TimeLimitError(
                f"the layout by {engine} ran past the limit of {timeout:g} s; "
                "try --view overview, --view top or --engine sfdp, or raise --layout-timeout"
            ) from None
    # Graphviz writes to standard error on success too.
    if done.returncode or not done.stdout:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LinkgraphError(
            f"the layout by {engine} failed ({reason or f'exit {done.returncode}'}); "
            "try another --engine or --view overview"
        )
    if form == "svg":
        family = 'font-family="{}"'
        return done.stdout.replace(
            family.format(FONT).encode(), family.format(_FALLBACK_FONTS).encode()
        )
    return _with_dpi(done.stdout, dpi) if form == "png" else done.stdout


def _with_dpi(png: bytes, dpi: float) -> bytes:
    """Graphviz records no resolution, by which a word processor sizes a picture."""
    from PIL import Image, PngImagePlugin

    file = io.BytesIO()
    image: Image.Image = PngImagePlugin.PngImageFile(io.BytesIO(png))
    image.convert("RGB").save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()
