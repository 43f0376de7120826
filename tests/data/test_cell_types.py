"""The columns of a text file get their true types, however numbers and dates are spelled."""

from datetime import UTC, date, datetime

import pytest

from sqlrules import InputError
from tests.reading import csv_text, read, table, write


def columns(tmp_path, *cells, separator=";", **options):
    """Reads columns of cells, given as text parted by |."""
    rows = enumerate(zip(*(column.split("|") for column in cells), strict=True))
    text = csv_text(["id", *(f"c{n}" for n in range(len(cells)))], [(n, *row) for n, row in rows], separator)
    return list(table(write(tmp_path / "a.csv", text), **options).values())[1:]


def test_numbers(tmp_path):
    spellings = [
        *("1234.5|-0.25|3|", "1234,5|-0,25|3|NA", "1,234.5|-.25|+3|n/a", "1.234,5|−0,25|3,0|#DIV/0!"),
        *("1\xa0234,5|-0,25|3|-", "1'234.5|-0.25|3|?", "1.2345e3|-2.5E-1|3e+00|NaN", "$1,234.50|-$0.25|$3|null"),
        *("1.234,50 €|-0,25 €|3 €|", "1234.5 kg|-0.25 kg|3 kg|", "1234.5%|-0.25%|3%|", "$1234.5|-0.25|3|"),
    ]
    assert columns(tmp_path, *spellings) == [[1234.5, -0.25, 3, None]] * len(spellings)


def test_whole_numbers_stay_exact(tmp_path):
    found = columns(tmp_path, "9007199254740993|NA", "1,234,567|1,234", "1.234.567|1.234")
    assert columns(tmp_path, "+14000000|-13000000") == [[14_000_000, -13_000_000]]
    assert repr(found) == "[[9007199254740993, None], [1234567, 1234], [1234567, 1234]]"


def test_what_only_looks_like_a_number_or_a_date_stays_text(tmp_path):
    texts = ["007|8", "yes|no", "true|NA", "1e5|2e5", "12345678901234567890|1", "1_0|2", "0x1F|2", "2 kg|2 g", "NA|NA"]
    texts += ["1.5|1,5", "1.2.10|1.2.11", "10-19|20-29", "13/01/2024|01/13/2024", "2024-13-45|2024-01-01"]
    texts += ["+4915112345678|+33123456789", "$1|€2", "2 kg|500", "2024-01-31 9 PM|2024-01-31"]
    assert columns(tmp_path, *texts) == [text.split("|") for text in texts]


def test_a_named_column_stays_text(tmp_path):
    assert columns(tmp_path, "1,50|2", "1,50|2", text=["C0", "absent"]) == [["1,50", "2"], [1.5, 2]]


def test_a_nearly_numeric_column_is_reported(tmp_path, caplog):
    assert columns(tmp_path, "1|2|about 3|4") == [["1", "2", "about 3", "4"]]
    assert "'c0' is read as text, because of values such as 'about 3'" in caplog.text
    assert columns(tmp_path, "1 kg|2 g") == [["1 kg", "2 g"]]
    assert "because of numbers in different units: g, kg" in caplog.text


def test_a_mark_that_may_be_either(tmp_path):
    assert columns(tmp_path, "1.234|2", separator=",") == [[1.234, 2]]
    assert columns(tmp_path, "1.234|2", "1,234|2", "0,5|1") == [[1234, 2], [1.234, 2], [0.5, 1]]
    assert columns(tmp_path, "1.234|2", "1,234|2", decimal="point") == [[1.234, 2], [1234, 2]]
    for cells in ("1.234|2", "1,234|2"):
        with pytest.raises(InputError, match=r"'c0', '1.234' may have decimals or thousands.*--decimal"):
            columns(tmp_path, cells)


def test_dates(tmp_path):
    spellings = [
        *("2024-01-31|2024-02-01|", "2024/1/31|2024/2/1|NA", "31/01/2024|01/02/2024|", "1/31/24|2/1/24|"),
        *("31.01.2024|1.2.2024|", "31 Jan 2024|1 FEB 2024|", "31-Jan-24|01-Feb-24|", "2024.01.31|2024.02.01|"),
        *("January 31, 2024|February 1, 2024|", "2024-01-31 00:00:00|2024-02-01T00:00|", "31. 1. 2024|1. 2. 2024|"),
    ]
    assert columns(tmp_path, *spellings) == [[date(2024, 1, 31), date(2024, 2, 1), None]] * len(spellings)


def test_times(tmp_path):
    spellings = ["2024-01-31T14:05:00", "31.01.2024 14:05", "1/31/2024 2:05:00 PM", "Jan 31, 2024, 2:05 pm"]
    spellings += ["2024-01-31 02:05 PM", "2024/1/31 2:05:00 pm", "2024.01.31 2:05PM", "2024-01-31 02:05:00.000 PM"]
    assert columns(tmp_path, "1/31/2024 14:05:00.25") == [[datetime(2024, 1, 31, 14, 5, 0, 250_000)]]
    assert columns(tmp_path, "2024-01-31 12:30 AM") == [[datetime(2024, 1, 31, 0, 30)]]
    assert columns(tmp_path, *spellings) == [[datetime(2024, 1, 31, 14, 5)]] * len(spellings)


def test_a_date_that_may_be_either(tmp_path):
    assert columns(tmp_path, "01/02/2024", date_order="mdy") == [[date(2024, 1, 2)]]
    assert columns(tmp_path, "01/02/2024", "13/02/2024")[0] == columns(tmp_path, "01.02.2024")[0] == [date(2024, 2, 1)]
    with pytest.raises(InputError, match=r"'01/02/2024' may have the day or the month first.*--date-order"):
        columns(tmp_path, "01/02/2024")


def test_a_column_that_baskets_do_not_use_cannot_stop_them(tmp_path):
    path = write(tmp_path / "a.csv", "order;day;item;price\n1;01/02/2024;a;1,234\n")
    assert read(path).by_key == {1: {"a"}}
    assert read(path, by="month(day)", date_order="dmy").by_key == {(2, 1): {"a"}}


def test_the_last_cell_of_a_long_file_counts(tmp_path):
    found = table(write(tmp_path / "a.csv", "a;b;c\n" + "1;2;\n" * 20_000 + "1,5;02;3\n"))
    assert [values[-2:] for values in found.values()] == [[1, 1.5], ["2", "02"], [None, 3]]


def test_negative_numbers_as_accounts_write_them(tmp_path):
    assert columns(tmp_path, "(1.5)|2-|3", "(€1,5)|2-|3", "-\uff11.\uff15|-2|\uff13") == [[-1.5, -2, 3]] * 3


def test_a_time_with_an_offset_is_an_instant(tmp_path):
    spellings = [
        "2024-01-31T14:05:00Z",
        "2024-01-31 15:05:00 +0100",
        "2024-01-31T09:05-05:00",
        "2024-01-31 19:35+05:30",
    ]
    spellings += ["31.01.2024 15:05 +01", "2024-01-31 9:05 AM -05:00", "2024-01-31 14:05:00.000 UTC"]
    assert columns(tmp_path, *spellings) == [[datetime(2024, 1, 31, 14, 5, tzinfo=UTC)]] * len(spellings)


def test_a_stray_word_among_numbers_is_missing_but_among_a_few_codes_it_is_one(tmp_path, caplog):
    amounts, codes = columns(tmp_path, "10|25|31|47|52|68|74|unknown", "2|4|2|4|2|4|2|more")
    assert (amounts, codes[-2:]) == ([10, 25, 31, 47, 52, 68, 74, None], ["2", "more"])
    assert "'c0', took 1 cell among the numbers for missing: 'unknown'" in caplog.text
