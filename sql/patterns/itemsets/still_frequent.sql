-- The rows that reach their segment's raised minimum count.
select
    found.* {{ dialect.all_but("min_count") }}, -- noqa: RF02
    segments.min_count
from {{ found }} as found
inner join {{ segments }} as segments on found.segment_id = segments.segment_id
where found.count >= segments.min_count
