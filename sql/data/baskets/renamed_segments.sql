-- The lines, each in the segment that its spelling stands for.
select
{% for column in columns if column != "segment" %}
    lines.{{ column | name }},
{% endfor %}
    names.item as segment
from {{ lines }} as lines
left join {{ names }} as names on lines.segment = names.spelling
