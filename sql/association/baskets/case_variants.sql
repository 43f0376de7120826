-- Items that differ only by letter case.
select
    min(item) as one,
    max(item) as other
from {{ spellings }}
where lines > 0
group by lower(item)
having min(item) <> max(item)
order by one
