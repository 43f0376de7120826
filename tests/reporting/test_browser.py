"""The pages in headless Chromium. Each must run without a console error, and fetch nothing."""

import itertools
import shutil

import pytest

import sqlrules
from tests.reporting.pages import ODD_NAMES

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

WIDE, NARROW = 1280, 375


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def open_report(browser, tmp_path):
    page, complaints, requests = browser.new_page(), [], []
    page.on("console", lambda message: message.type in ("error", "warning") and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: requests.append(request.url))
    file = tmp_path / "report.html"

    def visit(result, width=WIDE):
        page.set_viewport_size({"width": width, "height": 900})
        page.goto(sqlrules.report(result, out=file).as_uri())
        return page

    yield visit
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate("window.ran") is None
    page.close()
    assert complaints == []
    assert requests == [file.as_uri()]


def column(page, name):
    return page.locator(f"#rules td.{name}").all_inner_texts()


def click_on(page, mark):
    """Plotly listens on a layer above its marks."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_each_filter_keeps_the_rules_that_sql_does(open_report, shop):
    page = open_report(shop)

    def expect_rules(condition):
        count = len(shop.rules.filter(condition))
        assert count < len(shop.rules)
        expect(page.locator("#matches")).to_have_text(f"{count} of {len(shop.rules)} rules")
        expect(page.locator("#scatter .point")).to_have_count(count)
        assert len(column(page, "if")) == min(count, 12)

    page.fill("[name=search]", "CAFE bre")
    expect_rules("list_has_all(antecedent || consequent, [1, 2])")
    page.fill("[name=search]", "no such thing")
    expect_rules("false")
    page.click("[type=reset]")
    page.select_option("[name=chosen]", label="tea (7)")
    expect_rules("7 in antecedent or 7 in consequent")
    page.select_option("[name=side]", label="Then")
    expect_rules("7 in consequent")
    page.select_option("[name=segment]", label="south")
    expect_rules("7 in consequent and segment = 'south'")
    page.click("[type=reset]")
    page.select_option("[name=segment]", label="(none)")
    page.fill("[name=confidence]", "50")
    page.fill("[name=lift]", "1.5")
    expect_rules("segment is null and confidence >= 0.5 and lift >= 1.5")
    page.click("[type=reset]")
    expect(page.locator("#matches")).to_have_text(f"{len(shop.rules)} rules")


def test_sorting_paging_and_clicking(open_report, shop):
    page = open_report(shop)
    lifts = [f"{lift:.2f}" for (lift,) in shop.rules.select("round(lift, 2) as lift").order("lift desc").fetchall()]
    page.click("th.lift")
    page.click("#next")
    assert column(page, "lift") == lifts[12:24]
    page.click("th.lift")
    assert column(page, "lift") == lifts[::-1][:12]
    assert page.locator("#rules .doubt").count()
    page.check("[name=sure]")
    assert column(page, "lift")
    assert not page.locator("#rules .doubt").count()

    chosen = page.locator("[name=chosen] option:checked")
    page.locator("#rules .chip").first.click()
    assert chosen.inner_text() in column(page, "if")[0] + column(page, "then")[0]
    page.click("[type=reset]")
    expect(page.locator("#scatter .point")).to_have_count(len(lifts))
    items = page.locator("#network .trace").last
    name = items.locator(".textpoint").first.text_content()
    click_on(page, items.locator(".point").first)
    expect(chosen).to_have_text(name)


def test_items_stay_text_and_their_labels_stay_apart_on_a_phone(open_report):
    page = open_report(sqlrules.mine([ODD_NAMES] * 3 + [["plain"]], min_count=2), NARROW)
    assert set(page.locator("#rules .chip").all_text_contents()) == set(ODD_NAMES)
    labels = page.locator("#network .textpoint")
    expect(labels).to_have_count(len(ODD_NAMES))
    drawn = {text.replace(" ", "") for text in labels.all_text_contents()}
    assert drawn == {name.replace(" ", "") for name in ODD_NAMES}
    assert page.locator("main a, main img").count() == 0
    for one, other in itertools.combinations([label.bounding_box() for label in labels.all()], 2):
        assert any(
            one[at] + one[size] <= other[at] or other[at] + other[size] <= one[at]
            for at, size in (("x", "width"), ("y", "height"))
        )


def test_scored_rules_that_no_basket_holds(open_report):
    mined = sqlrules.mine([["a", "b"], ["c", "d"]] * 2, min_count=2)
    page = open_report(sqlrules.score(mined, [["a", "b"], ["c"]]))
    assert column(page, "confidence") == ["100.0%", "100.0%", "0.0%", ""]
    expect(page.locator("#scatter .point")).to_have_count(2)


def test_decision_rules(open_report, odd_table):
    page = open_report(sqlrules.learn(odd_table, target=ODD_NAMES[0]), NARROW)
    assert page.inner_text("h1") == f"Rules that predict {ODD_NAMES[0]}"
    assert sorted(column(page, "then")) == sorted(ODD_NAMES[:3])
    assert page.locator("#confusion .right").all_inner_texts() == ["10"] * 3
    expect(page.locator("#coverage .bars .point")).to_have_count(2 * 3)


def test_clusters(open_report, odd_table):
    page = open_report(sqlrules.cluster(odd_table, k=3), NARROW)
    assert page.locator("#centres tbody th").all_inner_texts() == odd_table.column_names
    expect(page.locator("#sizes .bartext")).to_have_text(["10"] * 3)
