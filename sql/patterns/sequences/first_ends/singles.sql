-- The first end of each single item. Its code is its number as a pattern.
select
    item as pattern,
    sequence_id,
    {% if is_timed %}
    time,
    {% endif %}
    item,
    step,
    true as has_tail_candidates,
    follows
from {{ events }}
where previous = {{ before_all }}
