{% set item %}{{ dialect.list_of("items.item") }}{% endset %}
-- Each pattern's last step as a list of items, and the steps before it{% if has_text %}, with both as text{% endif %}.
select
    patterns.pattern,
    patterns.antecedent,
    patterns.segment_id,
    patterns.length,
    patterns.constraints_met,
    patterns.count,
    {% if not parents %}
    {% if has_text %}
    '' as earlier_text,
    items.label as last_text,
    {% endif %}
    {{ dialect.emptied(dialect.list_of(item)) }} as earlier_steps,
    {{ item }} as last_step
    {% else %}
    {% if has_text %}
    if(patterns.is_new_step, parents.earlier_text || parents.last_text || ' → ', parents.earlier_text) as earlier_text,
    if(patterns.is_new_step, items.label, parents.last_text || ' + ' || items.label) as last_text,
    {% endif %}
    if(patterns.is_new_step, {{ dialect.append("parents.earlier_steps", "parents.last_step") }}, parents.earlier_steps) as earlier_steps,
    if(patterns.is_new_step, {{ item }}, {{ dialect.append("parents.last_step", "items.item") }}) as last_step
    {% endif %}
from {{ level }} as patterns
inner join {{ items }} as items on patterns.item = items.code
{% if parents %}
inner join {{ parents }} as parents on patterns.parent = parents.pattern
{% endif %}
