-- The share of the latest baskets that hold each item.
select
    codes.code,
    counts.count / starts.baskets as share
from {{ counts }} as counts
inner join {{ codes }} as codes on counts.anchor = codes.code
inner join {{ starts }} as starts on codes.segment_id = starts.segment_id
