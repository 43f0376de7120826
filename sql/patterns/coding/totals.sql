-- Count the input's baskets, lines and items.
with items as (
    select
        item,
        sum(lines) as lines,
        sum(keyless_lines) as keyless_lines
    from {{ spellings }}
    group by item
)

select
    (select sum(segments.baskets) from {{ segments }} as segments) as baskets,
    sum(items.lines) as lines,
    sum(items.keyless_lines) as keyless_lines,
    count(items.item) filter (where items.lines > 0) as distinct_items
from items
