"""What `compare`, `substitutes` and `explain` share: the risk of a false finding, and the baseline."""

import re
from collections.abc import Sequence
from typing import Any

from sqlrules import options
from sqlrules.commands.shared.options import WHICH
from sqlrules.commands.shared.run import Run
from sqlrules.errors import InputError, OptionError
from sqlrules.shares import Share, exact
from sqlrules.text import listed


def significant_option() -> Any:
    help = "The risk of any false finding, allowing for all that was searched."
    return options.number(help, WHICH, default=0.05, metavar="ALPHA")


def alpha_of(significant: Share) -> float:
    if not 0 < exact(significant) <= 1:
        raise OptionError(f"--significant is a risk above 0 and at most 1, such as 0.05, not {significant}.")
    return float(exact(significant))


def baseline_among(run: Run, segments: Sequence[str | None], given: object) -> int:
    """Its place among the segments, which are text. With none given, it is the first."""
    if len(segments) < 2:
        raise InputError(f"--by needs two values or more to compare, and it has: {listed(segments) or 'none'}.")
    if given is None:
        run.guess(baseline=segments[0])
        return 0
    wanted = str(given).strip().casefold()
    for spelling in (str, _without_zeros):
        for place, segment in enumerate(segments):
            if spelling(str(segment).casefold()) == spelling(wanted):
                return place
    raise OptionError(f"--baseline: --by has no value {str(given)!r}. It has: {listed(segments)}.")


def _without_zeros(text: str) -> str:
    """`2024.0` is the year 2024, and `2024-03` the month that starts on its first day."""
    return re.sub(r"(\.0+|(-01)?-01( 00:00:00)?| 00:00:00)$", "", text)
