-- Each antecedent's {{ most }} most confident rules. Ties go to the rarer consequent, then by name.
with ranked as (
    select
        *,
        row_number() over (
            partition by antecedent_key
            order by count desc, consequent_count asc, {{ dialect.element("consequent_ids", 1) }} asc
        ) as place
    from {{ rules }}
)

select
    {% for column in extras %}
    {{ column }},
    {% endfor %}
    count,
    antecedent_key,
    consequent_key
from ranked
where place <= {{ most }}
