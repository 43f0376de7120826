-- The basket lines of a source that has a line in each row.
{% from "data/macros.sql" import as_quantity, identity, item, widened %}
select
    {{ identity(keys, by, time) }},
{% if value and value.kind.is_floating %}
    cast(if(abs({{ widened(value.sql, value.kind) }}) >= 1e30, {{ dialect.fail("'--value is infinite, or too large to sum, in some line.'") }}, {{ widened(value.sql, value.kind) }}) as decimal(38, 6)) as value,
{% elif value %}
    {{ value.sql }} as value,
{% endif %}
{% for name, quantity_kind in quantity.items() %}
    {{ as_quantity(name | name, quantity_kind) }} as quantity,
{% endfor %}
    {{ item(column | name, kind) }} as item
from {{ source }}
