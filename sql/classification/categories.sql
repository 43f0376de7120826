-- Count the commonest values of each category column.
{% from 'classification/macros.sql' import as_text %}
with stacked as (
    select
        unnest(range({{ features | length }})) as place,
        unnest([
{% for feature in features %}
            {{ as_text(feature) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ]) as category
    from {{ table }} as source
),

counted as (
    select
        place,
        category,
        count(*) as row_count
    from stacked
    where category is not null
    group by place, category
)

select
    place,
    category,
    row_count
from counted
qualify row_number() over (partition by place order by row_count desc, category asc) <= {{ most }}
order by place asc, row_count desc, category asc
