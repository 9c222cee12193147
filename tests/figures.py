"""Reading a picture back, with none of the code that made it."""

import itertools
import math
import re
from ctypes import byref

import pypdfium2 as pdfium
from lxml import etree
from PIL import ImageFont
from support import ROOT

FONTS = ROOT / "linkgraph/pictures/canvas/liberation"
_FACES = {
    weight: ImageFont.truetype(FONTS / f"LiberationSans-{name}.ttf", 1000)
    for weight, name in [(None, "Regular"), ("bold", "Bold")]
}


class Svg:
    def __init__(self, text):
        self.root = etree.fromstring(text.encode())
        self.left, self.top, self.width, self.height = map(float, self.root.get("viewBox").split())

    def groups(self, kind):
        return [g for g in self.root.iter("{*}g") if g.get("class", "").split()[:1] == [kind]]

    def texts(self, kind=None):
        """The words of each group of a kind, or of each line on the page."""
        if kind is None:
            return ["".join(text.itertext()) for text in self.root.iter("{*}text")]
        lines = [["".join(t.itertext()) for t in g.iter("{*}text")] for g in self.groups(kind)]
        return [" ".join(each) for each in lines]

    @property
    def caption(self):
        return self.texts("caption")[0]

    @property
    def legend(self):
        return ["".join(text.itertext()) for text in self.groups("legend")[0].iter("{*}text")]

    @property
    def swatches(self):
        """The legend's colours, by their names."""
        circles = self.groups("legend")[0].iter("{*}circle")
        return {c.getnext().text: c.get("fill") for c in circles if c.get("fill")}

    @property
    def marks(self):
        """Each node's circle or rectangle, by its name."""
        return {
            node.findtext("{*}title").split(" – ")[0]: next(node.iter("{*}circle", "{*}rect"))
            for node in self.groups("node")
        }

    @property
    def edges(self):
        """The group that holds each line's paint, by the line's tooltip."""
        return {edge.findtext("{*}title"): edge.getparent() for edge in self.groups("edge")}

    @property
    def smallest_text(self):
        """In the page's own unit."""
        scale = float(self.root.get("width").removesuffix("pt")) / self.width
        return scale * min(float(text.get("font-size")) for text in self.root.iter("{*}text"))

    def text_boxes(self):
        for text in self.root.iter("{*}text"):
            x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
            width = _FACES[text.get("font-weight")].getlength(text.text) * size / 1000
            before = width * {None: 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
            left, top, right, bottom = x - before, y - 0.75 * size, x - before + width, y + size / 5
            if turn := re.fullmatch(r"rotate\(-90 (\S+) (\S+)\)", text.get("transform", "")):
                a, b = map(float, turn.groups())
                left, top, right, bottom = a + top - b, b - right + a, a + bottom - b, b - left + a
            yield left - self.left, top - self.top, right - self.left, bottom - self.top


class Pdf:
    def __init__(self, path):
        document = pdfium.PdfDocument(path.read_bytes())
        assert len(document) == 1
        self._page = document[0]
        self._text = self._page.get_textpage()
        self.width, self.height = self._page.get_size()
        self.text = self._text.get_text_range()
        self._letters = [
            number
            for number in range(self._text.count_chars())
            if not chr(pdfium.raw.FPDFText_GetUnicode(self._text, number)).isspace()
        ]

    @property
    def smallest_text(self):
        def size(number):
            matrix = pdfium.raw.FS_MATRIX()
            pdfium.raw.FPDFText_GetMatrix(self._text, number, byref(matrix))
            scale = math.hypot(matrix.a, matrix.b)
            return scale * pdfium.raw.FPDFText_GetFontSize(self._text, number)

        return min(map(size, self._letters))

    def text_boxes(self):
        """The ink of each run of text."""
        return [self._text.get_rect(number) for number in range(self._text.count_rects())]


def overlapping(boxes, slack=0.0):
    def is_apart(a, b):
        return min(a[2] - b[0], b[2] - a[0], a[3] - b[1], b[3] - a[1]) <= slack

    return [(a, b) for a, b in itertools.combinations(boxes, 2) if not is_apart(a, b)]


def off_the_page(picture):
    return [
        box
        for box in picture.text_boxes()
        if min(box[0], box[1], picture.width - box[2], picture.height - box[3]) < 0
    ]


def number_in(text, pattern):
    """The number that the pattern's # stands for; 0 if the text does not say."""
    found = re.search(pattern.replace("#", r"(\d[\d,]*)"), text)
    return int(found[1].replace(",", "")) if found else 0
