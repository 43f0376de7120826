"""A password, token or key in a query, a condition or a URL goes nowhere."""

import traceback
from pathlib import Path

import duckdb
import pytest

import sqlrules
from sqlrules.cli.invoke import _source_stem
from sqlrules.redaction import redacted

SECRETS = [
    "postgresql://ann:§@db.invalid:5432/shop",
    "postgresql:/ann:§@db.invalid/shop",
    "https://§@files.invalid/a.csv",
    "https://files.invalid/a.csv?X-Amz-Credential=§&X-Amz-Signature=§",
    "https://files.invalid/a.csv?sv=2024&sig=§#top",
    "https://files.invalid/a.csv?key=§",
    "md:shop?motherduck_token=§",
    "postgres_scan('host=db password=§ dbname=shop', 'public', 'lines')",
    "postgres_scan('host=db password = § dbname=shop', 'public', 'lines')",
    "postgres_scan('password=''§'' dbname=shop')",
    "odbc_scan('Uid=ann;PWD=§;Server=db')",
    "odbc_scan('Uid=ann;Pwd={§};Server=db')",
    'postgres_scan("host=db password=§")',
    "select 1 -- it's password=§",
    "'AccountName=shop;AccountKey=§'",
    "create secret (type s3, key_id '§', secret '§', session_token '§', region 'eu')",
    "attach 'shop.db' (encryption_key '§')",
    "scan('db', user = 'ann', password = '§')",
    "scan(api_key := $$§$$, token => '§')",
    "get(headers := {'Authorization': '§'})",
    "get(map(['Authorization'], ['Bearer §']))",
    "set s3_secret_access_key = '§'",
]


@pytest.mark.parametrize("text", SECRETS)
def test_each_spelling_of_a_secret_is_hidden(text):
    assert redacted(text.replace("§", "hunter2")) == text.replace("§", "***")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mysql://ann:p@ss/w:rd@db/shop", "mysql://ann:***@db/shop"),
        ("from scan('mysql://ann:it''s@db') where mail = 'a@b'", "from scan('mysql://ann:***@db') where mail = 'a@b'"),
        ("scan('password=''two words'' host=db')", "scan('password=''***'' host=db')"),
        ("(secret 'it''s mine')", "(secret '***')"),
    ],
)
def test_a_secret_with_odd_characters_is_hidden_whole(text, expected):
    assert redacted(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "select password, token, secret as key from users where password is not null",
        "where token = 'the' and key='a' and (password = 'x' or pwd=old_pwd) and token=5",
        "select 'a' as item from t where password=other and item in ('key=5', 'monkey=2', 'tokens=3', 'bearer bonds')",
        "https://files.invalid:8080/users/@ann/a.csv?page=2&monkey=1",
        "abfss://sales@shop.invalid/a.parquet",
        r"C:/data/a:b.csv",
    ],
)
def test_ordinary_sql_and_data_stay(text):
    assert redacted(text) == text


def everything_written():
    files = [file for file in Path().rglob("*") if file.is_file()]
    return " ".join(map(str, files)) + "".join(file.read_text(errors="ignore") for file in files)


@pytest.mark.parametrize("out", ["rules.duckdb", "rules/"])
def test_a_run_keeps_no_secret(cli, baskets, out):
    query = f"from '{baskets}' where 'host=db password=hunter2' <> ''"
    where = "item <> 'https://ann:hunter2@files.invalid'"
    outcomes = [
        cli("mine", "--query", query, "--where", where, "--out", out, "--sql-log", "run.sql", "--json"),
        cli("report", out, "--out", "report.html"),
    ]
    assert [outcome.code for outcome in outcomes] == [0, 0]
    run = sqlrules.load(out).run
    assert run["source"] == run["settings"]["query"] == query.replace("hunter2", "***")
    assert "hunter2" not in repr(outcomes) + repr(run) + everything_written()


@pytest.mark.parametrize(
    "options",
    [
        {"query": "from no_such_scan('host=db password=hunter2')"},
        {"query": "select cast('password=hunter2' as int)"},
        {"query": "select f(1, password := 'hunter2"},
        {"source": "sales.parquet", "where": "cast('pwd=hunter2' || item as int) > 0"},
        {"source": "nowhere://ann:hunter2@files.invalid/a.csv?token=hunter2"},
    ],
)
def test_an_error_tells_no_secret(cli, baskets, options):
    with pytest.raises(sqlrules.Error) as raised:
        sqlrules.mine(**options, sql_log="run.sql")
    flags = [
        word for name, value in options.items() for word in ([value] if name == "source" else [f"--{name}", value])
    ]
    outcome = cli("mine", *flags)
    assert outcome.code == 2
    assert "hunter2" not in "".join(traceback.format_exception(raised.value)) + outcome.err + everything_written()


@pytest.mark.parametrize(
    ("url", "stem"), [("mysql://ann:hunter2@db", "db"), ("https://files.invalid/sales.csv?sig=hunter2/x@y", "sales")]
)
def test_a_default_name_tells_no_secret(url, stem):
    assert _source_stem({"source": url}) == stem


def test_data_and_repeated_options_that_look_like_secrets_stay(tmp_path):
    lines = duckdb.sql("select range // 2 as basket, 'pwd=' || range % 2 as item, 'x' as password from range(4)")
    by, log = "concat(password, 'token=1')", tmp_path / "run.sql"
    rules = sqlrules.mine(lines, basket="basket", item="item", by=by, consequent="pwd=1", sql_log=log)
    assert (rules.run["settings"]["by"], rules.run["settings"]["consequent"]) == (by, ["pwd=1"])
    assert "***" not in log.read_text()
    offers = sqlrules.recommend(rules, lines.filter("item = 'pwd=0'")).recommendations
    assert offers.select("segment, item").fetchall() == [("xtoken=1", "pwd=1")] * 2
