"""A one-line progress bar on stderr, for work that takes long enough to need one."""

import shutil
import sys
import threading
import time
from collections.abc import Callable

from sqlrules.text import printable

_QUIET_SECONDS = 0.7
_REDRAW_SECONDS = 0.1
_WIDTH = 24


class Progress:
    """Shows the current stage, and how far its running statement is. Silent unless stderr is a terminal."""

    def __init__(self, percent_done: Callable[[], float]) -> None:
        self.stage = "Starting"
        self.visible = sys.stderr is not None and sys.stderr.isatty()
        self._percent_done = percent_done
        self._drawn = False
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._draw_until_stopped, daemon=True)
        if self.visible:
            self._thread.start()

    def erase(self) -> None:
        if self._drawn:
            self._drawn = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()
        self.erase()

    def _draw_until_stopped(self) -> None:
        started = time.monotonic()
        self._stopped.wait(_QUIET_SECONDS)
        while not self._stopped.wait(_REDRAW_SECONDS):
            filled = round(_WIDTH * min(max(self._percent_done(), 0), 100) / 100)
            line = f"[{'#' * filled:.<{_WIDTH}}] {time.monotonic() - started:3.0f} s  {printable(self.stage)}"
            self._drawn = True
            print(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
