-- The patterns that may grow. A candidate must be frequent after the pattern's suffix{% if uses_siblings %}, and after its parent too{% endif %}.
with families as (
    select
        parent,
        bit_or(bit) as head_items,
        bool_or(bit = 0) as has_tail_items,
        bool_or(is_new_step) as adds_step,
        bool_or(not is_new_step) as widens_step
    from {{ level }}
    group by parent
),

judged as (
    select
        patterns.*,
        {% if uses_siblings %}
        suffixes.head_items & siblings.head_items as candidates,
        {% if tail_candidates %}
        patterns.pattern in (select tails.parent from {{ tail_candidates }} as tails) as has_tail_candidates
        {% else %}
        patterns.parent < 0 and siblings.has_tail_items as has_tail_candidates
        {% endif %}
        {% else %}
        suffixes.adds_step and patterns.length < {{ goal.max_steps }} as may_add_step,
        (suffixes.widens_step or patterns.parent < 0) and patterns.step_size < {{ goal.max_step_size }} as may_widen_step
        {% endif %}
    from {{ level }} as patterns
    inner join families as suffixes on patterns.suffix = suffixes.parent
    {% if uses_siblings %}
    inner join families as siblings on patterns.parent = siblings.parent
    {% endif %}
)

select *
from judged
{% if uses_siblings %}
where (candidates <> 0 or has_tail_candidates) and length < {{ goal.max_steps }}
{% else %}
where may_add_step or may_widen_step
{% endif %}
