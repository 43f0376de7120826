{% from "sources/text.sql" import trimmed %}
-- Count the lines of each item as it is spelled. Cleaning these few spellings saves cleaning every line.
with counted as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        item as spelling,
        {% if has_quantity %}
        count_if(quantity <= 0) as unsold_lines,
        {% endif %}
        count(basket) as lines,
        count(*) as lines_read
    from {{ lines }}
    group by all
)

select
    {% if segmented %}
    segment,
    dense_rank() over (order by segment) as segment_id,
    {% else %}
    1 as segment_id,
    {% endif %}
    spelling,
    {% if is_text %}
    nullif({{ trimmed("spelling"|safe) }}, '') as item,
    {% else %}
    spelling as item,
    {% endif %}
    {% if has_quantity %}
    unsold_lines,
    {% endif %}
    lines,
    lines_read - lines as keyless_lines
from counted
