-- The items that have enough lines for their segment's raised minimum count.
select
    codes.* {{ dialect.all_but("min_count") }}, -- noqa: RF02
    segments.min_count
from {{ codes }} as codes
inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
where
    codes.lines >= segments.min_count{% if one_in > 1 %} * {{ one_in }}{% endif +%}
    {% if most %}
    and codes.rank < {{ most }}
    {% endif %}
