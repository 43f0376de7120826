{% set segment %}{% if segmented %}segment, {% endif %}{% endset %}
-- Up to {{ most }} baskets of two items or more, each with one item picked. Both choices go by a hash, so they repeat.
with bought as (
    select distinct
        {% if segmented %}
        lines.segment,
        {% endif %}
        lines.basket,
        names.item
    from {{ lines }} as lines
    inner join {{ names }} as names on lines.item = names.spelling
    where
        lines.basket is not null
        and names.item is not null
        {% if ancestors %}
        and names.item not in (select ancestors.ancestor from {{ ancestors }} as ancestors)
        {% endif %}
        {% if no_products %}
        and names.item not in (select no_products.item from {{ no_products }} as no_products)
        {% endif %}
),

drawn as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        basket,
        md5(cast(basket as string)) as lot
    from bought
    group by {{ segment }}basket
    having count(*) > 1
    order by lot{% if segmented %}, segment{% endif +%}
    limit {{ most }}
),

numbered as (
    select
        *,
        row_number() over (order by lot{% if segmented %}, segment{% endif %}) as number
    from drawn
)

select
    {% if segmented %}
    numbered.segment,
    {% endif %}
    numbered.number,
    bought.item,
    row_number() over (partition by numbered.number order by md5(numbered.lot || cast(bought.item as string))) = 1 as is_picked
from bought
inner join numbered
    on
        bought.basket = numbered.basket
        {% if segmented %}
        and bought.segment is not distinct from numbered.segment
        {% endif %}
