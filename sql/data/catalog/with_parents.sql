-- Each line, and a copy of it for each parent of its item.
select
{% for column in columns if column != "item" %}
    lines.{{ column | name }},
{% endfor %}
    families.item
from {{ lines }} as lines
left join {{ families }} as families
    on lines.item = families.spelling
