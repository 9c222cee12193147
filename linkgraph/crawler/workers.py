"""Running a crawl's tasks: in this process, in a pool of processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import types
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from linkgraph.crawler.options import CrawlOptions
from linkgraph.errors import LinkgraphError

log = logging.getLogger(__name__)

Task = TypeVar("Task")
Result = TypeVar("Result")
# An executor, and how many workers it has.
Workers = AbstractContextManager[tuple[Executor, int]]

_MAX_RESTARTS = 2
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Enough to keep a worker busy while this process imports scipy; few enough to bound memory.
_TASKS_AHEAD_PER_WORKER = 12


def job_count(options: CrawlOptions) -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return options.jobs or (len(affinity(0)) if affinity else os.cpu_count() or 1)


@contextmanager
def run_tasks(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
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
    start: Callable[[], Workers]
    if options.dask:
        from linkgraph.crawler.dask_workers import dask_workers

        start = partial(dask_workers, options.dask, jobs, shared_paths)
    elif jobs == 1 or (small and not options.jobs) or multiprocessing.current_process().daemon:
        yield map(function, tasks)
        return
    else:
        start = partial(_process_pool, jobs)
    with ExitStack() as stack:
        yield _Pipeline(function, iter(tasks), start, stack).results()


class _Pipeline(Generic[Task, Result]):
    """Keeps a bounded number of tasks under way, and runs them again if their worker dies."""

    def __init__(
        self,
        function: Callable[[Task], Result],
        tasks: Iterator[Task],
        start: Callable[[], Workers],
        stack: ExitStack,
    ) -> None:
        self._function, self._tasks, self._start, self._stack = function, tasks, start, stack
        self._running: deque[tuple[Task, Future[Result]]] = deque()
        self._executor, workers = stack.enter_context(start())
        self._submit(islice(tasks, workers * _TASKS_AHEAD_PER_WORKER))

    def results(self) -> Iterator[Result]:
        restarts = 0
        while self._running:
            try:
                result = self._running[0][1].result()
            except BrokenExecutor as error:
                if restarts == _MAX_RESTARTS:
                    raise LinkgraphError(
                        "the worker processes keep dying, most likely for lack of memory; "
                        "lower --jobs or --max-page-size"
                    ) from error
                log.warning("a worker process died; its pages are parsed again")
                restarts += 1
                self._stack.close()
                self._executor, _ = self._stack.enter_context(self._start())
                unfinished, self._running = self._running, deque()
                self._submit(task for task, _ in unfinished)
                continue
            self._running.popleft()
            self._submit(islice(self._tasks, 1))
            yield result

    def _submit(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            try:
                with hidden_main_module(), _signals_held():
                    future = self._executor.submit(self._function, task)
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            self._running.append((task, future))


@contextmanager
def hidden_main_module() -> Iterator[None]:
    """Keep a process spawned in this block from running the user's script or notebook again."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _signals_held() -> Iterator[None]:
    """A worker started in this block cannot be interrupted before it has set its handlers."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _process_pool(jobs: int) -> Iterator[tuple[Executor, int]]:
    # Forking saves each worker its imports, but is safe only on Linux and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    chosen = multiprocessing.get_start_method(allow_none=True)
    context = multiprocessing.get_context(
        "fork" if can_fork and chosen in (None, "fork") else "spawn"
    )
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker)
    try:
        yield pool, jobs
    except BaseException:
        # The pool has no public way to stop a task that is running before Python 3.14.
        for process in list(pool._processes.values()):
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
