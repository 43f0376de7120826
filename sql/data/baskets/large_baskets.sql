-- The baskets with too many different items. Only those with too many lines need a closer look.
with long_baskets as (
    select basket
    from {{ lines }}
    where basket is not null
    group by {% if segmented %}segment, {% endif %}basket
    having count(*) > {{ most }}
)

select
{% if segmented %}
    lines.segment,
{% endif %}
    lines.basket
from {{ lines }} as lines
inner join {{ names }} as names on lines.item = names.spelling
where lines.basket in (select long_baskets.basket from long_baskets)
group by all
having count(distinct names.item) > {{ most }}
