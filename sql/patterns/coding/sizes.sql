-- How many baskets hold each number of items, and how many items and pairs are in their tails.
with measured as (
    select
        cast(bit_count(head) as int) as head_size,
        coalesce({{ dialect.length("tail") }}, 0) as tail_size
    from {{ baskets }}
)

select
    head_size + tail_size as size,
    count(*) as baskets,
    sum(tail_size) as tail_items,
    sum(cast(tail_size as bigint) * (tail_size - 1)) as ordered_tail_pairs
from measured
group by all
