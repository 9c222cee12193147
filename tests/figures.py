"""Reading a picture back, with none of the code that made it."""

import itertools
import math
import re
from ctypes import byref

import numpy as np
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
            node.findtext("{*}title").split(" – ")[0]: next(
                node.iter("{*}circle", "{*}rect", "{*}polygon")
            )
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

    def text_boxes(self, group=None):
        for text in (self.root if group is None else group).iter("{*}text"):
            x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
            width = _FACES[text.get("font-weight")].getlength(text.text) * size / 1000
            before = width * {None: 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
            left, top, right, bottom = x - before, y - 0.75 * size, x - before + width, y + size / 5
            if turn := re.fullmatch(r"rotate\(-90 (\S+) (\S+)\)", text.get("transform", "")):
                a, b = map(float, turn.groups())
                left, top, right, bottom = a + top - b, b - right + a, a + bottom - b, b - left + a
            yield left - self.left, top - self.top, right - self.left, bottom - self.top

    @property
    def courses(self):
        """Points along each line, by its tooltip."""
        return {
            edge.findtext("{*}title"): _along(_points(edge.find("{*}path").get("d")))
            for edge in self.groups("edge")
        }

    @property
    def arrowheads(self):
        """Points all over each."""
        shares = np.array([(a, b, 6 - a - b) for a in range(7) for b in range(7 - a)]) / 6
        paths = [path for edge in self.groups("edge") for path in edge.findall("{*}path")[1:]]
        return [shares @ head for path in paths for head in _points(path.get("d")).reshape(-1, 3)]

    @property
    def centres(self):
        return {name: _outline(mark).mean() for name, mark in self.marks.items()}

    def lines_through_third_nodes(self):
        marks = self.marks
        found = set()
        for tooltip, course in self.courses.items():
            third = marks.keys() - set(ends_of(tooltip, marks))
            if any(_is_in(course, marks[name]).any() for name in third):
                found.add(tooltip)
        return found

    def labels_that_cover(self):
        """Those that lie on an arrowhead, or on a node that does not hold them."""
        heads = np.array(self.arrowheads).ravel()
        marks = list(self.marks.values())
        found = []
        for label in self.groups("label") + self.groups("weight"):
            holder = None if label.find("{*}rect") is not None else int(label.get("class")[7:])
            for left, top, right, bottom in self.text_boxes(label):
                patch = (
                    np.linspace(left, right, 30) + 1j * np.linspace(top, bottom, 8)[:, None]
                ).ravel()
                is_on_a_head = (
                    (left < heads.real)
                    & (heads.real < right)
                    & (top < heads.imag)
                    & (heads.imag < bottom)
                )
                others = [mark for place, mark in enumerate(marks) if place != holder]
                if is_on_a_head.any() or any(_is_in(patch, mark).any() for mark in others):
                    found.append("".join(label.itertext()))
        return found


def ends_of(tooltip, names):
    source, rest = re.split(" [–→↔] ", tooltip, maxsplit=1)
    return source, rest if rest in names else rest.rpartition(": ")[0]


def _points(steps):
    numbers = np.array(re.findall(r"-?[\d.]+", steps), float)
    return numbers[::2] + 1j * numbers[1::2]


def _along(points):
    """A straight line or a Bézier curve, by de Casteljau's rule."""
    share = np.linspace(0, 1, 400)
    points = points[:, None]
    while len(points) > 1:
        points = points[:-1] * (1 - share) + points[1:] * share
    return points[0]


def _outline(mark):
    if mark.tag.endswith("polygon"):
        return _points(mark.get("points"))
    if mark.tag.endswith("circle"):
        return np.array([complex(float(mark.get("cx")), float(mark.get("cy")))])
    x, y, width, height = (float(mark.get(key)) for key in ("x", "y", "width", "height"))
    return complex(x, y) + np.array([0, width, width + 1j * height, 1j * height])


def _is_in(points, mark):
    corners = _outline(mark)
    if len(corners) == 1:
        return np.abs(points - corners[0]) < float(mark.get("r"))
    sides = ((points[:, None] - corners) / (np.roll(corners, -1) - corners)).imag
    return (sides > 0).all(axis=1) | (sides < 0).all(axis=1)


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
