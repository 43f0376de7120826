{% set order %}size = 1 asc, count {% if ascending %}asc{% else %}desc{% endif %}, {% if segmented %}segment asc, {% endif %}items asc{% endset %}
-- Itemsets by their count, those of two or more items first.
with named as (
    select
        *,
        {{ dialect.texts("items") }} as names
    from {{ itemsets }}
),

{% include "reporting/association/holding.sql" %},

listed as (
    select * from holding
)

{% include "reporting/association/in_order.sql" %}
