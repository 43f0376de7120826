-- What each basket spent on each item that is in a rule, repeated lines included.
with wanted as (
    select
        {% if segmented %}
        spellings.segment,
        {% endif %}
        spellings.spelling,
        items.id
    from {{ spellings }} as spellings
    inner join {{ items }} as items on spellings.segment_id = items.segment_id and spellings.item = items.item
    where items.id in (select members.id from {{ members }} as members)
)

select
    lines.basket,
    wanted.id,
    lines.value
from {{ lines }} as lines
inner join wanted
    on
        lines.item = wanted.spelling
        {% if segmented %}
        and lines.segment is not distinct from wanted.segment
        {% endif %}
