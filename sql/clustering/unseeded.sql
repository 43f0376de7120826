-- Before a trial has a centre, every point is equally far from one.
select
    trials.trial,
    trials.k,
    points.id,
    points.weight,
    points.point,
    cast(2147483647 as bigint) as distance
from {{ points }} as points
cross join (values {{ trials.items() | map("commas") | each("({})") }}) as trials (trial, k)
