"""All that a worker needs to know beside its task."""

from collections.abc import Container
from dataclasses import dataclass

from linkgraph.options import CrawlOptions
from linkgraph.site.detail import Detail
from linkgraph.site.parsing.addresses import Addressing


@dataclass(frozen=True)
class CrawlPlan:
    options: CrawlOptions
    addressing: Addressing
    detail: Detail
    sound_files: Container[str] = frozenset()
    """A relative link to one of these cannot be faulty, so its place need not be noted. That
    spares nine places in ten, and halves what an audit costs beyond a plain crawl.
    """
    sample: Container[str] = frozenset()
    """The pages that are asked where the site is served."""

    @property
    def has_places(self) -> bool:
        return Detail.FAULTS in self.detail or self.has_every_place

    @property
    def has_every_place(self) -> bool:
        return bool(self.detail & (Detail.EVERY_LINK | Detail.LINK_TEXTS))

    @property
    def has_regions(self) -> bool:
        return Detail.REGIONS in self.detail
