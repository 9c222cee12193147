"""A Dask cluster as an executor for a crawl's tasks."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from linkgraph.errors import InputError, LinkgraphError
from linkgraph.messages import option
from linkgraph.processes.pool import hidden_main_module

_CONNECT_SECONDS = 10


@contextmanager
def dask_cluster(
    function: Callable[[Any], Any], address: str, jobs: int, shared_paths: Sequence[str]
) -> Iterator[tuple[Callable[[Any], Future[Any]], int]]:
    """`address` is a scheduler's, or ``local`` for a cluster of `jobs` workers on this machine."""
    try:
        import distributed
    except ImportError as error:
        raise InputError(f"{option('dask')} needs the extra: install linkgraph[dask]") from error

    with ExitStack() as stack:
        scheduler: Any = address
        if address == "local":
            with hidden_main_module():
                scheduler = stack.enter_context(
                    distributed.LocalCluster(
                        n_workers=jobs,
                        threads_per_worker=1,
                        host="127.0.0.1",
                        dashboard_address=None,
                        memory_limit=0,
                        silence_logs=logging.CRITICAL,
                    )
                )
        try:
            client = stack.enter_context(
                distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"no Dask scheduler answers at {address}; "
                f"start one with 'dask scheduler', or use {option('dask', 'local')}"
            ) from error
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError as error:
            raise InputError(
                f"the Dask scheduler at {address} has no workers; start one with 'dask worker'"
            ) from error
        _check_workers(client, [os.path.realpath(path) for path in shared_paths])
        try:
            submit = partial(client.get_executor(pure=False).submit, function)
            yield submit, sum(client.nthreads().values())
        except (
            CancelledError,
            distributed.KilledWorker,
            distributed.comm.CommClosedError,
        ) as error:
            raise LinkgraphError(
                f"the Dask cluster at {address} failed during the crawl ({error}); "
                "see its logs, and run the crawl again"
            ) from error


def _check_workers(client: Any, paths: list[str]) -> None:
    """A worker that cannot see the files would report every page as unreadable."""
    for worker, missing in client.run(_missing, paths).items():
        if missing:
            raise InputError(
                f"the Dask worker {worker} cannot see {missing[0]}; "
                "mount it at the same path on every worker"
            )


def _missing(paths: list[str]) -> list[str]:
    return [path for path in paths if not os.path.exists(path)]
