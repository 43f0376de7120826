-- Read the stored scorecard. Its predicates are text for people and other tools: sqlrules never runs them.
-- NULL in place of the conditions must not pass for the base.
select
    coalesce(conditions, {{ dialect.list_of("null") }}) as conditions,
    cast(points as double) as points,
    covered
from {{ rules }}
order by position
