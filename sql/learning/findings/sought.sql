{% set before, after = everything.whole_baseline.rows, everything.whole.rows %}
{% if what == "rate" %}
-- Give each row a number whose mean, in any group of a steady share, is the change of the group's value.
select
    *,
    (sqlrules_value - ({{ centre }})) * if(sqlrules_is_baseline, {{ -(before + after) / before }}, {{ (before + after) / after }}) as sqlrules_sought
{% else %}
-- Give each row a number whose mean is unusual in a group whose share of the rows has changed.
select
    *,
    if(sqlrules_is_baseline, 0, 1) as sqlrules_sought
{% endif %}
from {{ table }}
