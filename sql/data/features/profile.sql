-- Count the rows, and for each column its values, roughly how many are distinct, whether any two differ,
-- and whether all are numbers that a spreadsheet shows as dates from 1990 to 2040.
select
{% for column, kind in columns.items() %}
    [
        count(source.{{ column | name }}),
        approx_count_distinct(source.{{ column | name }}),
        cast(min(source.{{ column | name }}) <> max(source.{{ column | name }}) as integer),
        {%+ if kind.family == "integer" %}cast(min(source.{{ column | name }}) >= 32874 and max(source.{{ column | name }}) <= 51501 as integer){% else %}0{% endif +%}
    ] as profile_{{ loop.index }},
{% endfor %}
    count(*) as row_count
from {{ table }} as source
