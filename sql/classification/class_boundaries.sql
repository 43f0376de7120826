-- Find the neighbouring values of each column between which the class can change.
{% from 'classification/macros.sql' import on_axis %}
with stacked as (
    select
        source.{{ target | name }} as class,
        unnest(range({{ features | length }})) as place,
        unnest([
{% for feature in features %}
            {{ on_axis(feature) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ]) as amount
    from {{ table }} as source
),

judged as (
    select
        place,
        amount,
        case when min(class) = max(class) then min(class) end as only_class
    from stacked
    where amount is not null
    group by place, amount
),

neighbours as (
    select
        place,
        amount as high,
        lag(amount) over ascending as low,
        only_class = lag(only_class) over ascending as same_class,
        count(*) over (partition by place) as distinct_count
    from judged
    window ascending as (partition by place order by amount)
)

select
    place,
    low,
    high,
    distinct_count
from neighbours
where low is not null and same_class is not true
order by place, high
limit {{ most }}
