-- The lines of the items that may be frequent, as numbers.
with coded_spellings as (
    select
        {% if segmented %}
        spellings.segment,
        {% endif %}
        spellings.spelling,
        cast(codes.code as {{ code_type }}) as code
    from {{ spellings }} as spellings
    inner join {{ codes }} as codes on spellings.segment_id = codes.segment_id and spellings.item = codes.item
)

select
    numbers.sequence_id,
    lines.time,
    coded.code as item
from {{ lines }} as lines
inner join coded_spellings as coded
    on
        lines.item = coded.spelling
        {% if segmented %}
        and lines.segment is not distinct from coded.segment
        {% endif %}
inner join {{ numbers }} as numbers
    on
        lines.basket = numbers.basket
        {% if segmented %}
        and lines.segment is not distinct from numbers.segment
        {% endif %}
