"""The sentences in the summary of `mine`."""

from sqlrules.display import PERCENT
from sqlrules.patterns.goal import NEARLY_ALL
from sqlrules.reporting.association.highlights import labels_of
from sqlrules.store.result import Result
from sqlrules.text import counted, listed

_STEPS = "reporting/association"
_COMMONEST = 5


def what_was_found(result: Result) -> str:
    run = result.run
    found = counted(run["itemsets"], "itemset")
    if "rules" in run["tables"]:
        found += f" and {counted(run['rules'], 'rule')}"
    where = f"{counted(run['baskets'], 'basket')} of {counted(run['distinct_items'], 'item')}"
    if "segments" in run["tables"]:
        return f"Found {found} in {where}, over {counted(run['segments'], 'segment')}."
    if not run["baskets"]:
        return "The source holds no baskets."
    share = f"{100 * run['min_count'] / run['baskets']:.3g}%"
    return f"Found {found} in {where}. Each is in {counted(run['min_count'], 'basket')} ({share}) or more."


def about_items(result: Result) -> list[str]:
    items = result.engine.fetch(f"{_STEPS}/commonest_items", items=result.tables["items"], limit=_COMMONEST)
    shares = [(label, count / result.run["baskets"]) for label, count in items]
    # An item is not counted in the segments where it is rare, so there its share is only a lower bound.
    is_exact = "segments" not in result.run["tables"]
    named = [f"{label} ({PERCENT(share)})" if is_exact else label for label, share in shares]
    sentences = [f"Commonest items: {listed(named)}."] * bool(items)
    if universal := [label for label, share in shares if share >= NEARLY_ALL]:
        sentences.append(
            f"Nearly every basket holds {listed(universal)}, and that alone makes many confident rules. "
            "--non-redundant or --without drops them."
        )
    return sentences


def cautions(result: Result) -> list[str]:
    facts, sentences = result.run["facts"], []
    if facts.get("has_order"):
        sentences.append("These rules ignore the order of the lines. For what comes next, run sqlrules sequences.")
    if missing := facts.get("missing_values"):
        verb = "has" if missing["lines"] == 1 else "have"
        sentences.append(
            f"{missing['lines']:,} of {counted(missing['of'], 'line')} {verb} no value, so the sums leave them out."
        )
    if huge := facts.get("huge_baskets"):
        sentences.append(
            f"{PERCENT(huge['share'])} of all pairs come from {counted(huge['baskets'], 'basket')} with "
            f"{huge['size']:,} frequent items or more. --max-basket-size {huge['size'] - 1} leaves those out."
        )
    if tied := facts.get("tied_items"):
        labels = labels_of(result, list(map(str, tied)))
        where = " in some segments" * ("segments" in result.run["tables"])
        sentences.append(
            f"Too many itemsets tied{where}, so the minimum count went up by one. "
            f"These occur together: {listed(labels.get(str(item), item) for item in tied)}."
        )
    if "segments" in result.run["tables"]:
        small = [
            name for (name,) in result.engine.fetch(f"{_STEPS}/small_segments", segments=result.tables["segments"])
        ]
        sentences += [f"Too small to mine: {listed(small)}."] * bool(small)
    return sentences


def why_empty(result: Result) -> str:
    run = result.run
    if top_item := run["facts"].get("top_item"):
        count, baskets = top_item
        return (
            f"No item is frequent: the top support is {count:,}/{baskets:,} ({PERCENT(count / baskets)}). "
            "Lower --min-support or --min-count."
        )
    if not run["baskets"] or run.get("rules") != 0:
        return ""
    if 1 < run["facts"]["longest_itemset"] < (size := run["settings"].get("min_size", 1)):
        return f"No {size} items are together that often, so there is no rule. Try a lower --min-size or --min-count."
    if run["facts"]["longest_itemset"] > 1:
        return "No rule meets the thresholds and constraints. Try a lower --min-confidence."
    return "No two items are together that often, so there is no rule. Try a lower --min-count or --min-support."
