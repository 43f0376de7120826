-- Count the classes, the commonest first.
{% from 'learning/macros.sql' import weight_of %}
select
    cast(source.{{ target | name }} as {{ type }}) as class,
    sum({{ weight_of(weights) }}) as row_count
from {{ table }} as source
group by 1
order by 2 desc, 1 asc
limit {{ most }}
