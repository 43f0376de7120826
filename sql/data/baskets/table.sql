-- The baskets of a table of records: an item column=value for each cell that has a value.
{% from "data/macros.sql" import identity, position, text %}
select
    {{ identity(keys, by, time) }},
    list_filter([
{% for column, kind in columns.items() %}
{% if column in ranges %}
        case
{% for range in ranges[column] %}
            when {{ position(column | name, kind) }} {% if range.is_closed %}<={% else %}<{% endif %} {{ range.end }} then {{ "%s=%s" % (column, range.name) }}
{% endfor %}
        end
{%- elif kind == "VARCHAR" %}
        {{ "%s=" % column }} || nullif(trim({{ column | name }}), '')
{%- else %}
        {{ "%s=" % column }} || {{ text(column | name, kind) }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda cell: cell is not null) as items
from {{ source }}
