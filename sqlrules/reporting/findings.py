"""Words findings for someone who will paste them into a mail."""

from dataclasses import dataclass

from sqlrules.learning.findings.findings import Finding, Side
from sqlrules.reporting.decision_rules import amount_text


@dataclass(frozen=True)
class Wording:
    target: str
    positive: str | None
    """The class whose share is explained, or None for an amount."""

    @property
    def subject(self) -> str:
        return f"the mean {self.target}" if self.positive is None else f"the share of {self.target} = {self.positive}"

    def overall(self, whole: Finding) -> str:
        return f"In all {_rows(whole.whole)} rows, {self.subject} is {self._level(whole.whole)}."

    def overall_change(self, whole: Finding, baseline: str, segment: str) -> str:
        before, after = whole.whole_baseline, whole.whole
        return (
            f"From {baseline} to {segment}, {self.subject} went from {self._level(before)} to {self._level(after)}, "
            f"in {_rows(before)} and {_rows(after)} rows."
        )

    def unusual(self, finding: Finding) -> str:
        own, whole = finding.own, finding.whole
        return (
            f"Where {finding.text()} ({_rows(own)} rows, {_share(own, whole)}), {self.subject} is {self._level(own)}, "
            f"against {self._level(whole)} overall."
        )

    def change(self, finding: Finding) -> str:
        before, after = finding.own_baseline, finding.own
        shares = f"{_share(before, finding.whole_baseline)} to {_share(after, finding.whole)} of the rows"
        if before.rows and after.rows:
            what = (
                f"{self.subject} went from {self._level(before)} to {self._level(after)}, and the group from {shares}"
            )
        else:
            what = (
                f"{self.subject} is {self._level(before if before.rows else after)}, and the group went from {shares}"
            )
        return (
            f"Where {finding.text()}, {what}. That moves the whole by {self._step(finding.impact)}: "
            f"{self._step(finding.rate)} by its rate, and {self._step(finding.mix)} by the mix."
        )

    def _level(self, side: Side) -> str:
        mean = side.mean or 0
        return amount_text(mean) if self.positive is None else _percent(mean)

    def _step(self, change: float) -> str:
        if self.positive is None:
            return "+" * (change >= 0) + amount_text(change)
        return f"{100 * change:+z.2f} points"


def _rows(side: Side) -> str:
    return f"{side.rows:,.0f}" if side.rows % 1 == 0 else amount_text(side.rows)


def _share(part: Side, whole: Side) -> str:
    return _percent(part.rows / whole.rows)


def _percent(share: float) -> str:
    return f"{100 * share:.2g}%" if 0 < share < 0.01 else f"{share:.1%}"
