-- Each item's parents, and each parent's: those of another level that all of its items have too.
with sizes as (
    select
        *,
        count(*) over (partition by parent) as item_count
    from {{ parents }}
),

nested as (
    select
        inner_group.parent as item,
        outer_group.parent as ancestor
    from sizes as inner_group
    inner join sizes as outer_group
        on inner_group.match_text = outer_group.match_text and inner_group.level <> outer_group.level
    where (inner_group.item_count, inner_group.level) < (outer_group.item_count, outer_group.level)
    group by inner_group.parent, outer_group.parent, inner_group.item_count
    having count(*) = inner_group.item_count
)

select distinct
    items.item_text as item,
    parents.parent as ancestor
from {{ parents }} as parents
inner join {{ items }} as items on parents.match_text = items.match_text
union all
select
    item,
    ancestor
from nested
