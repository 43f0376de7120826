"""The command line, in this process."""

import json
import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.cli.flags import Flags
from sqlrules.cli.main import COMMANDS
from sqlrules.text import flag_of

DOCS = Path(__file__).parents[2] / "docs"


def test_the_overview_lists_every_command(cli):
    assert cli().out == cli("--help").out
    assert re.findall(r"^  (\w+)  ", cli().out, re.MULTILINE) == list(COMMANDS)
    assert cli("--version").out == f"sqlrules {sqlrules.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_every_option_and_examples_that_parse(cli, command):
    text = cli(command, "--help").out
    flags = Flags(getattr(sqlrules, command))
    assert len(re.findall(r"^  --", text.partition("Example:")[0], re.MULTILINE)) == sum(
        not spec.positional for name, spec in flags.specs.items() if getattr(sqlrules, command).options.offers(name)
    )
    examples = re.findall(rf"^  sqlrules {command} ([^>|\n]*)", text.replace("\\\n", ""), re.MULTILINE)
    assert examples
    for example in examples:
        assert flags.parse(shlex.split(example, comments=True))


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(command):
    manual = "\n".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))
    specs = Flags(getattr(sqlrules, command)).specs
    assert f"sqlrules {command}" in manual
    assert {flag_of(name) for name, spec in specs.items() if not spec.positional} <= set(
        re.findall(r"--[\w-]+", manual)
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mien", "Did you mean mine?"),
        ("sales.parquet", "Start with one of: mine"),
        ("mine sales.parquet --min-suport 1%", "--min-support"),
        ("mine sales.parquet --top", "--top"),
        ("mine sales.parquet --top many", "--top must be a whole number"),
        ("mine sales.parquet more.parquet", "quotes around a glob"),
        ("mine sales.parquet --memory-limit lots", "--memory-limit must be a size"),
        ("mine sales.parquet --out rules.csv", "--out must end in"),
        ("mine sales.parquet --sql-log sales.parquet", "--sql-log"),
        ("mine sales.parquet --\x1b[31m", "\\x1b[31m"),
        ("show --limit 3", "RESULTS is required"),
        ("show sales.parquet", "not a DuckDB database"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_2(cli, baskets, arguments, message):
    outcome = cli(*arguments.split())
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err
    assert [file.name for file in Path().iterdir()] == [baskets]


def test_an_unforeseen_fault_shows_no_traceback(cli, monkeypatch):
    monkeypatch.delenv("SQLRULES_TRACEBACK")
    monkeypatch.setattr("sqlrules.cli.main.invoke", lambda *_: 1 / 0)
    outcome = cli("mine")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert "ZeroDivisionError" in outcome.err


@pytest.mark.parametrize(
    ("source", "out"),
    [
        (["2024/week.1.parquet"], "week.1_rules.duckdb"),
        (["2024/"], "2024_rules.duckdb"),
        (["2024/*.parquet"], "2024_rules.duckdb"),
        (["2024/week.*.parquet"], "week_rules.duckdb"),
        (["--query", "from 'sales.parquet'"], "query_rules.duckdb"),
    ],
)
def test_results_are_named_after_the_source(cli, baskets, source, out):
    Path("2024").mkdir()
    shutil.copy(baskets, "2024/week.1.parquet")
    assert f"Saved to {out}\n" in cli("mine", *source).err
    assert sqlrules.load(out).run["command"] == "mine"


def test_a_command_without_a_source_saves_nothing(cli, baskets):
    cli("mine", baskets, "--out", "rules/")
    assert "butter" in cli("recommend", "rules/", "--items", "coffee").out
    assert list(Path().glob("*.duckdb")) == []


def test_json_and_quiet_replace_the_summary(cli, baskets):
    assert cli("mine", baskets, "--quiet").out == ""
    printed = json.loads(cli("mine", baskets, "--json").out)
    assert (printed["run_id"], printed["baskets"]) == (sqlrules.load("sales_rules.duckdb").run["run_id"], 9)


@pytest.mark.parametrize("out", ["rules.duckdb", "rules/"])
def test_a_loaded_result_is_the_one_that_was_printed(cli, baskets, out):
    printed = cli("mine", baskets, "--out", out).out
    cli("score", out, baskets, "--out", out)
    with sqlrules.load(out) as result:
        assert f"{result}\n" == printed
        assert len(result.rules) == len(result.rule_details) == len(result.rule_scores) == result.run["rules"] > 0
        assert len(result.runs) == 2
        assert repr(sqlrules.show(result)) + "\n" == cli("show", out).out


def test_odd_items_stay_text(cli, baskets):
    summary = cli("mine", baskets, "--out", "rules/").out
    table, csv, as_json = (cli("show", "rules/", "--format", form).out for form in ("table", "csv", "json"))
    assert "\x1b" not in summary + table + csv + as_json
    assert "café\\x1b[31m" in table
    assert "'=1+1" in csv
    assert "café\x1b[31m" in [item for rule in json.loads(as_json) for item in rule["antecedent"] + rule["consequent"]]


@pytest.mark.parametrize("schema", ["main", "shop"])
def test_rule_details_works_in_plain_duckdb_under_any_name(cli, baskets, schema):
    cli("mine", baskets, "--out", "rules.duckdb", "--schema", schema)
    Path("rules.duckdb").rename("moved.duckdb")
    with duckdb.connect() as plain:
        plain.execute("create table rules as select 1 as other; attach 'moved.duckdb' as shop (read_only)")
        counts = [len(plain.sql(f"from shop.{schema}.{table}")) for table in ("rules", "rule_details")]
    assert counts[0] == counts[1] > 1
