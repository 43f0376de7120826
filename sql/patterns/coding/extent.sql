-- How far the codes and counts of the needed items reach.
select
    coalesce(max(code), 0) as last_code,
    coalesce(max(local_code) + 1, 0) as segment_items,
    coalesce(max(lines), 0) as most_lines,
    coalesce(min(min_count), 1) as min_count
from {{ needed }}
