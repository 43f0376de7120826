{% from "inputs/macros.sql" import spelled %}
-- The items of each listed itemset, as codes, in each segment that has them all.
with listed as (
    select
        side,
        {% if is_local %}
        segment,
        {% endif %}
        {{ dialect.length("items") }} as size,
        {{ dialect.unnest("items") }} as item
    from {{ sides }}
),

coded as (
    select
        listed.side * {{ segments.rows + 1 }} + codes.segment_id as itemset,
        listed.size,
        codes.code
    from listed
    inner join {{ codes }} as codes on {{ spelled("listed.item"|safe, stored_type) }} = {{ spelled("codes.item"|safe, item_type) }}
    {% if is_local %}
    inner join {{ segments }} as segments on codes.segment_id = segments.segment_id
    where {{ spelled("listed.segment"|safe, stored_segment_type) }} is not distinct from {{ spelled("segments.segment"|safe, segment_type) }}
    {% endif %}
),

counted as (
    select
        *,
        count(*) over (partition by itemset) as present
    from coded
)

select
    itemset,
    code
from counted
where present = size
