-- How many items are needed, and how far their codes, ranks and counts reach.
select
    count(*) as items,
    coalesce(max(code), 0) as last_code,
    coalesce(max(rank) + 1, 0) as widest,
    coalesce(max(lines), 0) as most_lines,
    coalesce(min(min_count), 1) as min_count
from {{ needed }}
