{% import "patterns/macros.sql" as macros %}
-- The rows of all these tables.
with parts as (
{{ macros.union_of(parts, "*") }}
)

select *
from parts
