"""A sheet gives its cells' own values."""

import datetime
import zipfile

import pandas
import pytest
import xlsxwriter

from sqlrules import InputError
from sqlrules.commands.shared.options import EngineOptions
from sqlrules.commands.shared.run import Run
from sqlrules.sources.opened import Request
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source
from tests.reading import TEN, TEN_LINES, bag, read, table

COLUMNS = ["order_id", "item"]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def opened(path, *columns, **options):
    with Run("mine", EngineOptions()) as run, run.engine.tuned(preserve_insertion_order=True):
        source = open_source(run, SourceOptions(path, **options), Request(columns=columns))
        return source, run.engine.fetch("engine/rows", table=source.table)


def test_a_workbook_with_a_cover_sheet_and_a_title(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Cover=[["Read me"]], Sales=[["March"], [], COLUMNS, *TEN_LINES])
    found = read(path)
    assert (found.baskets, found.guesses["sheet"], found.guesses["skip"]) == (bag(TEN), "Sales", 2)
    assert read(path, sheet="2", skip=2).baskets == read(path, sheet="sales").baskets == bag(TEN)
    with pytest.raises(InputError, match="Its sheets are: Cover, Sales"):
        read(path, sheet="April")


def test_a_workbook_keeps_late_text_numbers_and_dates(tmp_path):
    day = pandas.Timestamp("2024-02-01").date()
    rows = [[number, 1.234, day] for number in range(1500)]
    found = table(workbook(tmp_path / "a.xlsx", Data=[["id", "weight", "day"], *rows, ["007", 2, day]]))
    assert (found["id"][-2:], found["weight"][-2:], found["day"][0]) == (["1499", "007"], [1.234, 2], day)


def test_a_workbook_of_baskets(tmp_path):
    assert read(workbook(tmp_path / "a.xlsx", Data=TEN)).baskets == bag(TEN)


def test_small_numbers_durations_and_times(tmp_path):
    noon = datetime.datetime(2024, 2, 1, 12, 30)
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["tiny", "ean", "took", "at"])
        for row, at in enumerate([noon, noon.replace(hour=0, minute=0)], 1):
            sheet.write_row(row, 0, [row * 1.2e-10, 4006381333930 + row])
            sheet.write(row, 2, row * 1.5, book.add_format({"num_format": "[h]:mm"}))
            sheet.write(row, 3, at, book.add_format({"num_format": "yyyy-mm-dd hh:mm"}))
    assert table(tmp_path / "a.xlsx") == {
        "tiny": [1.2e-10, 2.4e-10],
        "ean": [4006381333931, 4006381333932],
        "took": [1.5, 3],
        "at": [noon, datetime.datetime(2024, 2, 1)],
    }


@pytest.mark.parametrize(
    ("cell", "is_computed"),
    [
        ("><f>B2</f><v>0</v>", False),
        ("><f>B2</f><v />", False),
        ("><f>B2</f>", False),
        (' t="str"><f>B2</f><v>tea</v>', True),
        (' t="str"><f>B2</f><v></v>', True),
    ],
)
def test_formulas_without_values_are_refused_in_the_sheet_that_is_read(tmp_path, cell, is_computed):
    first = workbook(tmp_path / "first.xlsx", Plain=[COLUMNS, [1, "jam"]], Sums=[COLUMNS, [1, "tea"], [1, "=B2"]])
    with zipfile.ZipFile(first) as old, zipfile.ZipFile(path := tmp_path / "a.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"><f>B2</f><v>0</v>", cell.encode()))
    assert read(path, sheet="Plain").by_key == {1: {"jam"}}
    if is_computed:
        assert read(path).by_key == {1: {"tea"}}
    else:
        with pytest.raises(InputError, match=r"B3 of the sheet 'Sums'\. Open it in a spreadsheet program and save"):
            read(path)


def test_the_sheet_is_one_with_the_columns_that_options_name(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Members=[["Age", "Has Bought"], [20, "no"]], Lines=[COLUMNS, *TEN_LINES])
    for named, sheet in [("has_bought", "Members"), ("age > 30", "Members"), ("item", "Lines"), ("no", "Lines")]:
        assert opened(path, named)[0].guesses["sheet"] == sheet


def test_a_merged_cell_gives_its_value_as_far_as_it_reaches(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B1:C2", "Sales\nin March")
        sheet.write_row("B3", ["order", "item"])
        sheet.write_column("C4", ["tea", "jam", "gin", "tea"])
        sheet.merge_range("B4:B5", 1)
        sheet.write("B7", 2)
    source, rows = opened(path)
    assert (source.merged_columns, rows) == (["order"], [("1", "tea"), ("1", "jam"), (None, "gin"), ("2", "tea")])
    source, rows = opened(path, keep_blanks=True)
    assert (source.merged_columns, rows[1]) == ([], (None, "jam"))
