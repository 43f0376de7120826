-- Count the rows, and for each column its values, roughly how many are distinct, and whether any two differ.
select
{% for column in columns %}
    [
        count(source.{{ column | name }}),
        approx_count_distinct(source.{{ column | name }}),
        cast(min(source.{{ column | name }}) <> max(source.{{ column | name }}) as integer)
    ] as profile_{{ loop.index }},
{% endfor %}
    count(*) as row_count
from {{ table }} as source
