-- The first rules by a measure, among those that hold a wanted item and no used one.
with named as (
    select
        *,
        {{ dialect.texts(dialect.concatenated("antecedent", "consequent")) }} as names
    from {{ rules }}
)

select *
from named
where
    true
    {% if wanted %}
    and {{ dialect.overlap("names", dialect.list_of(wanted | commas)) }}
    {% endif %}
    {% if used %}
    and not {{ dialect.overlap("names", dialect.list_of(used | commas)) }}
    {% endif %}
order by
    {% if measure %}
    {{ measure | name }} {{ ("asc" if measure == "p_value" else "desc")|safe }} nulls last,
    {% endif %}
    -- Leverage in baskets, so that a tiny segment does not lead.
    leverage * round(count / nullif(support, 0)) desc nulls last,
    confidence desc nulls last,
    {% if segmented %}
    segment asc,
    {% endif %}
    antecedent asc,
    consequent asc
limit {{ limit }}
