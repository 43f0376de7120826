-- The ends of the child patterns.
select
    children.pattern,
    extended.sequence_id,
    extended.time,
    extended.name_rank,
    extended.step,
    extended.reach,
    extended.deadline
from {{ extended }} as extended
inner join {{ children }} as children
    on extended.parent = children.parent and extended.item = children.item and extended.is_new_step = children.is_new_step
