"""Keeping the workers busy, and their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from linkgraph.errors import LinkgraphError
from linkgraph.messages import log, option
from linkgraph.processes.clock import Clock
from linkgraph.processes.pool import may_start_workers, process_pool

Work = TypeVar("Work")
Result = TypeVar("Result")
# What hands a task to the workers, and how many they are.
Workers = AbstractContextManager[tuple[Callable[[Any], Future[Any]], int]]

_MAX_RESTARTS = 2
# Enough to keep a worker busy while this process imports scipy; few enough to bound memory.
_TASKS_AHEAD_PER_WORKER = 12


@contextmanager
def run_tasks(
    function: Callable[[Work], Result],
    tasks: Iterable[Work],
    jobs: int,
    clock: Clock,
    *,
    dask: str | None = None,
    shared_paths: Sequence[str] = (),
) -> Iterator[Iterator[Result]]:
    """Start on the tasks at once, and give their results in order.

    One job is done in this process. `shared_paths` are those that Dask's workers must see.
    """
    start: Callable[[], Workers]
    if dask:
        from linkgraph.processes.dask_cluster import dask_cluster

        start = partial(dask_cluster, function, dask, jobs, shared_paths)
    elif jobs > 1 and may_start_workers():
        start = partial(process_pool, function, jobs)
    else:
        yield map(function, clock.watch(tasks, every=1))
        return
    with ExitStack() as stack:
        yield _Pipeline[Work, Result](iter(tasks), start, stack).results(clock)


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

    def results(self, clock: Clock) -> Iterator[Result]:
        restarts = 0
        while self._running:
            _, oldest = self._running[0]
            clock.check()
            clock.wait_until_done(oldest)
            try:
                result = oldest.result()
            except BrokenExecutor as error:
                if restarts == _MAX_RESTARTS:
                    raise LinkgraphError(
                        "the worker processes keep dying, most likely for lack of memory; "
                        f"lower {option('jobs')}"
                    ) from error
                log.warning("a worker process died; its tasks are run again")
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
                future = self._hand_over(task)
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            self._running.append((task, future))
