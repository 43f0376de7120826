-- For each item of a sequence, the later tail items that make a frequent pair with it, each at its last step.
with tail_pairs as (
    select
        parent,
        item
    from {{ pairs }}
    where bit = 0
),

ends as (
    select singles.*
    from {{ ends }} as singles
    where singles.item in (select tail_pairs.parent from tail_pairs)
),

later as (
    select events.*
    from {{ events }} as events
    where events.is_last_of_tail and events.item in (select tail_pairs.item from tail_pairs)
)

select
    ends.sequence_id,
    ends.item,
    later.item as follower,
    later.step
from ends
inner join later on ends.sequence_id = later.sequence_id and ends.step < later.step
inner join tail_pairs on ends.item = tail_pairs.parent and later.item = tail_pairs.item
