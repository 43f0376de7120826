-- Whether a column of text holds any number, or else nothing at all.
{% from "data/macros.sql" import as_quantity %}
select count({{ as_quantity(column | name, kind) }}) > 0 or count({{ column | name }}) = 0 as holds_numbers
from {{ source }}
