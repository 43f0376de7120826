-- Each row as a basket. A flag gives its name as an item, and any other attribute its name and value.
select
    list_filter([
{% for attribute in attributes %}
{% if attribute.is_flag %}
        if({{ attribute.name | name }} is null, null, {{ attribute.name }})
{%- else %}
        {{ attribute.name ~ "=" }} || {{ attribute.name | name }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda item: item is not null) as items,
    *
from {{ rows }}
