{% import "patterns/macros.sql" as macros %}
-- The items that must not be offered.
with named as (
{{ macros.union_of(tables, "item") }}
)

select distinct item
from named
where item is not null
