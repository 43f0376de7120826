-- Count the sequences that hold each candidate that adds a tail item.
with ends as (
    select *
    from {{ ends }}
    where has_tail_candidates
)

select
    candidates.parent,
    candidates.item,
    true as is_new_step,
    count(*) as count
from ends
inner join {{ followers }} as later on ends.sequence_id = later.sequence_id and ends.item = later.item and ends.step < later.step
inner join {{ candidates }} as candidates on ends.pattern = candidates.parent and later.follower = candidates.item
group by candidates.parent, candidates.item
