-- Count the positive and the negative rows by how many tests they pass before they fail one.
{% from 'learning/macros.sql' import side_totals, sides, test, within %}
with tested as (
    select
        {{ sides(scope, weights) }},
        case
{% for selector in selectors %}
            when ({{ test(selector) }}) is not true then {{ loop.index0 }}
{% endfor %}
            else {{ selectors | length }}
        end as passed
    from {{ examples }}
    where {{ within(scope) }}
)

select
    passed,
    {{ side_totals(scope, weights) }}
from tested
group by passed
