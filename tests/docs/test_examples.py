"""Each page's `sh` and `python` blocks run in order, and print what the `text` block right after them shows."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need environments of their own, in which CI runs them.
SET_APART = ("dbt.md", "spark.md")
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
OTHER_PROGRAMS = re.compile(r"^(git|cd|make|pip|source|\.|duckdb|python3? -m) .*", re.MULTILINE)
PUBLIC_FILE = "online_retail.parquet"


def text_of(page):
    return page.read_text(encoding="utf-8")


def run_shell(script):
    python = shlex.quote(sys.executable)
    programs = f'python() {{ {python} "$@"; }}\nsqlrules() {{ {python} -m sqlrules "$@"; }}\n'
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", programs + OTHER_PROGRAMS.sub("", script)],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, script + done.stderr
    return done.stderr + done.stdout


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name not in SET_APART and BLOCK.search(text_of(page))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch, capsys, caplog, request):
    monkeypatch.chdir(tmp_path)
    # A page may change the level, and this puts it back.
    caplog.set_level("INFO", "sqlrules")
    Path("examples").symlink_to(ROOT / "examples")
    if PUBLIC_FILE in text_of(page):
        Path(PUBLIC_FILE).symlink_to(request.getfixturevalue("public_data").absolute() / "baskets" / PUBLIC_FILE)
    if "baskets.parquet" in text_of(page) and "make_baskets.py" not in text_of(page):
        run_shell("python examples/make_baskets.py baskets.parquet")
    variables = {}
    for language, code, shown in BLOCK.findall(text_of(page)):
        if language == "sh":
            printed = run_shell(code)
        else:
            exec(code, variables)
            printed = capsys.readouterr().out
        if not OTHER_PROGRAMS.search(code):
            for line in shown.splitlines():
                assert " ".join(line.removesuffix("...").split()) in " ".join(printed.split()), printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```", "", text_of(page), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
