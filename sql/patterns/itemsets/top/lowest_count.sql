-- The lowest of the segments' minimum counts.
select min(min_count) as min_count
from {{ segments }}
