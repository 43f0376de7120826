-- The result table `segments`. Under --top, one in which no two items meet often enough is too small to mine.
select
    segments.segment,
    segments.baskets,
    segments.min_count,
    {% if has_top %}
    segments.segment_id not in (
        select itemsets.segment_id from {{ itemsets }} as itemsets
        where itemsets.size > 1
    ) as too_small
    {% else %}
    false as too_small
    {% endif %}
from {{ segments }} as segments
