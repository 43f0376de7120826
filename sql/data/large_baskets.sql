-- The baskets with too many different items. Only those with too many lines need a closer look.
{% from "data/macros.sql" import cleaned %}
with long_baskets as (
    select basket
    from {{ lines }}
    where basket is not null
    group by {% if by %}segment, {% endif %}basket
    having count(*) > {{ most }}
),

their_items as (
    select distinct
{% if by %}
        segment,
{% endif %}
        basket,
        {{ cleaned("item" | name, kind) }} as item
    from {{ lines }}
    where basket in (select long_baskets.basket from long_baskets)
)

select
{% if by %}
    segment,
{% endif %}
    basket,
    count(item) as item_count
from their_items
group by {% if by %}segment, {% endif %}basket
having count(item) > {{ most }}
