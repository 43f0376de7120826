-- Count the positive and the negative rows by how many tests they pass before they fail one.
{% from 'learning/macros.sql' import test, within %}
select
    case
{% for selector in selectors %}
        when ({{ test(selector) }}) is not true then {{ loop.index0 }}
{% endfor %}
        else {{ selectors | length }}
    end as passed,
    count(*) filter (where label = {{ scope.label }}) as positives,
    count(*) filter (where label <> {{ scope.label }}) as negatives
from {{ examples }}
where {{ within(scope) }}
group by 1
