-- The segments in their order, as text, and the rows that have none.
select
    cast(source.{{ by | name }} as varchar) as name,
    count(*) as row_count
from {{ table }} as source
group by source.{{ by | name }}
order by source.{{ by | name }}
limit {{ most }}
