{% import "patterns/macros.sql" as macros %}
-- The result table `sequence_rules`.
with single_steps as (
    select
        patterns.segment_id,
        patterns.last_step,
        followed.count
    from {{ patterns }} as patterns
    inner join {{ followed }} as followed on patterns.pattern = followed.pattern
    where patterns.length = 1
)

select
    {% if segmented %}
    segments.segment,
    {% endif %}
    patterns.earlier_steps as antecedent,
    patterns.last_step as consequent,
    patterns.earlier_text || patterns.last_text as rule,
    patterns.count,
    antecedents.count as antecedent_count,
    patterns.count / segments.baskets as support,
    patterns.count / antecedents.count as confidence,
    patterns.count * segments.baskets / (antecedents.count * consequents.count) as lift,
    followed.median_gap / {{ unit }} as median_gap,
    {{ dialect.holds_all("flatten(patterns.earlier_steps)", "patterns.last_step") }} as is_repeat
from {{ patterns }} as patterns
inner join {{ followed }} as followed on patterns.pattern = followed.pattern
inner join {{ followed }} as antecedents on patterns.antecedent = antecedents.pattern
inner join single_steps as consequents on patterns.segment_id = consequents.segment_id and patterns.last_step = consequents.last_step
inner join {{ segments }} as segments on patterns.segment_id = segments.segment_id
where patterns.constraints_met = {{ required }} and {{ macros.at_least("patterns.count", "antecedents.count", confidence) }}
