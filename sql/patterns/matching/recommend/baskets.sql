-- The baskets to serve, with the number of their items.
select
    basket,
    segment_id,
    head,
    tail,
    cast(bit_count(head) as int) + coalesce({{ dialect.length(dialect.distinct("tail")) }}, 0) as size
from {{ baskets }}
{% if has_empty %}
union all
select distinct
    lines.basket,
    segments.segment_id,
    0 as head,
    {{ dialect.no_codes() }} as tail,
    0 as size
from {{ lines }} as lines
{% if segmented %}
inner join {{ segments }} as segments on lines.segment is not distinct from segments.segment
{% else %}
cross join {{ segments }} as segments
{% endif %}
anti join {{ baskets }} as filled on lines.basket = filled.basket and segments.segment_id = filled.segment_id
where lines.basket is not null
{% endif %}
