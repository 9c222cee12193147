"""Starting a process without running the user's script again."""

import sys
import threading
import types
from collections.abc import Iterator
from contextlib import contextmanager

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
