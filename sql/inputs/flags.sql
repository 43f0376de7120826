-- The baskets of a source that has a column for each item.
{% from "inputs/macros.sql" import identity %}
select
    {{ identity(keys, by) }},
    list_filter([
{% for flag in flags %}
{% if flag.amounts %}
        if(try_cast({{ flag.column | name }} as double) in ({{ flag.amounts | commas }}), {{ flag.column }}, null)
{%- elif flag.kind == "BOOLEAN" and not flag.words %}
        if({{ flag.column | name }}, {{ flag.column }}, null)
{%- elif flag.kind in ("FLOAT", "DOUBLE") %}
        if({{ flag.column | name }} > 0 and not isnan({{ flag.column | name }}), {{ flag.column }}, null)
{%- elif not flag.words %}
        if({{ flag.column | name }} > 0, {{ flag.column }}, null)
{%- elif flag.has_amounts %}
        if(lower(trim(cast({{ flag.column | name }} as varchar))) in ({{ flag.words | commas }}) or nullif(try_cast(replace(cast({{ flag.column | name }} as varchar), ',', '.') as double), 'nan') > 0, {{ flag.column }}, null)
{%- else %}
        if(lower(trim(cast({{ flag.column | name }} as varchar))) in ({{ flag.words | commas }}), {{ flag.column }}, null)
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda cell: cell is not null) as items
from {{ source }}
