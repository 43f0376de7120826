{% import "association/macros.sql" as macros %}
-- Keys are hashes: make sure that no two itemsets share one.
with found as (
{{ macros.union_of(levels, "key") }}
)

select
    count(*) - count(distinct found.key) as collisions,
    (select coalesce(min(segments.min_count), 1) from {{ segments }} as segments) as min_count
from found
