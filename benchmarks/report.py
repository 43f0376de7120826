"""How long the report of a result takes to write, and to open in Chromium: python -m benchmarks.report RESULTS"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.timing import SQLRULES, timed

# The first frame after the scripts have run has every chart in it.
WHEN_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
FIRST_TEXT = """new Promise((done) => new PerformanceObserver((paints) => done(paints.getEntries().at(-1).startTime))
    .observe({type: "paint", buffered: true}))"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    arguments, for_report = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        file = Path(folder, "report.html")
        writing = timed([*SQLRULES, "report", *for_report, "--out", file], arguments.runs).checked()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        openings = [seconds_to_open(browser, file) for _ in range(arguments.runs)]
        text, charts = map(median, zip(*openings, strict=True))
        print(f"A page of {file.stat().st_size / 1e6:.1f} MB. Writing it: {writing}.")
        print(f"Its first text shows after {text:.2f} s, and every chart after {charts:.2f} s.")


def seconds_to_open(browser: Browser, file: Path) -> tuple[float, float]:
    """In a new profile, which has nothing cached."""
    page = browser.new_page()
    page.goto(file.as_uri())
    charts, text = page.evaluate(WHEN_DRAWN), page.evaluate(FIRST_TEXT)
    page.close()
    return text / 1000, charts / 1000


if __name__ == "__main__":
    main()
