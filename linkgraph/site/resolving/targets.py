"""Numbering what addresses lead to, whatever the source."""

from abc import ABC, abstractmethod

from linkgraph.site.tables import Status, Target

NOWHERE = -1


class Targets(ABC):
    def __init__(self, pages: list[str]) -> None:
        self.page_numbers = {name: number for number, name in enumerate(pages)}
        self.others: dict[Target, int] = {}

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
        return self.others.setdefault(target, len(self.page_numbers) + len(self.others))
