-- The shortest rules whose lift moved, the surest first, each in its more confident direction.
select
    cast(segment as string) as segment,
    {{ dialect.texts("antecedent") }} as antecedent,
    {{ dialect.texts("consequent") }} as consequent,
    change,
    baseline_lift,
    lift,
    baseline_confidence,
    confidence
from {{ rules }}
where change in ('stronger', 'weaker')
order by
    {{ dialect.length("antecedent") }} + {{ dialect.length("consequent") }} asc,
    cast(p_value as float) asc,
    count + baseline_count desc,
    confidence + baseline_confidence desc,
    segment asc,
    antecedent asc,
    consequent asc
limit {{ limit }}
