-- The lines of each item whose quantities in a basket sum to zero or less. Only baskets with such a line can have any.
{% set segment %}{% if segmented %}lines.segment, {% endif %}{% endset %}
with netted as (
    select
{% if segmented %}
        lines.segment,
{% endif %}
        lines.basket,
        lines.item,
        count(*) as unsold_lines,
        -- A line with no quantity is one piece, if it has an item. Rounding lets 0.1 + 0.2 - 0.3 be zero.
        round(sum(sum(coalesce(lines.quantity, if(names.item is null, 0, 1)))) over (partition by {{ segment }}lines.basket, names.item), 9) as net_quantity
    from {{ lines }} as lines
    left join {{ names }} as names on lines.item = names.spelling
    where
        lines.basket in (
            select unsold.basket from {{ lines }} as unsold
            where unsold.quantity <= 0
        )
    group by {{ segment }}lines.basket, lines.item, names.item
)

select *
from netted
where net_quantity <= 0
