-- Read the stored rules. Their predicates are text for people and other tools: sqlrules never runs them.
-- NULL in place of the conditions must not pass for a rule that always fires.
select
    coalesce(conditions, {{ dialect.list_of("null") }}) as conditions,
    prediction,
    class_counts,
    probability,
    typeof(prediction) as class_type
from {{ rules }}
order by position
