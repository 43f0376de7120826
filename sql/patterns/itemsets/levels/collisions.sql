{% import "patterns/macros.sql" as macros %}
-- Keys are hashes: make sure that no two itemsets share one.
with found as (
{{ macros.union_of(levels, "key") }}
)

select count(*) - count(distinct key) as collisions
from found
