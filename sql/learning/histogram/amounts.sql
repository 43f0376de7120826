-- Find the mean and variance of an amount. Its values are added up in order, so that no order of rows can change a sum.
{% from 'learning/macros.sql' import weight_of %}
with amounts as (
    select
        cast(source.{{ target | name }} as double) as amount,
        {{ weight_of(weights) }} as weight
    from {{ table }} as source
),

centre as (
    select
        sum(weight) as row_count,
        sum(weight * amount order by weight * amount) / sum(weight) as mean
    from amounts
),

deviations as (
    select amounts.weight * (amounts.amount - centre.mean) * (amounts.amount - centre.mean) / centre.row_count as square
    from amounts
    cross join centre
)

select
    centre.row_count,
    centre.mean,
    (select sum(deviations.square order by deviations.square) from deviations) as variance
from centre
