-- Each item that a rule offers, numbered from the best offer to the worst.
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
    dense_rank() over (order by {{ ("segment, " if is_local else "")|safe }}antecedent) as side,
    dense_rank() over (order by item) as item_number,
    row_number() over (order by confidence desc, lift desc, item asc, {{ dialect.length("antecedent") }} asc, antecedent asc) as place
from offers
