-- The best sellers that are tail items. They may fill a list on any count, so all their pairs are counted.
select
    segment_id,
    code as anchor
from {{ items }}
where local_code >= 63 and seller_rank <= {{ limit + 1 }}
