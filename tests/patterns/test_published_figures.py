"""Counts that R's arules, SPMF and pyfim give for public data."""

import pytest

import sqlrules


def test_groceries(public_data):
    groceries = public_data / "baskets/groceries.csv"
    with sqlrules.mine(groceries, min_support=0.001, min_confidence=0.5, max_consequent=1) as result:
        by_size = result.rules.aggregate("len(antecedent) + 1 as size, count(*)", "len(antecedent) + 1").order("size")
        assert by_size.fetchall() == [(2, 11), (3, 1461), (4, 3211), (5, 939), (6, 46)]
        [best] = result.rules.order("lift desc").limit(1).select("antecedent, consequent, lift").fetchall()
        assert best == (["Instant food products", "soda"], ["hamburger meat"], pytest.approx(18.99565))
    with sqlrules.mine(groceries, min_support=0.001, min_confidence=0.5) as result:
        assert result.run["rules"] == 5829
    with sqlrules.mine(groceries, min_support=0.006, min_confidence=0.25, max_consequent=1) as result:
        assert result.run["rules"] == 463


@pytest.mark.parametrize(
    ("file", "min_count", "expected"),
    [
        ("baskets/groceries.csv", 10, (13_492, 13_464, 7_794)),
        ("fimi/chess.dat.gz", 2557, (8_227, 5_083, 226)),
        ("fimi/mushroom.dat.gz", 813, (574_431, 4_885, 547)),
        ("fimi/connect.dat.gz", 60_802, (27_127, 3_486, 222)),
        ("fimi/retail.dat.gz", 89, (7_589, 7_572, 3_452)),
        ("fimi/T10I4D100K.dat.gz", 100, (27_532, 26_806, 4_054)),
    ],
)
@pytest.mark.sampled(3)
def test_all_closed_and_maximal_itemsets(public_data, file, min_count, expected):
    def count(kind):
        with sqlrules.mine(public_data / file, min_count=min_count, itemsets=kind, no_rules=True) as result:
            return result.run["itemsets"]

    assert (count("all"), count("closed"), count("maximal")) == expected
