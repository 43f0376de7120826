"""Options are checked the same way for Python and for the command line."""

import inspect
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sqlrules import OptionError, options
from sqlrules.shares import Share, exact
from sqlrules.text import as_flags

Crust = Literal["soft", "hard"]


@dataclass
class BakeOptions(options.Options):
    dough: str = options.argument("What to bake.", "DOUGH", required=True)
    _: KW_ONLY
    loaves: int = options.integer("How many.", "Oven", default=1, most=1000)
    salt: Share | None = options.number("How salty.", "Oven")
    with_: tuple = options.repeated("A topping.", "Oven", "ITEM")
    crust: Crust | None = options.choice("The crust.", "Oven", Crust)
    slice: bool = options.flag("Slice it.", "Oven")


@options.command(BakeOptions)
def bake(given: BakeOptions) -> dict:
    return given.settings()


def test_text_and_python_values_give_the_same_settings():
    expected = {"loaves": 3, "with_": ("seeds",), "crust": "soft"}
    assert bake("rye", loaves="3", with_="seeds", crust="SOFT") == expected
    assert bake("rye", loaves=3, with_=["seeds"], crust="soft", slice=False) == expected


def test_none_means_the_default():
    assert bake("rye", loaves=None, with_=None) == {"loaves": 1}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"dough": None}, "DOUGH is required"),
        ({"loaves": 0}, "--loaves must be a whole number of 1 or more"),
        ({"loaves": 1.5}, "--loaves must be a whole number"),
        ({"loaves": 1001}, "1,000 at most"),
        *(({"salt": bad}, "--salt must be a number") for bad in (-1, "nan", "1e999999999", "1/0", "some", "")),
        ({"crust": "burnt"}, "one of soft, hard"),
        ({"lofs": 1}, "lofs"),
    ],
)
def test_a_bad_value_names_its_option(keywords, message):
    with pytest.raises(OptionError, match=message):
        bake(**{"dough": "rye"} | keywords)


@settings(derandomize=True)
@given(st.integers(0, 10_000))
def test_a_share_is_read_as_written(parts):
    share = Fraction(parts, 10_000)
    for spelling in (parts / 10_000, f"{parts / 100}%", f" {parts}/10000 ", share):
        assert exact(spelling) == share


def test_the_signature_shows_the_options():
    assert list(inspect.signature(bake).parameters) == ["dough", "loaves", "salt", "with_", "crust", "slice"]


def test_flags_are_ready_to_paste():
    assert as_flags({"with_": ["a b", "c"], "no_rules": True}) == "--with 'a b' --with c --no-rules"
