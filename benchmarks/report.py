"""How long the report of a result takes to write, and to open in Chromium: python -m benchmarks.report RESULTS"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.cluster import median_seconds

# The first frame after the scripts have run has every chart in it.
WHEN_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000))))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    arguments, for_report = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        file = Path(folder, "report.html")
        command = [sys.executable, "-m", "sqlrules", "report", *for_report, "--out", str(file), "--quiet"]
        writing = median_seconds(lambda: subprocess.run(command, check=True), arguments.repeats)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        opening = median(seconds_to_open(browser, file) for _ in range(arguments.repeats))
        print(f"{file.stat().st_size / 1e6:.1f} MB, written in {writing:.1f} s, opened in {opening:.1f} s")


def seconds_to_open(browser: Browser, file: Path) -> float:
    """In a new profile, which has nothing cached."""
    page = browser.new_page()
    page.goto(file.as_uri())
    seconds = page.evaluate(WHEN_DRAWN)
    page.close()
    return float(seconds)


if __name__ == "__main__":
    main()
