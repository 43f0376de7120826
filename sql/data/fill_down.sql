-- Give each blank cell of some columns the value above it.
{% from "data/macros.sql" import key %}
with numbered as (
    select
        *,
        row_number() over () as sqlrules_row
    from {{ source }}
)

select
{% for column, kind in columns.items() %}
    {%+ if column in filled %}last_value({{ key(column | name, kind) }} ignore nulls) over (order by sqlrules_row) as {% endif %}{{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from numbered
order by sqlrules_row
