"""The file that a report goes to."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlrules.errors import OptionError, OutputError, writing

_MARK = '<meta name="generator" content="sqlrules">'


class PageFile:
    """It replaces no file but an earlier report, and that only once the new one is whole."""

    def __init__(self, out: str | os.PathLike[str]) -> None:
        if not isinstance(out, str | os.PathLike) or Path(out).suffix.lower() not in (".html", ".htm"):
            raise OptionError(f"--out must be a file that ends in .html, not {out}.")
        self.path = Path(out).expanduser()
        with writing(self.path):
            if self.path.exists() and not self._is_report():
                raise OutputError(f"sqlrules did not write {self.path}, so it stays. Choose another --out.")

    def write(self, html: str) -> None:
        with writing(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".sqlrules-", dir=self.path.parent) as folder:
                draft = Path(folder, self.path.name)
                draft.write_text(html, encoding="utf-8", errors="replace")
                draft.replace(self.path)

    def _is_report(self) -> bool:
        with self.path.open(encoding="utf-8", errors="replace") as file:
            return _MARK in file.read(500)
