"""Private folders for spilled data, and the lock that tells a folder in use from one that a killed run left."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SUFFIX = ".spill"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="sqlrules-"))
    _remove_abandoned(folder.parent)
    try:
        with locked(folder):
            # It takes the name that others look for only once it is locked.
            folder = folder.rename(folder.with_name(folder.name + _SUFFIX))
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def locked(folder: Path, wait: bool = True) -> Iterator[bool]:
    """Says whether the lock was had; some systems have none. It goes with the process, however that ends."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor, held = os.open(folder, os.O_RDONLY | os.O_DIRECTORY), False
    try:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            held = True
        yield held
    finally:
        os.close(descriptor)


def _remove_abandoned(parent: Path) -> None:
    for folder in parent.glob(f"sqlrules-*{_SUFFIX}"):
        with suppress(OSError), locked(folder, wait=False) as abandoned:
            if abandoned:
                shutil.rmtree(folder)
