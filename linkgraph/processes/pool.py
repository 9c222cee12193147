"""A pool of processes as an executor for tasks."""

import multiprocessing
import os
import signal
import sys
import threading
import types
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import Any

from linkgraph.processes import STOP_SIGNALS, keep_freed_memory
from linkgraph.processes.clock import is_waited_for

_MOST_WORKERS_ON_WINDOWS = 61

_function: Callable[[Any], Any]
"""In a worker, what it does with each task."""


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def may_start_workers() -> bool:
    """A worker of the caller's own pool may not."""
    return not multiprocessing.current_process().daemon


@contextmanager
def _signals_held() -> Iterator[None]:
    """A worker started in this block cannot be interrupted before it has set its handlers."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def process_pool(
    function: Callable[[Any], Any], jobs: int
) -> Iterator[tuple[Callable[[Any], Future[Any]], int]]:
    """`function` goes to each worker once, as it may hold the names of all a site's files."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WORKERS_ON_WINDOWS)
    is_forked = _may_fork()
    context = multiprocessing.get_context("fork" if is_forked else "spawn")
    with _signals_held():  # It may start Python's resource tracker, which a hang-up would kill.
        pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(function,))

    def submit(task: object) -> Future[Any]:
        """It may start a worker."""
        with _signals_held(), nullcontext() if is_forked else hidden_main_module():
            return pool.submit(_run, task)

    try:
        yield submit, jobs
    except BaseException:
        # The pool has no public way to stop a task that is running before Python 3.14.
        for process in list(pool._processes.values()):
            process.kill()
        # Or the pool would wait for ever for the rest of a result that was half sent.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _may_fork() -> bool:
    """Forking saves each worker its imports, but is safe only on Linux, and while no other
    thread is at work.
    """
    is_safe = sys.platform == "linux" and threading.active_count() == 1 + is_waited_for()
    is_allowed = multiprocessing.get_start_method(allow_none=True) in (None, "fork")
    return is_safe and is_allowed


def _run(task: object) -> object:
    return _function(task)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    keep_freed_memory()
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)  # What a terminal sends is the parent's to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The pool ends its workers with it.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


# Two threads that hid it at once could put back each other's stand-in.
_HIDING = threading.RLock()


@contextmanager
def hidden_main_module() -> Iterator[None]:
    """Keep a process spawned in this block from running the user's script or notebook again."""
    with _HIDING:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main
