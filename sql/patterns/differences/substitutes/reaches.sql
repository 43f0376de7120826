-- Each item's baskets, and its reach. No pair is expected more often than its items' reaches multiplied.
select
    codes.code,
    codes.local_code,
    codes.segment_id,
    codes.item,
    cast(sum(shares.count) as bigint) as count,
    sqrt(sum(if(shares.size_class > 1, shares.count * shares.share, 0))) as reach
from {{ shares }} as shares
inner join {{ codes }} as codes on shares.code = codes.code
group by codes.code, codes.local_code, codes.segment_id, codes.item
