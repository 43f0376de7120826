-- Pick the positive row that passes the most telling tests. Its content, not its position, breaks ties.
{% from 'learning/macros.sql' import test, within %}
select codes
from {{ examples }}
where {{ within(scope) }} and label = {{ scope.label }}
order by
{% if clues %}
    {%+ for selector, weight in clues %}case when {{ test(selector) }} then {{ weight }} else 0 end{% if not loop.last %} + {% endif %}{% endfor %} desc,
{% endif %}
    hash(codes, {{ salt }}) asc,
    codes asc
limit 1
