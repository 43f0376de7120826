-- Gather each basket into one row: a mask of its head items, and a list of the codes of the rest, its tail.
with coded_spellings as (
    select
        {% if segmented %}
        spellings.segment,
        {% endif %}
        spellings.segment_id,
        spellings.spelling,
        codes.bit,
        codes.constraints_met,
        case when codes.bit = 0 then codes.code end as tail_code
    from {{ spellings }} as spellings
    inner join {{ codes }} as codes on spellings.segment_id = codes.segment_id and spellings.item = codes.item
)

select
    {{ ("coded.segment_id" if segmented else "1 as segment_id")|safe }},
    {% if per_basket %}
    lines.basket,
    {% endif %}
    {% if timed %}
    min(lines.time) as time,
    {% endif %}
    {% if constrained %}
    bit_or(coded.constraints_met) as constraints_met,
    {% endif %}
    bit_or(coded.bit) as head,
    {{ dialect.collect("coded.tail_code") }} as tail
from {{ lines }} as lines
inner join coded_spellings as coded
    on
        lines.item = coded.spelling
        {% if segmented %}
        and lines.segment is not distinct from coded.segment
        {% endif %}
where lines.basket is not null{% if sample_every > 1 %} and {{ dialect.scramble("lines.basket") }} % {{ sample_every }} = 0{% endif +%}
group by {{ ("coded.segment_id, " if segmented else "")|safe }}lines.basket
