{% from 'learning/macros.sql' import condition_rows, typed_conditions %}
{% set figures = ["rows", "mean", "overall_mean", "impact", "p_value"] + (["baseline_rows", "baseline_mean", "rate", "mix"] if by_type else []) %}
-- The result table `findings`.
with listed (segment, rank, conditions, predicate, description, {{ figures | map("name") | commas }}) as (
    values
{% for row in rows %}
        (
            {{ row.segment }},
            {{ row.rank }},
            {{ condition_rows(row.finding) }},
            {{ row.predicate }},
            {{ row.description }},
{% for figure in figures %}
            cast({{ row[figure] }} as double){{ ("" if loop.last else ",")|safe }}
{% endfor %}
        ),
{% endfor %}
        (null, null, null, null, null, {{ figures | each("null") }})
)

select
{% if by_type %}
    cast(segment as {{ by_type }}) as segment,
{% endif %}
    cast(rank as int) as rank,
    {{ typed_conditions() }} as conditions,
    cast(predicate as varchar) as predicate,
{% for figure in figures %}
    cast({{ figure | name }} as {{ count_type if figure.endswith("rows") else "double"|safe }}) as {{ figure | name }},
{% endfor %}
    cast(description as varchar) as description
from listed
where rank is not null
