-- Add up the positive and the negative side of the rows that a rule covers, by code.
{% from 'learning/macros.sql' import and_fires, side_totals, sides, test, within %}
with cells as (
    select
        {{ sides(scope, weights) }},
        unnest(codes) as code
    from {{ examples }}
    where {{ within(scope) }}{{ and_fires(rule) }}
{% if near_misses %}
    union all
    -- A row that fails just one test counts for that test's column.
    select
        {{ sides(scope, weights) }},
        case
{% for selector in rule.selectors %}
            when ({{ test(selector) }}) is not true then coalesce(code_{{ selector.column }}, {{ columns[selector.column].null }})
{% endfor %}
        end as code
    from {{ examples }}
    where {{ within(scope) }} and {% for selector in rule.selectors %}cast(({{ test(selector) }}) is not true as integer){% if not loop.last %} + {% endif %}{% endfor %} = 1
{% endif %}
)

-- Taking the remainder leaves every code as it is. It tells the planner that a small array can hold the counts.
select
    code % {{ columns[-1].last + 1 }} as code,
    {{ side_totals(scope, weights) }}
from cells
group by 1
