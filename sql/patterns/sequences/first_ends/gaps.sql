-- How many sequences take each time to a pattern's last step.
select
    pattern,
    gap,
    count(*) as sequences
from {{ ends }}
group by pattern, gap
