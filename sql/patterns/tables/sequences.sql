-- The result table `sequences`.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    {{ dialect.append("patterns.earlier_steps", "patterns.last_step") }} as steps,
    patterns.length,
    patterns.count,
    patterns.count / segments.baskets as support
from {{ patterns }} as patterns
inner join {{ segments }} as segments on patterns.segment_id = segments.segment_id
{% if required %}
where patterns.constraints_met = {{ required }}
{% endif %}
