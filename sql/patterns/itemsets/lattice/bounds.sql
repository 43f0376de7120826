-- The lowest of the segments' minimum counts, and the frequent item with the longest name.
with names as (
    select cast(items.item as string) as name
    from {{ items }} as items
    inner join {{ segments }} as segments on items.segment_id = segments.segment_id
    where items.count >= segments.min_count
)

select
    (select coalesce(min(segments.min_count), 1) from {{ segments }} as segments) as min_count,
    max_by(names.name, length(names.name)) as longest_name
from names
