-- Give each value its commonest spelling.
update {{ table }}
set
{% for column, spellings in variants.items() %}
    {{ column | name }} = coalesce({{ spellings.values() | list }}[list_position({{ spellings | list }}, cast({{ column | name }} as varchar))], {{ column | name }}){% if not loop.last %},{% endif +%}
{% endfor %}
