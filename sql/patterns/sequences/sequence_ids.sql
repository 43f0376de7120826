-- Number the sequences.
with keys as (
    select distinct
        {% if segmented %}
        segment,
        {% endif %}
        basket
    from {{ lines }}
    where basket is not null
)

select
    *,
    {{ dialect.any_numbering() }} as sequence_id
from keys
