-- Each offer, and whether its trial had hidden that item.
with hidden as (
    select distinct
        trials.trial,
        pairs.stored_value as item
    from {{ trials }} as trials
    inner join {{ pairs }} as pairs on trials.item = pairs.present_value
    where not trials.is_shown
)

select
    offered.trial,
    offered.item,
    hidden.item is not null as is_right
from {{ offered }} as offered
left join hidden on offered.trial = hidden.trial and offered.item = hidden.item
