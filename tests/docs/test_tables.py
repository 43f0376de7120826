"""docs/tables.md lists the tables and columns that come out, and no others."""

import re
from collections import defaultdict
from pathlib import Path

import pyarrow

import sqlrules

PAGE = Path(__file__).parents[2] / "docs" / "tables.md"
LINES = pyarrow.table({"cart": [1, 1, 2, 2, 3], "sku": list("ababa"), "shop": [1] * 5, "price": [2] * 5})
RECORDS = pyarrow.table({"weight": range(20), "kind": ["light"] * 10 + ["heavy"] * 10})
BY_SEGMENT = ("offers", "sequences", "sequence_rules", "item_changes", "rule_changes", "substitutes", "findings")
SOURCE_COLUMNS = {"cart", "probability_light", "probability_heavy", *RECORDS.column_names}


def documented():
    """The names in the first cell of each row, under each table's heading."""
    sections = re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
    tables = {
        table: set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|([^|]*)", text, re.MULTILINE))))
        for table, text in sections
    }
    tables["rule_details"] |= tables["rules"]
    tables["rule_scores"] = tables["rules"] - {"p_value", "antecedent_value", "consequent_value"}
    tables["recommendation_labels"] = tables["sequence_labels"] = tables["score_labels"]
    for table in ("items", "itemsets", "rules", "rule_details", "rule_scores", "recommendations", *BY_SEGMENT):
        tables[table].add("segment")
    return tables


def test_every_table_and_column_is_listed():
    mined = sqlrules.mine(LINES, by="shop", label="price", parent="shop", value="price", significant=1)
    model = sqlrules.learn(RECORDS, target="kind")
    card = sqlrules.learn(RECORDS, target="kind", scorecard=True)
    applied = (
        card,
        sqlrules.compare(LINES, by="cart > 1"),
        sqlrules.substitutes(LINES, by="shop"),
        sqlrules.explain(RECORDS, target="kind", by="weight % 2"),
        sqlrules.sequences(LINES, sequence="cart", time="price", by="shop", label="price"),
        sqlrules.offers(LINES, by="shop"),
        sqlrules.predict(card, RECORDS),
        sqlrules.score(mined, LINES, by="shop"),
        sqlrules.recommend(mined, LINES),
        sqlrules.predict(model, RECORDS),
    )
    found = defaultdict(set)
    for result in (mined, model, *applied, sqlrules.cluster(RECORDS, k=2)):
        for table in result.tables:
            found[table] |= set(getattr(result, table).columns) - SOURCE_COLUMNS
    assert found == documented()
