"""Keeping the workers busy, and their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from linkgraph.advice import option
from linkgraph.errors import LinkgraphError
from linkgraph.notes import log
from linkgraph.options import CrawlOptions
from linkgraph.processes.main_module import hidden_main_module
from linkgraph.processes.pool import core_count, may_start_workers, process_pool, signals_held

Work = TypeVar("Work")
Result = TypeVar("Result")
# What hands a task to the workers, and how many they are.
Workers = AbstractContextManager[tuple[Callable[[Any], Future[Any]], int]]

_MAX_RESTARTS = 2
# Enough to keep a worker busy while this process imports scipy; few enough to bound memory.
_TASKS_AHEAD_PER_WORKER = 12


def job_count(options: CrawlOptions) -> int:
    return options.jobs or core_count()


@contextmanager
def run_tasks(
    function: Callable[[Work], Result],
    tasks: Iterable[Work],
    options: CrawlOptions,
    *,
    small: bool,
    shared_paths: Sequence[str] = (),
) -> Iterator[Iterator[Result]]:
    """Start on the tasks at once, and give their results in order.

    `small` work is not worth starting processes for, unless the user asked for them.
    `shared_paths` are those that the tasks read.
    """
    jobs = job_count(options)
    is_worth_workers = jobs > 1 and (bool(options.jobs) or not small)
    start: Callable[[], Workers]
    if options.dask:
        from linkgraph.site.workers.dask_cluster import dask_cluster

        start = partial(dask_cluster, function, options.dask, jobs, shared_paths)
    elif not is_worth_workers or not may_start_workers():
        yield map(function, tasks)
        return
    else:
        start = partial(process_pool, function, jobs)
    with ExitStack() as stack:
        yield _Pipeline[Work, Result](iter(tasks), start, stack).results()


class _Pipeline(Generic[Work, Result]):
    """Keeps a bounded number of tasks under way, and runs them again if their worker dies."""

    def __init__(
        self,
        tasks: Iterator[Work],
        start: Callable[[], Workers],
        stack: ExitStack,
    ) -> None:
        self._tasks = tasks
        self._start = start
        self._stack = stack
        self._running: deque[tuple[Work, Future[Result]]] = deque()
        self._hand_over, workers = stack.enter_context(start())
        self._submit(islice(tasks, workers * _TASKS_AHEAD_PER_WORKER))

    def results(self) -> Iterator[Result]:
        restarts = 0
        while self._running:
            _, oldest = self._running[0]
            try:
                result = oldest.result()
            except BrokenExecutor as error:
                if restarts == _MAX_RESTARTS:
                    raise LinkgraphError(
                        "the worker processes keep dying, most likely for lack of memory; "
                        f"lower {option('jobs')} or {option('max_page_size')}"
                    ) from error
                log.warning("a worker process died; its pages are parsed again")
                restarts += 1
                self._stack.close()
                self._hand_over, _ = self._stack.enter_context(self._start())
                unfinished, self._running = self._running, deque()
                self._submit(task for task, _ in unfinished)
                continue
            self._running.popleft()
            self._submit(islice(self._tasks, 1))
            yield result

    def _submit(self, tasks: Iterable[Work]) -> None:
        for task in tasks:
            try:
                with hidden_main_module(), signals_held():
                    future = self._hand_over(task)
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            self._running.append((task, future))
