"""Results that were saved in format 1 open in full. The files in format_1/ never change.

They hold the ten baskets of coffee, bread and butter, a list that tells light from heavy, and two clusters.
"""

import gzip
import shutil
from pathlib import Path

import pyarrow as pa
import pytest

import sqlrules
from tests.patterns import oracle

SAVED = Path(__file__).with_name("format_1")
ROWS = {
    "baskets": {
        **{"items": 3, "itemsets": 7, "rules": 7, "rule_details": 7},
        **{"rule_scores": 7, "recommendations": 2, "runs": 3},
    },
    "model": {"decision_rules": 2, "predictions": 20, "runs": 2},
    "clusters": {"clusters": 2, "cluster_members": 20, "cluster_profiles": 4, "decision_rules": 2, "runs": 1},
}


@pytest.fixture(params=["database", "folder"])
def place(request, tmp_path):
    """Gives the keywords that name one of the saved results."""
    copy = shutil.copytree(SAVED, tmp_path / "saved")
    if request.param == "database":
        (copy / "results.duckdb").write_bytes(gzip.decompress((copy / "results.duckdb.gz").read_bytes()))
        return lambda name: {"results": copy / "results.duckdb", "schema": name}
    return lambda name: {"results": copy / name}


@pytest.mark.parametrize("name", ROWS)
def test_every_table_opens(place, name, tmp_path):
    with sqlrules.load(*place(name).values()) as result:
        assert {table: len(getattr(result, table).fetchall()) for table in result.tables} == ROWS[name]
        assert result.run["format_version"] == 1
        assert repr(result)
    assert sqlrules.show(**place(name))
    assert sqlrules.report(**place(name), out=tmp_path / "report.html").stat().st_size


def test_the_association_rules_apply(place):
    lines = pa.table({"order": [1, 1, 2], "product": ["bread", "butter", "bread"]})
    scores = sqlrules.score(source=lines, **place("baskets"))
    assert oracle.rules_in(scores.rule_scores)[oracle.rule(["bread"], ["butter"])] == (1, 2, 1)
    offers = sqlrules.recommend(items="bread", no_fill=True, **place("baskets")).recommendations
    assert offers.select("item, confidence, lift").fetchall() == [("butter", 0.8, 1.6)]


def test_the_decision_rules_apply(place):
    rows = pa.table({"weight": [2, 105]})
    assert sqlrules.predict(source=rows, **place("model")).predictions["prediction"].fetchall() == [
        ("light",),
        ("heavy",),
    ]
    assert len(set(sqlrules.predict(source=rows, **place("clusters")).predictions["prediction"].fetchall())) == 2
    assert '"weight"' in sqlrules.export(**place("model"))


def test_the_rules_are_applied_as_they_were_mined(place, tmp_path):
    """Returns counted, letter case mattered, `NA` was a key, a blank key stayed blank, and NaN was a large number."""
    path = tmp_path / "new.csv"
    path.write_text("order,product,quantity\n1,bread,-1\n,butter,1\n2,BREAD,1\nNA,butter,1\n")
    scores = sqlrules.score(source=path, **place("baskets"))
    assert (scores.run["baskets"], oracle.rules_in(scores.rule_scores)[oracle.rule(["bread"], ["butter"])]) == (
        3,
        (0, 1, 1),
    )
    predicted = sqlrules.predict(source=pa.table({"weight": [float("nan")]}), **place("model")).predictions
    assert predicted["prediction"].fetchall() == [("heavy",)]
