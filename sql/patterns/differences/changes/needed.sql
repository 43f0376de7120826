-- The itemsets to count in each segment. The baseline needs them all.
with listed as (
{% for part in ["antecedent", "consequent", "whole"] %}
    select
        segment_id,
        {{ part|safe }} as items
    from {{ rules }}
    {% if not loop.last %}
    union distinct
    {% endif %}
{% endfor %}
)

select
    listed.segment_id as segment,
    sides.side,
    sides.items
from listed
inner join {{ sides }} as sides on listed.items = sides.items
union all
select
    {{ baseline }} as segment,
    side,
    items
from {{ sides }}
