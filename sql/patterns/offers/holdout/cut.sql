-- The start of the first basket to test on. Baskets of one time stay together.
with times as (
    select
        start,
        count(*) as baskets
    from {{ starts }}
    where start is not null
    group by start
),

running as (
    select
        start,
        {% if holdout.days %}
        max(start) over () - start < {{ holdout.days * microseconds_a_day }} as is_later
        {% else %}
        sum(baskets) over (order by start desc) - baskets < round({{ holdout.share }} * sum(baskets) over (), 6) as is_later
        {% endif %}
    from times
)

select min(start) as start
from running
where is_later
