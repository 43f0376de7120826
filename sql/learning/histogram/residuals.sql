-- Give each row what a scorecard still gets wrong on it: the gradient of its loss, and that loss's curvature.
-- For a class, half the size of the residual stands for the curvature. On average the two are equal.
{% from 'learning/macros.sql' import expected, fires, rounded, stands_for %}
with scored as (
    select
        *,
        {{ points[0] }}
{% for rule in rules %}
        + case when {{ fires(rule) }} then {{ points[loop.index] }} else 0 end
{% endfor %}
            as points
    from {{ examples }}
),

compared as (
    select
        *,
        {{ outcome }} - {{ expected(is_amount) }} as residual
    from scored
)

{% set weight %}{% if weights.column %}weight * {% endif %}{% endset %}
{% set gradient %}{{ weight }}residual{% endset %}
{% set square %}{{ weight }}residual * residual{% endset %}
{% set weighted_curvature %}{{ weight }}{% if is_amount %}1{% else %}abs(residual) / 2{% endif %}{% endset %}
select
    * exclude (points, residual),
    {{ rounded(gradient, weights) }} as gradient,
    greatest({{ rounded(weighted_curvature, weights) }}, {{ 1 / weights.steps }}) as curvature,
    {{ rounded(square, weights) }} as square,
    {{ weight }}{{ stands_for(one_in) }} as table_rows
from compared
