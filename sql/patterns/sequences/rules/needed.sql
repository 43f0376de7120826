{% import "patterns/macros.sql" as macros %}
-- The patterns that may be rules or consequents, and those that such patterns grow from.
with earlier as (
{{ macros.union_of(earlier, "pattern, count") }}
)

select
    patterns.*,
    cast(-1 as bigint) as candidates,
    true as has_tail_candidates
from {{ level }} as patterns
left join earlier on patterns.antecedent = earlier.pattern
where
    patterns.length = 1
    or (patterns.constraints_met = {{ required }} and {{ macros.at_least("patterns.count", "earlier.count", confidence) }})
    {% if children %}
    or patterns.pattern in (select children.parent from {{ children }} as children)
    {% endif %}
