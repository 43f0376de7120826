-- The least weight with which a tail item could take the last place in each item's list.
with last_places as (
    select
        anchor,
        worth
    from {{ best }}
    where rank = {{ limit }}
),

tail_items as (
    select
        segment_id,
        max(code) as last_code,
        max(imagined_weight * recent_support) as most_imagined
    from {{ items }}
    where local_code >= 63
    group by segment_id
)

select
    items.code as anchor,
    tail_items.last_code,
    cast(floor(coalesce(last_places.worth, 0) - tail_items.most_imagined) as bigint) as least_weight
from {{ items }} as items
inner join tail_items on items.segment_id = tail_items.segment_id
left join last_places on items.code = last_places.anchor
