{% import "patterns/macros.sql" as macros %}
-- The busy cells of all bands.
with bands as (
{{ macros.union_of(bands, "*") }}
)

select *
from bands
