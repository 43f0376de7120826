-- The first rules by a measure, among those that hold a wanted item and no used one.
{% set direction = ("asc" if ascending else "desc")|safe %}
{% set order %}
{% if measure %}{{ measure | name }} {{ "asc"|safe if measure == "p_value" else direction }} nulls last, {% endif %}
{% if in_turns %}turn asc nulls last, {% endif %}
excess {{ direction }} nulls last, confidence desc nulls last, {{ dialect.length("names") }} asc, {% if segmented %}segment asc, {% endif %}
antecedent asc, consequent asc
{%- endset %}
with named as (
    select
        *,
        {{ dialect.texts(dialect.concatenated("antecedent", "consequent")) }} as names,
        -- Leverage in baskets, so that a tiny segment does not lead.
        leverage * round(count / nullif(support, 0)) as excess
    from {{ rules }}
),

{% include "reporting/association/holding.sql" %},

listed as (
    {% if in_turns %}
    -- Each segment's best rule comes first, then each one's second best, and so on.
    select
        *,
        case when excess > 0 then dense_rank() over (partition by segment order by excess desc nulls last) end as turn
    {% else %}
    select *
    {% endif %}
    from holding
    {% if used %}
    where not {{ dialect.overlap("names", dialect.list_of(used | commas)) }}
    {% endif %}
)

{% include "reporting/association/in_order.sql" %}
