-- For a step of Newton's method: the gradient of the loss for each rule, and its curvature for each pair of rules.
{% from 'learning/macros.sql' import curvature, expected, rounded %}
{% set gradient %}outcome - weight * {{ expected(is_amount) }}{% endset %}
{% set weighted_curvature %}weight * {{ curvature(is_amount) }}{% endset %}
{% set explained %}points * (2 * outcome - weight * points){% endset %}
with scored as (
    select
        fired,
        weight,
        outcome,
        list_sum(list_transform(fired, lambda number: list_extract({{ points }}, number + 1))) as points
    from {{ patterns }}
),

each_rule as (
    select
        fired,
        weight,
        {{ rounded(gradient, weights) }} as gradient,
        {{ rounded(weighted_curvature, weights) }} as curvature,
        {{ rounded(explained, weights) }} as explained,
        unnest(fired) as one_rule
    from scored
),

each_pair as (
    select
        * exclude (fired),
        unnest(fired) as other_rule
    from each_rule
)

-- For an amount, `explained` is the part of its sum of squares that the points account for.
select
    one_rule,
    other_rule,
    sum(curvature) as curvature,
    sum(gradient) as gradient,
    sum(weight) as row_count,
    sum(explained) as explained
from each_pair
group by one_rule, other_rule
