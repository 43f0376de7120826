-- The followers that a candidate ends with. Every longer candidate ends with one of those too.
select later.*
from {{ followers }} as later
semi join {{ candidates }} as candidates on later.item = candidates.last_item and later.follower = candidates.item
