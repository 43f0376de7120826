-- The antecedents to look for.
select distinct
    {% if is_local %}
    segment,
    {% endif %}
    side,
    antecedent as items
from {{ offers }}
