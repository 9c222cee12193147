"""What a crawl gathers beyond pages, titles and edges. Each part costs time, so a verb asks."""

from enum import Flag, auto


class Detail(Flag):
    GRAPH = 0
    FAULTS = auto()
    """The files that pages load, and the place of each faulty link."""
    REGIONS = auto()
    """Whether each link is content or navigation."""
    REGIONS_IF_SMALL = auto()
    """As `REGIONS`, unless the site is too large for a picture to show its links one by one."""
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
    REGIONS_IF_ALIKE = auto()
    """A second reading, for `REGIONS`, if the pages turn out to share one sidebar."""
    TEXTS_IF_ALIKE = auto()
    """Likewise for `LINK_TEXTS`, if they share one title."""

    MORE_IF_ALIKE = REGIONS_IF_ALIKE | TEXTS_IF_ALIKE
    COMMUNITIES = REGIONS_IF_SMALL | MORE_IF_ALIKE
    SAVED = FAULTS | REGIONS | EXTERNAL | FACTS | MORE_IF_ALIKE
    """All that a saved crawl holds."""
