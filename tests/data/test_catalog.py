"""Labels and parents, from the source or from a catalog."""

import pyarrow
import pytest

from sqlrules import InputError, OptionError
from tests.reading import read, write

SALES = pyarrow.table({"order": [1, 1, 1, 2, 3, 4], "item": ["cola", "tonic", "nuts", " cola", "nuts", None]})


def test_the_label_is_the_most_frequent_then_the_first():
    names = ["z", "z ", "y", None, None, None, "q", "p"]
    source = pyarrow.table({"order": range(8), "sku": [1] * 6 + [2] * 2, "name": names})
    assert read(source, label="name").labels == {1: "z", 2: "p"}


def test_a_catalog_is_matched_by_the_items_text(tmp_path, caplog):
    catalog = write(tmp_path / "products.csv", "name;code;SKU\nSeven;1;7\nBond;2;007\nPost;3;POST\n")
    assert read(pyarrow.table({"order": [1, 1], "sku": [7, 8]}), catalog=catalog, label="name").labels == {7: "Seven"}
    assert "lacks 1 item of 2, such as '8'" in caplog.text
    with pytest.raises(InputError, match="holds none of the items"):
        read(SALES, catalog=catalog, label="name")
    with pytest.raises(InputError, match="--label: there is no column 'title'"):
        read(SALES, catalog=catalog, label="title")


@pytest.mark.parametrize("levels", [["category", "department"], ["department", "category"]])
def test_parents_join_the_baskets(levels):
    catalog = {"item": ["cola", "tonic", "nuts", "nuts"], "category": ["drinks"] * 2 + ["snacks"] * 2}
    found = read(SALES, catalog=pyarrow.table({**catalog, "department": ["food"] * 4}), parent=levels)
    assert (found.by_key[2], found.by_key[4]) == ({"cola", "drinks", "food"}, set())
    assert len(found.lines) == 5 * 3 + 1
    groups = {("cola", "drinks"), ("tonic", "drinks"), ("nuts", "snacks")}
    assert found.ancestors == groups | {(name, "food") for name in ("cola", "tonic", "nuts", "drinks", "snacks")}


def test_a_parent_named_like_an_item_or_another_level_stays_apart():
    source = pyarrow.table({"order": [1, 2], "item": ["ham", "tea"], "kind": ["ham", "hot"], "aisle": ["ham", "hot"]})
    found = read(source, parent=["kind", "aisle"])
    assert found.by_key == {1: {"ham", "ham (kind)", "ham (aisle)"}, 2: {"tea", "hot", "hot (aisle)"}}
    assert ("ham (kind)", "ham (aisle)") in found.ancestors


def test_parents_make_items_text_and_carry_their_value():
    source = pyarrow.table({"order": [1, 1], "sku": [7, 8], "kind": ["x", None], "name": ["a", "b"], "price": [2, 3]})
    found = read(source, parent="kind", label="name", value="price", max_basket_size=2)
    assert {line["item"]: line["value"] for line in found.lines} == {"7": 2, "x": 2, "8": 3}
    assert found.labels == {"7": "a", "8": "b"}


def test_a_row_of_several_items_cannot_label_them():
    with pytest.raises(OptionError, match="--label needs --catalog"):
        read(pyarrow.table({"items": [["a"]], "name": ["x"]}), label="name")
