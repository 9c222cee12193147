"""Starting a process without running the user's script again."""

import sys
import types
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def hidden_main_module() -> Iterator[None]:
    """Keep a process spawned in this block from running the user's script or notebook again."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = types.ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
