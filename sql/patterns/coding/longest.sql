-- The baskets with the most lines.
select *
from {{ baskets }}
order by cast(bit_count(head) as int) + coalesce({{ dialect.length("tail") }}, 0) desc
limit {{ count }}
