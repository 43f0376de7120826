"""Sequences as people keep them give the same rules."""

from datetime import timedelta

import pyarrow as pa
import pytest

import sqlrules

ORDERS = """order_id,customer_id,order_date,sku,name,quantity
1,ann,2024-01-01,P,printer,1
2,ann,2024-01-21,I,ink,2
3,ann,2024-03-01,I,ink,1
4,bob,2024-02-01,P,printer,1
5,bob,2024-02-27,I,ink,1
6,bob,2024-03-20,I,ink,1
"""
RULES = [("ink → ink", 2, 31, True), ("printer → ink", 2, 23, False), ("printer → ink → ink", 2, 31, True)]


def rules_of(result):
    return result.sequence_rules.select("rule, count, median_gap, is_repeat").order("rule").fetchall()


@pytest.fixture
def file(tmp_path):
    def write(text, name="lines.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_orders_need_no_option(cli, file):
    ran = cli("sequences", file(ORDERS))
    assert "--sequence customer_id --time order_date --item sku --label name" in ran.err
    new, again = (" ".join(part.split()) for part in ran.out.split("What comes again"))
    assert "printer → ink 100.0% 23 days 2" in new
    assert "ink → ink 100.0% 31 days 2" in again
    assert "printer → ink 100" not in again
    assert rules_of(sqlrules.load("lines_sequences.duckdb")) == RULES


def test_show_lists_rules_and_patterns(cli, file):
    cli("sequences", file(ORDERS), "--out", "rules/")
    header, *rows = cli(
        "show", "rules/", "--format", "csv", "--with", "printer", "--sort", "median_gap"
    ).out.splitlines()
    assert header.startswith("antecedent,consequent,rule,count")
    assert [row.split(",")[:2] for row in rows] == [["P → I", "I"], ["P", "I"]]
    cli("sequences", "lines.csv", "--no-rules", "--out", "patterns/")
    assert "printer → ink → ink" in cli("show", "patterns/").out
    assert "--sort must be one of length, count, support" in cli("show", "patterns/", "--sort", "lift").err
    assert cli("report", "rules/").code == 0


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("7,ann,,P,printer,1", "Left out 1 line with no order_date."),
        ("7,,2024-04-01,P,printer,1", "Left out 1 line with no customer_id."),
        ("7,ann,2024-04-01,I,ink,-1\n8,bob,2024-04-01,I,ink,-1", "Left out 2 lines whose quantity is zero or less"),
    ],
)
def test_lines_that_are_no_step_are_reported(file, caplog, line, notice):
    assert rules_of(sqlrules.sequences(file(ORDERS + line))) == RULES
    assert notice in caplog.text


@pytest.mark.parametrize(
    ("span", "found"), [("26d", True), (26, True), (timedelta(days=26), True), ("623h", False), ("3w", False)]
)
def test_a_gap_is_inclusive(file, span, found):
    assert (RULES[1] in rules_of(sqlrules.sequences(file(ORDERS), max_gap=span))) == found


@pytest.mark.parametrize(
    "text",
    [
        "session_id,user_id,ts,url\n1,9,2024-05-01 09:00:00,a\n1,9,2024-05-01 09:30:00,b\n"
        "2,9,2024-05-02 23:50:00,a\n2,9,2024-05-03 00:20:00,b",
        "Visit;Date;Time;Page\n1;20.05.2024;9:00;a\n1;20.05.2024;9:30;b\n2;21.05.2024;23:50;a\n2;22.05.2024;00:20;b",
        "case_id,activity,at\n1,a,2024-05-01T11:00:00+02:00\n1,b,2024-05-01T09:30:00Z\n2,b,2024-05-01T08:30:00-01:00\n2,a,2024-05-01T09:00:00Z",
        "visit,time,event\n1,09:00,a\n1,09:30,b\n2,10:15,b\n2,9:45,a",
    ],
    ids=["sessions", "a date and a time", "offsets", "times of day"],
)
def test_clicks_need_no_option(file, text):
    result = sqlrules.sequences(file(text))
    assert rules_of(result) == [("a → b", 2, pytest.approx(1 / 48), False)]
    assert "30 minutes" in repr(result)
    pinned = {name: result.run["settings"][name] for name in ("sequence", "time", "item")}
    assert rules_of(sqlrules.sequences(file(text), **pinned, max_gap="30m")) == rules_of(result)
    with pytest.raises(sqlrules.OptionError, match="needs a unit"):
        sqlrules.sequences(file(text), max_gap=30)


@pytest.mark.parametrize(
    ("text", "rule", "gap"),
    [
        ("1 -1 2 3 -1 -2\n1 -1 2 -1 -2\n3 -1 -2\n", "1 → 2", 1),
        (
            "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=jam\n<0> 1 -1 <4> 2 3 -1 -2\n<1> 1 -1 <3> 2 -1 -2\n",
            "tea → jam",
            3,
        ),
        ("1[5] -1 2[1] 3[2] -1 -2 SUtility:8\n1[1] -1 2[1] -1 -2 SUtility:2\n", "1 → 2", 1),
        ("home cart\nhome shoes cart pay\nbags\n", "home → cart", 1.5),
    ],
    ids=["plain", "names and times", "utilities", "a sequence on each line"],
)
def test_files_of_sequences(file, text, rule, gap):
    result = sqlrules.sequences(file(text, "sequences.txt"))
    assert rules_of(result) == [(rule, 2, gap, False)]
    assert result.run["baskets"] == sum(not line.startswith("@") for line in text.splitlines())


def test_a_list_for_each_order_is_one_step():
    table = pa.table({"user": [1, 1, 2, 2], "day": [1, 3, 1, 5], "items": [["a", "b"], ["c"], ["b", "a"], ["c"]]})
    found = rules_of(sqlrules.sequences(table, max_step_size=2))
    assert found == [("a + b → c", 2, 3, False), ("a → c", 2, 3, False), ("b → c", 2, 3, False)]


def test_mine_points_here_where_order_matters(file):
    assert "sqlrules sequences" in repr(sqlrules.mine(file("visit,step,page\n1,1,a\n1,2,b\n2,1,a\n2,2,b")))
    assert "sqlrules sequences" not in repr(sqlrules.mine(file(ORDERS)))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("order_id,day,item\n1,1,a", {}, "Cannot tell whose lines make a sequence"),
        ("visit,item\n1,a", {}, "Cannot tell what orders the lines"),
        ("visit,step,item\n1,first,a", {}, "needs dates or numbers"),
        ("visit,step,item\n1,1,a", {"within": "3d"}, "holds plain numbers"),
        ("visit,step,item\n1,1,a", {"within": "soon"}, "such as 30d"),
        ("visit,step,item\n1,1,a", {"basket": "visit"}, "Name the visit or the customer in `sequence`"),
    ],
)
def test_what_cannot_be_read_says_why(file, text, options, message):
    with pytest.raises(sqlrules.Error, match=message):
        sqlrules.sequences(file(text), **options)
