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
    inner join {{ item_codes }} as codes on listed.item = codes.item
    {% if is_local %}
    where listed.segment is not distinct from codes.segment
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
