-- Number each stored segment's list of best sellers. List 0 is that of all segments together.
select
    segment,
    baskets,
    cast(row_number() over (order by segment) as int) as seller_list
from {{ segments }}
