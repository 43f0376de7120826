"""A run never costs the user anything: not their files, and not their earlier results."""

import os
import shutil
import signal
import sys
import time
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.commands.shared.run import Run
from tests.results.toy import ToyOptions, sizes, start, toy

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

LARGE = "select md5(range::varchar) as n from range(400000)"


def make_foreign(out, name):
    if out.endswith("/"):
        Path(out).mkdir(exist_ok=True)
        duckdb.execute(f"copy (select 'theirs' as owner) to '{out}{name}.parquet'")
    else:
        with duckdb.connect(out) as connection:
            connection.execute(f"create or replace table {name} as select 'theirs' as owner")


def read(out, name):
    with duckdb.connect(":memory:" if out.endswith("/") else out) as connection:
        return connection.sql(f"from '{out}{name}.parquet'" if out.endswith("/") else f"from {name}").fetchall()


@pytest.mark.parametrize("name", ["items", "rules", "runs"])
@pytest.mark.parametrize("after_a_run", [False, True])
def test_a_table_of_the_users_is_never_replaced(out, name, after_a_run):
    if after_a_run:
        toy(out=out)
    make_foreign(out, name)
    with pytest.raises(sqlrules.OutputError, match="did not write"):
        toy(out=out)
    assert read(out, name) == [("theirs",)]


def test_other_tables_and_renamed_copies_stay(out):
    toy(3, out=out)
    make_foreign(out, "segments")
    if out.endswith("/"):
        shutil.copy(f"{out}rules.parquet", f"{out}kept.parquet")
        Path(out, "broken.parquet").write_text("no Parquet")
    else:
        with duckdb.connect(out) as connection:
            connection.execute("alter table rules rename to kept")
    toy(5, out=out)
    assert (read(out, "segments"), len(read(out, "kept")), len(read(out, "rules"))) == ([("theirs",)], 3, 5)


def test_a_file_that_is_no_database_stays():
    Path("notes.duckdb").write_text("notes")
    for out in ("notes.duckdb", "notes.duckdb/", "notes.duckdb/more.duckdb"):
        with pytest.raises(sqlrules.OutputError, match=r"notes\.duckdb is"):
            toy(out=out)
    assert Path("notes.duckdb").read_text() == "notes"


@pytest.mark.parametrize("source", ["result/rules.parquet", "link.parquet", "result", "."])
def test_an_input_in_the_folder_is_never_replaced(source):
    toy(out="result/")
    Path("link.parquet").symlink_to("result/rules.parquet")
    with pytest.raises(sqlrules.OutputError, match="would change the input"):
        toy(out="result/", reads=[source])


def test_an_input_table_is_never_replaced():
    toy(out="result.duckdb")
    with pytest.raises(sqlrules.OutputError, match="would change the input"):
        toy(out="result.duckdb", reads=["result.duckdb"], table="main.Rules")
    toy(command="score", names=["rule_scores"], out="result.duckdb", reads=["result.duckdb"], table="rules")


@pytest.mark.parametrize("log", ["lines.csv", "result/rules.parquet", "new.duckdb", "result"])
def test_the_log_replaces_nothing_but_a_log(log):
    Path("lines.csv").write_text("a,b\n")
    toy(out="result/", sql_log="run.sql")
    toy(out="result/", sql_log="run.sql")
    with pytest.raises(sqlrules.OutputError, match="--sql-log"):
        toy(out="new.duckdb", sql_log=log)
    assert (Path("lines.csv").read_text(), sizes("result/")["rules"]) == ("a,b\n", 3)


def test_a_locked_file_is_reported_before_the_work_with_its_holder():
    holder = start("import duckdb; held = duckdb.connect('result.duckdb'); print(flush=True); signal.pause()")
    with holder:
        try:
            holder.stdout.readline()
            with pytest.raises(sqlrules.OutputError, match=rf"locked by .*python.*PID {holder.pid}"):
                Run("mine", ToyOptions(out="result.duckdb"))
        finally:
            holder.kill()


def test_a_file_that_this_process_holds_is_reported():
    with duckdb.connect("result.duckdb"), pytest.raises(sqlrules.OutputError, match="open in this process"):
        Run("mine", ToyOptions(out="result.duckdb"))


@pytest.mark.parametrize("renames", range(5))
def test_a_kill_at_any_rename_leaves_a_whole_result(renames):
    toy(3, names=("items", "rules", "segments"), out="result/")
    killed = start(
        f"""
left = iter(range({renames}))
def die_in_time(event, _):
    if event in ("os.rename", "os.remove") and "result" in str(_[0]) and next(left, None) is None:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(die_in_time)
toy(5, out="result/")"""
    )
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert sizes("result/") == ({"items": 5, "rules": 5} if renames else {"items": 3, "rules": 3, "segments": 3})
    toy(7, out="result/")
    assert sorted(file.name for file in Path("result").iterdir()) == ["items.parquet", "rules.parquet", "runs.parquet"]


def test_a_kill_during_the_write_leaves_the_earlier_result(out):
    toy(3, out=out)
    log = Path("run.sql")
    writer = start(f"toy(select={LARGE!r}, names=['items', 'rules', *'abcdefghij'], out={out!r}, sql_log='run.sql')")
    while writer.poll() is None and (not log.exists() or log.read_text().count("Save a result table") < 2):
        time.sleep(0.005)
    writer.kill()
    writer.communicate()
    assert writer.returncode == -signal.SIGKILL
    assert sizes(out) == {"items": 3, "rules": 3}


def test_a_full_disk_leaves_the_earlier_result(out):
    toy(3, out=out)
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))\n"
    _, errors = start(f"{limit}toy(select={LARGE!r}, out={out!r})").communicate()
    assert "OutputError: Cannot write result" in errors
    assert sizes(out) == {"items": 3, "rules": 3}
    assert not list(Path().glob("result/.*"))


def test_the_spill_folder_of_a_killed_run_goes_with_the_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with toy() as alive:
        start("kept = toy(); os.kill(os.getpid(), signal.SIGKILL)", env=os.environ | {"TMPDIR": "."}).communicate()
        assert len(list(tmp_path.glob("*spill*"))) == 2
        toy().close()
        assert list(tmp_path.glob("*spill*")) == [alive.engine.scratch]
