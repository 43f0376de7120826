"""The thresholds that `mine` and `sequences` share."""

from sqlrules.errors import OptionError
from sqlrules.shares import Share, exact

HOW_MUCH, LIMITS = "How much", "Limits"


def check_shares(min_support: Share | None, min_confidence: Share | None, whole: str) -> None:
    """`whole` is what the support is a share of."""
    if min_support is not None and not 0 < exact(min_support) <= 1:
        given = str(min_support)
        hints = [f"{given}%"] * (1 < exact(given) <= 100) + [f"--min-count {given}"] * given.isdigit()
        hint = f"Did you mean {' or '.join(hints)}?" if hints and exact(given) else "Try 0.01, or --min-count."
        raise OptionError(f"--min-support is a share of the {whole}, above 0 and at most 1, not {given}. {hint}")
    if min_confidence is not None and exact(min_confidence) > 1:
        hint = f" Did you mean {min_confidence}%?" if exact(min_confidence) <= 100 else ""
        raise OptionError(f"--min-confidence is a share from 0 to 1, not {min_confidence}.{hint}")
