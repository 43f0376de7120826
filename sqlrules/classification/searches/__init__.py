"""Four ways to propose rules. Each yields them one at a time, and the task's rows shrink in between."""

from collections.abc import Callable, Iterator

from sqlrules.classification.searches.beam import specialize, star
from sqlrules.classification.searches.generalize import generalize
from sqlrules.classification.searches.tree import tree
from sqlrules.classification.task import Found, Task

Search = Callable[[Task], Iterator[Found]]
SEARCHES: dict[str, Search] = {"specialize": specialize, "star": star, "generalize": generalize, "tree": tree}
