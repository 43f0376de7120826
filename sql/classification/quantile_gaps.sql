-- Find the neighbouring values between which to cut each column into bins of about equal weight.
{% from 'classification/macros.sql' import on_axis, row_hash %}
with stacked as (
    select
        unnest(range({{ features | length }})) as place,
        unnest([
{% for feature in features %}
            {{ on_axis(feature) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ]) as amount
    from {{ table }} as source
{% if one_in > 1 %}
    where {{ row_hash(hashed) }} % {{ one_in }} = 0
{% endif %}
),

counted as (
    select
        place,
        amount,
        count(*) as row_count
    from stacked
    where amount is not null
    group by place, amount
),

-- The cap keeps a heavy value, such as 0, from using up the bins.
capped as (
    select
        place,
        amount,
        least(row_count, {{ heaviest }}) as weight
    from counted
),

totals as (
    select
        place,
        count(*) as distinct_count,
        cast(sum(weight) as bigint) as total
    from capped
    group by place
),

running as (
    select
        place,
        amount as high,
        weight,
        lag(amount) over ascending as low,
        lag(weight) over ascending as low_weight,
        cast(sum(weight) over ascending as bigint) - weight as below
    from capped
    window ascending as (partition by place order by amount rows unbounded preceding)
)

-- A value falls in the bin of its middle row.
select
    running.place,
    running.low,
    running.high,
    totals.distinct_count
from running
inner join totals on running.place = totals.place
where
    running.low is not null
    and (
        totals.distinct_count <= {{ bins }}
        or {{ bins }} * (2 * running.below - running.low_weight) // (2 * totals.total)
        < {{ bins }} * (2 * running.below + running.weight) // (2 * totals.total)
    )
order by running.place, running.high
