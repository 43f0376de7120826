-- The largest share of a segment's baskets that one item has.
with counted as (
    select
        anchor,
        sum(weight) as count
    from {{ occurrences }}
    group by anchor
)

select
    counted.count,
    segments.baskets
from counted
inner join {{ codes }} as codes on counted.anchor = codes.code
inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
order by counted.count / segments.baskets desc, segments.baskets desc
limit 1
