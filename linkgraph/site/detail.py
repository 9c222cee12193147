"""What a crawl gathers beyond pages, titles and edges. Each part costs time, so a verb asks."""

from enum import Flag, auto


class Detail(Flag):
    GRAPH = 0
    FAULTS = auto()
    """The files that pages load, and the place of each faulty link."""
    REGIONS = auto()
    """Whether each link is content or navigation."""
    MENUS = auto()
    """What the breadcrumbs and menus say of the site's sections."""
    EXTERNAL = auto()
    """The links to other hosts."""
    EVERY_LINK = auto()
    """The place of each link, faulty or not."""
    FACTS = auto()
    """The further columns of the table of pages, such as what each tells a search engine."""
    LINK_TEXTS = auto()
    """What the links call each page."""
    PROSE = auto()
    """Each page's running text."""
    SIGNATURES = auto()
    """A sample of each page's main text and, if anchors are checked, those of its headings."""
    TEXTS_IF_ALIKE = auto()
    """A second reading, for `LINK_TEXTS`, if the pages turn out to share one title."""

    CLUSTERS = REGIONS | MENUS | TEXTS_IF_ALIKE
    """All that sections and communities need."""
    SAVED = FAULTS | EXTERNAL | FACTS | CLUSTERS | SIGNATURES
    """All that a saved crawl holds."""
