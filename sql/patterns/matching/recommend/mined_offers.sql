-- Each item that a rule offers. The most confident rule decides alone, so none has a vote.
with offers as (
    select
        {% if is_local %}
        segment,
        {% endif %}
        antecedent,
        confidence,
        lift,
        {{ dialect.unnest("consequent") }} as item
    from {{ rules }}
)

select
    *,
    false as is_best_seller,
    cast(0 as bigint) as vote,
    row_number() over (order by confidence desc, lift desc, item asc, {{ dialect.length("antecedent") }} asc, antecedent asc) as place
from offers
