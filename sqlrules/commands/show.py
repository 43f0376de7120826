"""The command `show`, which lists the rules of a stored result."""

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.commands.shared.stored import opened
from sqlrules.display import Printed
from sqlrules.options import command


@command(ShowOptions)
def show(options: ShowOptions) -> Printed:
    """List the rules of a saved result.

    Without options, it lists the ten association rules most worth reading, or the whole list of decision rules.
    As CSV or JSON, it lists every rule.

    Example:
        sqlrules show baskets_rules.duckdb --with coffee --sort lift --limit 20
        sqlrules show baskets_rules.duckdb --format csv > rules.csv

    In Python:
        >>> result = sqlrules.mine("baskets.parquet")
        >>> text = sqlrules.show(result, with_="coffee", sort="lift", limit=20)
    """
    with opened(options) as result:
        return result.listing(options).printed(options.format)
