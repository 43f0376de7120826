"""Words a test of recommendations on later baskets."""

from collections.abc import Mapping
from typing import Any

from sqlrules.display import PERCENT, Column, Grid
from sqlrules.text import counted

_TASKS = {"page": "on a product's page", "cart": "in a cart"}
_VERDICTS = {
    "better": "beat the best sellers",
    "level": "do not clearly beat the best sellers",
    "worse": "lose to the best sellers",
}


def hit_rate_blocks(scores: Mapping[str, Any], subject: str, which: str = "") -> list[str | Grid]:
    """`subject` is what was tested, such as "the rules". `which` says more about the baskets."""

    def rate(measures: Mapping[str, float]) -> str:
        return f"{measures['hit_rate']:.1%} ({measures['low']:.1%} to {measures['high']:.1%})"

    columns = [Column("task"), Column("hit rate", str), Column("best sellers", str)]
    columns += [Column("precision", PERCENT), Column("items offered", PERCENT)]
    rows = [
        [task, rate(each), rate(each["best_sellers"]), each["precision"], each["coverage"]]
        for task in _TASKS
        if (each := scores[task])
    ]
    title = f"Tested on {counted(scores['baskets'], 'basket')}{which}, with {counted(scores['limit'], 'offer')} each"
    page, cart = (_VERDICTS[scores[task]["verdict"]] for task in _TASKS)
    verdict = f"{page} {_TASKS['page']}, and {'' if page == cart else cart + ' '}{_TASKS['cart']}"
    return [
        Grid(columns, rows, title),
        f"{subject.capitalize()} {verdict}. A page shows one item, and hits if it offers any other of the basket. "
        "A cart shows all but one, and hits if it offers that one. The intervals are at 95%.",
    ]
