-- Count the sequences in which each tail item follows each item.
with ends as (
    select singles.*
    from {{ ends }} as singles
    where singles.item in (select growing.pattern from {{ growing }} as growing)
),

later as (
    select events.*
    from {{ events }} as events
    where events.is_last_of_tail and events.item in (select growing.pattern from {{ growing }} as growing)
)

select
    ends.pattern as parent,
    later.item,
    true as is_new_step,
    count(*) as count
from ends
inner join later on ends.sequence_id = later.sequence_id
where ends.step < later.step
group by ends.pattern, later.item
