-- The baskets of each item in each segment. Here a segment goes by its number.
select
    codes.segment_id as segment,
    codes.segment_id,
    codes.item,
    codes.code,
    counts.count
from {{ codes }} as codes
inner join {{ counts }} as counts on codes.code = counts.anchor
