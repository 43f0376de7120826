{% import "patterns/macros.sql" as macros %}
-- Level 1: the frequent items. Each gets an id, in the order of their names, and a key, which is a hash of that id.
with frequent as (
    select
        codes.*,
        counted.count,
        cast(row_number() over (order by codes.segment_id, codes.item) as int) as id
    from {{ anchor_sums }} as counted
    inner join {{ codes }} as codes on counted.anchor = codes.code
    where counted.count >= codes.min_count
)

select
    *,
    {{ macros.item_key("id", salt) }} as key,
    {{ dialect.list_of("id") }} as ids
from frequent
