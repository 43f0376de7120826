"""An error says what the user can act on, and a fault in our own SQL says where it is."""

import pytest

import sqlrules
from tests.results.toy import toy


def test_the_guesses_come_before_the_error(cli, baskets):
    lines = cli("mine", baskets, "--by", "nothing").err.splitlines()
    assert [line.split()[0] for line in lines[:2]] == ["Using", "Error:"]
    assert "--item item" in lines[0]


def test_an_engine_error_names_its_step_and_carries_its_sql():
    with pytest.raises(sqlrules.EngineError) as raised:
        toy(select="select nothing")
    assert str(raised.value).startswith('The step engine/rows failed. Referenced column "nothing"')
    assert raised.value.step == "engine/rows"
    assert "from (select nothing)" in raised.value.sql
    assert raised.value.sql in raised.value.__notes__[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sales.parquet", "--where", "nothing > 0"], 'columns. Referenced column "nothing"'),
        (["sales.parquet", "--by", "no_such(item)"], "'coffee'. Scalar Function with name no_such"),
        (["sales.parquet", "--where", "cast(item as int) > 0"], "Error: Could not convert string"),
        (["--query", "selekt 1"], "--query failed. syntax error"),
    ],
)
def test_a_mistake_in_the_users_sql_is_told_plainly(cli, baskets, arguments, message):
    error = cli("mine", *arguments).err
    assert message in error
    assert (error.count("Error"), "step" in error) == (1, False)
