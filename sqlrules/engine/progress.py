"""A one-line progress bar on stderr, for work that takes long enough to need one."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sqlrules.text import printable

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 0.8
_REDRAW_SECONDS = 0.1


class Progress:
    """Shows the current stage, and how far its running statement is. Silent unless stderr is a terminal."""

    def __init__(self, percent_done: Callable[[], float]) -> None:
        self.stage = "Starting"
        self.visible = sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._percent_done = percent_done
        self._drawn: rich.progress.Progress | None = None
        self._stopped = threading.Event()
        self._screen = threading.Lock()
        if self.visible:
            threading.Thread(target=self._draw_until_stopped, daemon=True).start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the bar off the screen, for something else to be printed."""
        with self._screen:
            if self._drawn:
                self._drawn.stop()
                self._drawn = None
            yield

    def stop(self) -> None:
        with self.paused():
            self._stopped.set()

    def _draw_until_stopped(self) -> None:
        started = time.monotonic()
        if self._stopped.wait(_QUIET_SECONDS):
            return
        bar = _new_bar()
        task = bar.add_task("", seconds=0)
        while not self._stopped.wait(_REDRAW_SECONDS):
            with self._screen:
                if self._stopped.is_set():
                    return
                seconds = time.monotonic() - started
                bar.update(task, completed=self._percent_done(), description=printable(self.stage), seconds=seconds)
                if not self._drawn:
                    self._drawn = bar
                    bar.start()
                    # Rich hides the cursor, and a process that is killed could not bring it back.
                    bar.console.show_cursor()
                bar.refresh()


def _new_bar() -> rich.progress.Progress:
    """Importing Rich takes 30 ms, which a short run never spends."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    return Progress(
        BarColumn(24),
        TextColumn("{task.fields[seconds]:3.0f} s  {task.description}", markup=False),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
