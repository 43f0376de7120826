-- What each of some columns of one type holds, to tell flags and quantities from other data.
{% from "data/macros.sql" import amount, cells, word %}
with {{ cells(source, columns, rows) }},

distinct_cells as (
    select distinct
        place,
        cell
    from cells
),

readings as (
    select distinct
        place,
        coalesce({{ word("cell" | name) }}, '') as word,
        {{ amount("cell" | name) }} as amount
    from distinct_cells
)

select
    place,
    coalesce(min(word, {{ most_words }}) filter (where amount is null), []) as words,
    min(amount) as least_amount,
    max(amount) as greatest_amount,
    coalesce(bool_and(amount = floor(amount)), true) as is_whole
from readings
group by place
order by place
