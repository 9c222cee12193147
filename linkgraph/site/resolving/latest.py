"""Which of the batches' documents count: a web archive may hold a URL many times."""

from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linkgraph.indexed import Floats, Ints
from linkgraph.site.parsing.records import Batch
from linkgraph.site.sources.documents import Role
from linkgraph.site.tables import NO_PAGE, PageTable


class LatestDocuments(NamedTuple):
    """The latest document of each name."""

    pages: PageTable
    """With nothing but names, until the merge completes it."""
    assets: set[str]
    errors: dict[str, int]
    """Each with its HTTP status."""
    owners: list[Ints]
    """For each batch, the page of each of its documents, or `NO_PAGE`."""


def latest_documents(batches: list[Batch]) -> LatestDocuments:
    names = np.fromiter(chain.from_iterable(batch.names for batch in batches), object)
    roles = np.concatenate([np.frombuffer(batch.roles, np.int8) for batch in batches])
    times = np.concatenate([np.frombuffer(batch.times) for batch in batches])
    latest = _latest(names, times)
    pages = latest[roles[latest] == Role.PAGE]
    assets = latest[roles[latest] == Role.ASSET]
    errors = latest[roles[latest] == Role.ERROR]

    starts = np.cumsum([0, *(len(batch.names) for batch in batches)]).tolist()
    statuses = {
        start + number: status
        for start, batch in zip(starts, batches, strict=False)
        for number, status in batch.statuses.items()
    }
    owners = np.full(len(names), NO_PAGE, np.int32)
    owners[pages] = np.arange(len(pages))
    return LatestDocuments(
        PageTable(names[pages].tolist()),
        set(names[assets].tolist()),
        {names[number]: statuses[number] for number in errors.tolist()},
        np.split(owners, starts[1:-1]),
    )


def _latest(names: NDArray[np.object_], times: Floats) -> Ints:
    """The latest document of each name, in name order."""
    by_time = np.argsort(times, kind="stable")
    order = by_time[np.argsort(names[by_time], kind="stable")]
    is_last = np.ones(len(order), bool)
    is_last[:-1] = names[order[:-1]] != names[order[1:]]
    return order[is_last]
