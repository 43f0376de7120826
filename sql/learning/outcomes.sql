-- Count the rows by the model's verdict, which is the rule that decides them or their points, and by their true class.
{% from 'learning/macros.sql' import weight_of %}
with decided as (
    select
        {{ verdict }} as verdict,
        cast(source.{{ target | name }} as varchar) as class,
        {{ weight_of(weights) }} as weight
    from {{ table }} as source
)

select
    verdict,
    class,
    sum(weight) as row_count
from decided
group by verdict, class
order by verdict, class
