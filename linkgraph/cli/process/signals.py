"""Ctrl-C, a polite kill and a closed terminal all unwind the program, and so clean up alike."""

import _thread
import math
import signal
import sys
import time

from linkgraph.processes import STOP_SIGNALS

# A closed terminal sends two signals, and a hasty hand several. They must not cut the clean-up.
_SECONDS_TO_CLEAN_UP = 2


class StopSignals:
    """In its block, each of the signals raises `KeyboardInterrupt`. After it, they just kill."""

    def __init__(self) -> None:
        self.has_come = False
        self._raised_at = -math.inf
        # What nohup or a shell's `&` has switched off stays off.
        self._heeded = [each for each in STOP_SIGNALS if signal.getsignal(each) != signal.SIG_IGN]

    def __enter__(self) -> None:
        sys.unraisablehook = self._raise_again
        for each in self._heeded:
            signal.signal(each, self._interrupt)

    def __exit__(self, *_: object) -> None:
        for each in self._heeded:
            signal.signal(each, signal.SIG_DFL)

    def _interrupt(self, _signal: int, _frame: object) -> None:
        self.has_come = True
        if time.monotonic() - self._raised_at > _SECONDS_TO_CLEAN_UP:
            self._raised_at = time.monotonic()
            raise KeyboardInterrupt

    def _raise_again(self, lost: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised in a finalizer or a callback, and every import runs some."""
        if lost.exc_type is KeyboardInterrupt and self._heeded:
            self._raised_at = -math.inf
            # From another thread, so that it arrives once this one has left the hook.
            _thread.start_new_thread(_thread.interrupt_main, (self._heeded[0],))
        elif not self.has_come:
            sys.__unraisablehook__(lost)
