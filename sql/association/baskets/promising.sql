-- The items with enough lines to be frequent. A repeated line counts twice here, so a few may fall short.
select
    codes.*,
    segments.min_count
from {{ codes }} as codes
inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
where
    codes.lines >= segments.min_count
    {% if most %}
    and codes.rank < {{ most }}
    {% endif %}
