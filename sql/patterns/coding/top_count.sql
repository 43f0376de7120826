-- The count of the item with the largest share of its segment's baskets.
select
    counted.count,
    segments.baskets
from {{ anchor_sums }} as counted
inner join {{ codes }} as codes on counted.anchor = codes.code
inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
order by counted.count / segments.baskets desc, segments.baskets desc
limit 1
