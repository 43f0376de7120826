-- Count the commonest values of each category column.
{% from 'learning/macros.sql' import as_text, list_of, weight_of %}
with listed as (
    select
        {{ weight_of(weights) }} as weight,
        {{ list_of(features, as_text) }} as categories
    from {{ table }} as source
),

stacked as (
    select
        weight,
        unnest(range({{ features | length }})) as place,
        unnest(categories) as category
    from listed
),

counted as (
    select
        place,
        category,
        sum(weight) as row_count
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
