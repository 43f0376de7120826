"""The formats of Weka and SPMF."""

import datetime
import gzip

import pytest

import sqlrules
from sqlrules import InputError
from tests.reading import bag, read, table, write

TILL = bag([["tea", "ice cream"], ["tea", "ice cream", "jam"], ["ice cream"], ["tea"]])


def arff(kind, rows, more=""):
    attributes = "".join(f"@attribute {name} {kind}\n" for name in ("tea", "'ice cream'", "jam"))
    return f"% A till.\n\n@relation till\n{attributes}{more}@data\n" + rows.replace("|", "\n")


@pytest.mark.parametrize("name", ["a.arff", "a.ARFF.gz", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        arff("{ t}", "t,t,?|t, t, 't'|% It's late.||?,t,?|t ? ? % Just tea."),
        arff("{0,1}", "1,1,0|1,1,1|0,1,0|1,0,0").replace("@attribute", "@ATTRIBUTE").replace("\n", "\r\n"),
        arff("{f, t}", "{0 t, 1 t}|{0 t,1 t,2 t}|{1 t, 2 ?}|t,f,f"),
        arff("{t}", "{0 t, 1 t}|{0 t,1 t,2 t}|{1 t}|{0 t}"),
        arff("NUMERIC", "{0 2, 1 1}|{0 1,1 1,2 3}|{1 1}|{0 1}"),
    ],
    ids=range(5),
)
def test_arff_baskets(tmp_path, name, text):
    (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith("gz") else text.encode())
    assert read(tmp_path / name).baskets == TILL


def test_a_nominal_attribute_among_flags_gives_items(tmp_path):
    path = write(tmp_path / "a.arff", arff("{ t}", "t,t,?,high|?,?,t,low|t,?,?,?", "@attribute total { low, high}\n"))
    found = read(path)
    assert found.by_key == {1: {"tea", "ice cream", "total=high"}, 2: {"jam", "total=low"}, 3: {"tea"}}
    assert read(path, **found.guesses).by_key == found.by_key
    assert read(path, ignore="total").by_key[2] == {"jam"}
    assert table(path)["total"] == ["high", "low", None]


def test_arff_values_have_their_declared_types(tmp_path):
    text = r"""@RELATION 'odd ones'
        @attribute "it's" {0,1,2}
        @attribute wind real % In knots.
        @attribute n integer [0, 9]
        @attribute note string
        @attribute at date
        @attribute day DATE "dd/MM/yyyy"
        @DATA
        2, 1.5e1, 3, 'a, \'b\' {50%}', 2024-01-31T08:05:00, "01/02/2024"
        ?,?,?,'?',?,?
        {}
    """
    assert table(write(tmp_path / "a.arff", text)) == {
        "it's": ["2", None, "0"],
        "wind": [15, None, 0],
        "n": [3, None, 0],
        "note": ["a, 'b' {50%}", "?", None],
        "at": [datetime.datetime(2024, 1, 31, 8, 5), None, None],
        "day": [datetime.date(2024, 2, 1), None, None],
    }


def test_learning_from_arff(tmp_path):
    rows = "".join(f"{sky},{'yes' if sky == 1 else 'no'}\n" for sky in (0, 1, 2, 0, 2) * 6)
    path = write(tmp_path / "a.arff", f"@relation x\n@attribute sky {{0,1,2}}\n@attribute go {{yes,no}}\n@data\n{rows}")
    assert sqlrules.learn(path, target="go").decision_rules.select("predicate").fetchall()[0] == ("\"sky\" = '1'",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (arff("real", "1,2,3||1,2"), "line 10: the row does not fit the 3 attributes"),
        (arff("real", "{3 1}"), "line 8: the row does not fit"),
        (arff("real", "1,x,3"), "line 8: the value of 'ice cream' is no number"),
        (arff("date", "?,?,today"), "line 8: the value of 'jam' is no date"),
        (arff("real", "1,2,3,{5}"), "line 8: the row has a weight"),
        (arff("relational", ""), "line 4: an attribute must be"),
        ("a,b\n1,2\n", "is not an ARFF file"),
    ],
    ids=range(7),
)
def test_a_broken_arff_file_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(write(tmp_path / "a.arff", text))


NAMES = "@ITEM=1=tea|@ITEM=2=ice cream|@ITEM=3=jam|@ITEM=-1=/|"


@pytest.mark.parametrize(
    "lines",
    [
        "1 2|1 2 3 |2|% Late.||1",
        "1 2:30:10 20|1 2 3:35:10 20 5|2:20:20|1:10:10",
        "1 -1 2 -1 -2|1 2 -1 1 3 -1 -2|2 -1 -2|1 -1 -2",
        "<0> 1 -1 <7> 2 -1 -2|<3> 1 2 3 -1 -2|<1> 2 -1 -2|<2> 1 -1 -2",
        "1[5] -1 2[1] -1 -2 SUtility:6|1[1] 2[1] 3[1] -1 -2  SUtility:3|2[9] -1 -2 SUtility:9|1[4] -1 -2 SUtility:4",
    ],
)
def test_spmf(tmp_path, lines):
    def baskets(text):
        return read(write(tmp_path / "a.txt", text.replace("|", "\n"))).baskets

    assert baskets(lines) == baskets(f"# Till, 1|{lines}") == bag(["12", "123", "2", "1"])
    assert baskets(NAMES + lines) == baskets(f"@CONVERTED_FROM_ARFF|{lines}|{NAMES}") == TILL
    assert baskets("".join(f"@ITEM={number}=x|" for number in range(4, 1500)) + NAMES + lines) == TILL


def test_a_broken_spmf_line_is_named(tmp_path):
    with pytest.raises(InputError, match="line 3: this is not SPMF's format for sequences: 1 -1 2"):
        read(write(tmp_path / "a.txt", "1 -1 -2\n2 -1 -2\n1 -1 2\n"))


@pytest.mark.parametrize(
    "lines",
    ["10:30:15|11:00:00|10:30:15 9:00:00", "@ann @bo|@bo|#tea @ann 5|7", "3 -1 -2|-1 4|-2|5 -2 -1", "a:1 b:2:3|a:1|c"],
)
def test_other_files_are_not_taken_for_spmf(tmp_path, lines):
    path = write(tmp_path / "a.dat", lines.replace("|", "\n"))
    assert read(path).baskets == bag(line.split() for line in lines.split("|"))
