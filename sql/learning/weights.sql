-- Describe the weights. They are added up in order, so that no order of rows can change a sum.
with weights as (
    select cast(source.{{ column | name }} as double) as weight
    from {{ table }} as source
)

select
    min(weight) as lowest,
    max(weight) as highest,
    sum(weight order by weight) as total,
    sum(weight * weight order by weight) as squares,
    bool_and(weight = floor(weight)) as are_whole
from weights
where weight <> 0
