"""Numbering what addresses lead to, whatever the source."""

from abc import ABC, abstractmethod
from functools import cached_property

from linkgraph.site.tables import Status, Target

NOWHERE = -1


class Targets(ABC):
    def __init__(self, pages: list[str]) -> None:
        self._pages = pages
        self.others: dict[Target, int] = {}

    @cached_property
    def page_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self._pages)}

    @abstractmethod
    def numbers(self, addresses: list[str]) -> list[int]:
        """The number of each address's target, or `NOWHERE` for one that is not kept."""

    @abstractmethod
    def look_up(self, address: str) -> Target: ...

    @abstractmethod
    def start(self) -> int:
        """The page where a visitor starts, or `NO_PAGE`."""

    def number(self, target: Target) -> int:
        if target.status == Status.PAGE and target.misspelt is None:
            return target.page
        return self.others.setdefault(target, len(self._pages) + len(self.others))
