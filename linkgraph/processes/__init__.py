"""Running work: in worker processes, on a Dask cluster, and within a time limit."""

import signal

# The last two are what a closed terminal sends, and Ctrl-Break on Windows.
_STOP_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
STOP_SIGNALS = [each for each in signal.Signals if each.name in _STOP_NAMES]
_KEPT_BYTES = 30 << 20


def keep_freed_memory() -> None:
    """Allocate a large block and free it, which touches none of it.

    glibc hands freed memory back to the system, unless it has seen larger blocks come and go
    (mallopt(3), "dynamic mmap threshold"). Each large tree would then be faulted in anew: that is
    half of the page faults of a crawl of the JDK's or Rust's docs. Other allocators take no notice.
    Only our own processes call this: the command, and the workers.
    """
    bytes(_KEPT_BYTES)
