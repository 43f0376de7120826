"""A one-line progress bar on stderr, for work that takes long enough to need one."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlrules.text import printable

_QUIET_SECONDS = 0.7
_REDRAW_SECONDS = 0.1
_WIDTH = 24


class Progress:
    """Shows the current stage, and how far its running statement is. Silent unless stderr is a terminal."""

    def __init__(self, percent_done: Callable[[], float]) -> None:
        self.stage = "Starting"
        self.visible = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._percent_done = percent_done
        self._drawn = False
        self._stopped = threading.Event()
        self._screen = threading.Lock()
        if self.visible:
            threading.Thread(target=self._draw_until_stopped, daemon=True).start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the bar off the screen, for something else to be printed."""
        with self._screen:
            if self._drawn:
                self._drawn = False
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            yield

    def stop(self) -> None:
        with self.paused():
            self._stopped.set()

    def _draw_until_stopped(self) -> None:
        started = time.monotonic()
        self._stopped.wait(_QUIET_SECONDS)
        while not self._stopped.wait(_REDRAW_SECONDS):
            with self._screen:
                if not self._stopped.is_set():
                    self._draw(time.monotonic() - started)

    def _draw(self, seconds: float) -> None:
        filled = round(_WIDTH * min(max(self._percent_done(), 0), 100) / 100)
        line = f"[{'#' * filled:.<{_WIDTH}}] {seconds:3.0f} s  {printable(self.stage)}"
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        self._drawn = True
        print(f"\r{line[: columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
