"""What a run writes, and what it replaces."""

import gc
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from tests.results.toy import ToyOptions, ToyResult, sizes, stored, toy


def plain(out, query):
    """Asks plain DuckDB, with `{}` around table names."""
    names = {name: name if out.endswith("b") else f"'{out}{name}.parquet'" for name in ("runs", "rules", "details")}
    with duckdb.connect(out if out.endswith("b") else ":memory:") as connection:
        return connection.execute(query.format(**names)).fetchall()


def table_names(out):
    if out.endswith("/"):
        return sorted(file.stem for file in Path(out).iterdir())
    return [name for (name,) in plain(out, "show tables")]


def test_nothing_is_saved_unless_asked():
    assert toy().rules.fetchall() == [(0,), (1,), (2,)]
    assert list(Path().iterdir()) == []


def test_a_stored_run_says_what_the_fresh_one_did(out):
    result = toy(5, out=out, threads=1)
    assert stored(out) == (result.run, {"items": 5, "rules": 5})
    [(command, rows, settings, version)] = plain(out, "select command, mine_rows, settings, format_version from {runs}")
    assert (command, rows, json.loads(settings)["threads"], version) == ("mine", 5, 1, 1)


def test_save_writes_the_same_run_and_leaves_the_result_usable(out):
    result = toy(4)
    result.save(out)
    result.save(out)
    assert stored(out) == (result.run, {"items": 4, "rules": 4})
    assert (len(result.rules), len(result.details), len(result.runs)) == (4, 1, 1)


def test_a_result_outlives_the_files_that_it_was_saved_to(out):
    first = toy(3, out=out)
    second = toy(7, out=out)
    assert plain(out, "select count(*) from {rules}") == [(7,)]
    shutil.rmtree(out) if out.endswith("/") else Path(out).unlink()
    assert (len(first.rules), len(second.rules)) == (3, 7)


def test_a_relation_outlives_its_result(out):
    relation = toy(3, out=out).rules
    gc.collect()
    assert len(relation) == 3


def test_a_closed_result_says_so():
    with toy() as result:
        scratch = result.engine.scratch
        assert scratch.stat().st_mode & 0o077 == 0
    assert not scratch.exists()
    assert "closed" in repr(result)
    with pytest.raises(sqlrules.Error, match="closed"):
        len(result.rules)


def test_a_derived_table_is_a_file_only_on_request():
    toy(out="result/", details=True)
    assert table_names("result/") == ["details", "items", "rules", "runs"]
    assert toy(out="result/").details.fetchall() == [(1,)]
    assert table_names("result/") == ["items", "rules", "runs"]


def test_a_rerun_replaces_its_own_tables_and_row_alone(out):
    toy(3, names=("items", "rules", "segments"), out=out)
    score = toy(9, "score", ["rule_scores"], out=out)
    mine = toy(4, names=["items"], out=out)
    assert table_names(out) == ["items", "rule_scores", "runs"]
    assert stored(out) == (mine.run, {"items": 4})
    assert stored(out, table="rule_scores") == (score.run, {"rule_scores": 9})
    assert plain(out, "select command, mine_rows, score_rows from {runs} order by 1") == [
        ("mine", 4, None),
        ("score", None, 9),
    ]


def test_a_run_can_write_into_the_result_that_it_reads(out):
    toy(3, out=out)
    with Run("score", ToyOptions(out=out)) as run:
        rules = open_stored(run, out, "main", "rules")
        facts = {"rules_run_id": rules.run["run_id"]}
        result = run.finish(sqlrules.Result, {"rule_scores": rules.tables["rules"]}, facts)
    assert len(result.rule_scores) == 3
    assert sizes(out, table="rule_scores") == {"rule_scores": 3}


def test_one_place_holds_one_main_result(out):
    toy(out=out)
    with pytest.raises(sqlrules.OutputError, match="holds a result of mine"):
        toy(command="learn", names=["decision_rules"], out=out)


def test_schemas_keep_results_apart():
    odd = 'a "b".{{ c }}'
    toy(3, out="result.duckdb", schema="result")
    toy(4, out="result.duckdb", schema=odd)
    assert sizes("result.duckdb", schema="RESULT")["rules"] == 3
    assert sizes("result.duckdb", schema=odd)["rules"] == 4
    with pytest.raises(sqlrules.InputError, match=r"--schema with one of: .*result"):
        stored("result.duckdb")


def test_new_files_have_the_storage_format_of_duckdb_1():
    toy(out="result.duckdb")
    assert plain("result.duckdb", "select tags['storage_version'] from duckdb_databases() where path != ''") == [
        ("v1.0.0+",)
    ]
    assert [file.name for file in Path().iterdir()] == ["result.duckdb"]


@pytest.mark.parametrize("folder", ["it's [1] {{ x }}", "n=5/*", "new/deep/é\x1b"])
def test_any_path_works(folder, out):
    toy(out=f"{folder}/{out}")
    assert toy(4, out=f"{folder}/{out}").rules.columns == ["n"]
    assert sizes(f"{folder}/{out}")["rules"] == 4


def test_wide_integers_stay_exact(out):
    big = 2**100 + 1
    toy(select=f"select {big}::hugeint as total, [{big}::uhugeint] as ids", out=out)
    [(total, [id_])] = plain(out, "from {rules}")
    assert (Decimal(total), int(id_)) == (big, big)


def test_an_empty_result_can_fail_before_it_replaces_anything(out):
    toy(3, out=out)
    with pytest.raises(sqlrules.EmptyResultError):
        toy(0, out=out)
    assert sizes(out)["rules"] == 3


def test_a_failed_first_run_leaves_nothing(out):
    with pytest.raises(sqlrules.EmptyResultError):
        toy(0, out=out)
    assert list(Path().iterdir()) == []


def test_writers_to_one_folder_take_turns():
    commands = ["mine", "score", "recommend", "predict"]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda command: toy(command=command, names=[f"{command}_table"], out="result/"), commands))
    assert {command for (command,) in plain("result/", "select command from {runs}")} == set(commands)


@pytest.mark.parametrize("bad", ["rules.csv", "rules.parquet", "", "s3://bucket/rules/", 7])
def test_an_out_of_neither_form_is_refused(bad):
    with pytest.raises(sqlrules.OptionError, match="--out must"):
        toy(out=bad)


def test_a_result_object_is_read_in_another_engine_with_its_types():
    result = toy(select="select 'b'::enum('a', 'b') as kind, uuid() as id, [1.5::decimal(4, 1)] as prices")
    with Run("score", ToyOptions()) as run:
        copy = open_stored(run, result, "main", "rules").tables["rules"]
        again = ToyResult(run.engine, {"rules": copy}, result.run)
        assert (again.rules.types, again.rules.fetchall()) == (result.rules.types, result.rules.fetchall())
