-- The basket lines of a source that has a line in each row.
{% from "inputs/macros.sql" import identity, item, widened %}
select
    {{ identity(keys, by) }},
{% if value and value.kind in ("FLOAT", "DOUBLE") %}
    cast({{ widened(value.sql, value.kind) }} as decimal(38, 6)) as value,
{% elif value %}
    {{ value.sql }} as value,
{% endif %}
    {{ item(column | name, kind) }} as item
from {{ source }}
