-- Read the stored rules. Their predicates are text for people and other tools: sqlrules never runs them.
select
    conditions,
    prediction,
    class_counts,
    probability,
    typeof(prediction) as class_type
from {{ rules }}
order by position
