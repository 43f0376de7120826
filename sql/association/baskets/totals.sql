-- Count the input's lines and items.
select
    coalesce(sum(lines), 0) as lines,
    coalesce(sum(keyless_lines), 0) as keyless_lines,
    count(distinct case when lines > 0 then item end) as distinct_items,
    count(distinct case when lines > 0 then lower(cast(item as string)) end) as caseless_items
from {{ spellings }}
