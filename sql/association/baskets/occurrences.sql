{% import "association/macros.sql" as macros %}
-- Each item of each basket, as an anchor, with the basket's head items that are more frequent than it.
with bits as (
    select
        cast(places.place as int) as rank,
        {{ macros.bit("cast(places.place as int)") }} as bit
    from {{ dialect.up_to(head_items) }} as places (place)
)

select
    {% for column in carried %}
    heads.{{ column }},
    {% endfor %}
    heads.first_code + bits.rank as anchor,
    heads.head & (bits.bit - 1) as mask_0,
    heads.weight
from {{ heads }} as heads
cross join bits
where heads.head & bits.bit <> 0
union all
select
    {% for column in carried %}
    {{ column }},
    {% endfor %}
    {{ dialect.unnest("tail") }} as anchor,
    head as mask_0,
    1 as weight
from {{ baskets }}
