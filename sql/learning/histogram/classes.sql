-- Count the classes, the commonest first.
select
    cast(source.{{ target | name }} as {{ type }}) as class,
    count(*) as row_count
from {{ table }} as source
group by 1
order by 2 desc, 1 asc
limit {{ most }}
