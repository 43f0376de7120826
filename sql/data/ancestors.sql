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
        on inner_group.item_text = outer_group.item_text and inner_group.level <> outer_group.level
    where (inner_group.item_count, inner_group.level) < (outer_group.item_count, outer_group.level)
    group by inner_group.parent, outer_group.parent, inner_group.item_count
    having count(*) = inner_group.item_count
)

select
    item_text as item,
    parent as ancestor
from {{ parents }}
where item_text in (select sold.item_text from {{ items }} as sold)
union all
select
    item,
    ancestor
from nested
