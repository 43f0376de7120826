-- The rows to explain, each with its value{% if by %}, and whether it is in the baseline{% endif %}.
select
    source.*,
    {% if positive is none %}
    cast(source.{{ target | name }} as double) as sqlrules_value,
    {% else %}
    cast(cast(source.{{ target | name }} as {{ class_type }}) = cast({{ positive }} as {{ class_type }}) as double) as sqlrules_value,
    {% endif %}
    {% if by %}
    cast(source.{{ by | name }} as varchar) = {{ baseline }} as sqlrules_is_baseline
    {% else %}
    false as sqlrules_is_baseline
    {% endif %}
from {{ table }} as source
{% if by %}
where cast(source.{{ by | name }} as varchar) in ({{ baseline }}, {{ segment }})
{% endif %}
