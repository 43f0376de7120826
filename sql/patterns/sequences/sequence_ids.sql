-- Number the sequences, and count their lines.
with counted as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        basket,
        count(*) as lines
    from {{ lines }}
    where basket is not null
    group by {% if segmented %}segment, {% endif %}basket
)

select
    *,
    {{ dialect.any_numbering() }} as sequence_id
from counted
