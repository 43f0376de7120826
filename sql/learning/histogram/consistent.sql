-- Give rows with the same codes their commonest class. A tie goes to the class that is commoner overall.
with counted as (
    select
        *,
        {%+ if weights.column %}sum(weight){% else %}count(*){% endif %} over (partition by codes, label) as votes
    from {{ examples }}
)

select
    * exclude (label, votes),
    label as own_label,
    first_value(label) over (partition by codes order by votes desc, label asc) as label
from counted
