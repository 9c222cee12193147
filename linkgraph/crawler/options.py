"""The settings of a crawl."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from linkgraph.errors import InputError
from linkgraph.text import matches

Progress = Callable[[float, float | None], None]


@dataclass(frozen=True)
class CrawlOptions:
    """Mirrors the command's flags. It travels to the workers, so it holds plain values only."""

    parser: str = "fast"
    site_url: str | None = None
    within: str | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    follow_symlinks: bool = False
    anchors: bool = False
    group: str = "page"
    max_page_size: int = 256
    jobs: int | None = None
    dask: str | None = None

    def __post_init__(self) -> None:
        if self.parser not in ("fast", "soup"):
            raise InputError(f"there is no parser {self.parser!r}; choose fast or soup")
        if self.group not in ("page", "host"):
            raise InputError(f"cannot group by {self.group!r}; choose page or host")
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"jobs must be 1 or more, not {self.jobs}")

    def selects(self, name: str) -> bool:
        """Whether `include` and `exclude` let a page in."""
        included = not self.include or matches(name, self.include)
        return included and not (self.exclude and matches(name, self.exclude))
