-- Each item's baskets, their weight, the weight of its imagined baskets, and its place among the best sellers.
with counted as (
    select
        codes.code,
        codes.local_code,
        codes.segment_id,
        codes.item,
        counts.count,
        weights.count as weight,
        counts.count / segments.baskets as support,
        {% if recent %}
        -- A segment in which no basket has a time goes by all its baskets.
        if(count(recent.share) over (partition by codes.segment_id) > 0, coalesce(recent.share, 0), counts.count / segments.baskets) as recent_support,
        {% else %}
        counts.count / segments.baskets as recent_support,
        {% endif %}
        {{ ("excluded.item is not null" if excluded else "false")|safe }} as is_excluded
    from {{ codes }} as codes
    inner join {{ counts }} as counts on codes.code = counts.anchor
    inner join {{ weights }} as weights on codes.code = weights.anchor
    inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
    {% if recent %}
    left join {{ recent }} as recent on codes.code = recent.code
    {% endif %}
    {% if excluded %}
    left join {{ excluded }} as excluded on codes.item = excluded.item
    {% endif %}
)

select
    *,
    {{ imagined_baskets }} * sum(weight) over segment_items / sum(count) over segment_items as imagined_weight,
    row_number() over (partition by segment_id order by is_excluded asc, recent_support desc, count desc, item asc) as seller_rank
from counted
window segment_items as (partition by segment_id)
