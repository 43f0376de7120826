"""Four ways to propose rules. Each yields them one at a time, and the task's rows shrink in between."""

from collections.abc import Callable, Iterator

from sqlrules.learning.searches.beam import specialize, star
from sqlrules.learning.searches.generalize import generalize
from sqlrules.learning.searches.task import Found, Task
from sqlrules.learning.searches.tree import tree

Search = Callable[[Task], Iterator[Found]]
SEARCHES: dict[str, Search] = {"specialize": specialize, "star": star, "generalize": generalize, "tree": tree}
