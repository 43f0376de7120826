"""The worked example in docs/architecture.md shows the tables that its run makes."""

import re
from pathlib import Path

import duckdb

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"
MASKS = ("bit", "head", "mask_0", "compatible_0")
KEYS = ("key", "parent", "antecedent_key", "consequent_key")


def test_the_tables_are_those_of_the_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = PAGE.read_text(encoding="utf-8").split("## A worked example")[1].split("\n## ")[0]
    exec(re.search(r"(?s)```python\n(.*?)```", text)[1], {})
    replay = duckdb.connect().execute(re.sub(r"(?m)^drop .*", "", Path("five.sql").read_text()))
    names = dict(replay.execute("select key, array_to_string(items, ' + ') from lattice").fetchall())

    def shown(column, value):
        return f"{value:04b}" if column in MASKS else names[value] if column in KEYS else str(value)

    tables = re.findall(r"`(\w+)`:\n\n((?:\|.*\n)+)", text)
    assert {"level_1", "level_2_with_bits", "level_3"} <= {table for table, _ in tables}
    for table, lines in tables:
        columns, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines.splitlines())
        made = replay.execute(f"select {', '.join(columns)} from {table}").fetchall()
        assert sorted(rows) == sorted(list(map(shown, columns, row, strict=True)) for row in made), table
