-- What each column holds, to tell flags and quantities from other data.
with cells as (
    select
        unnest(range({{ columns | length }})) as place,
        unnest([
{% for column in columns %}
            cast({{ column | name }} as varchar){% if not loop.last %},{% endif +%}
{% endfor %}
        ]) as cell
    from {{ source }}
),

distinct_cells as (
    select distinct
        place,
        cell
    from cells
),

readings as (
    select
        place,
        lower(trim(coalesce(cell, ''))) as word,
        nullif(try_cast(replace(cell, ',', '.') as double), 'nan') as amount
    from distinct_cells
)

select
    place,
    coalesce(min(word, {{ most_words }}) filter (where amount is null), []) as words,
    min(amount) as least_amount,
    max(amount) as greatest_amount,
    coalesce(bool_and(amount = floor(amount)), true) as is_whole
from (select distinct * from readings) as distinct_readings
group by place
order by place
