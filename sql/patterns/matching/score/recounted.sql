{% set parts = {"antecedent": "antecedent_count", "consequent": "consequent_count", "whole": "count"} %}
-- Every rule in every segment, with its counts there.
with numbered as (
    select
        {% for part in parts %}
        {{ part|safe }}s.side * {{ segments.rows + 1 }} as {{ part|safe }}_base,
        {% endfor %}
        rules.antecedent,
        rules.consequent
    from {{ rules }} as rules
    {% for part in parts %}
    inner join {{ sides }} as {{ part|safe }}s on rules.{{ part|safe }} = {{ part|safe }}s.items
    {% endfor %}
)

select
    {% if segmented %}
    segments.segment,
    {% endif %}
    numbered.antecedent,
    numbered.consequent,
    {% for part, count in parts.items() %}
    coalesce({{ part|safe }}s.count, 0) as {{ count|safe }},
    {% endfor %}
    segments.baskets
from numbered
cross join {{ segments }} as segments
{% for part in parts %}
left join {{ counts }} as {{ part|safe }}s on numbered.{{ part|safe }}_base + segments.segment_id = {{ part|safe }}s.itemset
{% endfor %}
