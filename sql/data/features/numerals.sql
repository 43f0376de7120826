-- For each text column: its number of values if they are all numerals, and one that starts with a needless zero.
select
{% for column in columns %}
    {
        distinct_count: if(bool_and(regexp_full_match(source.{{ column | name }}, '-?\d{1,15}(\.\d+)?')), approx_count_distinct(source.{{ column | name }}), 0),
        padded: max(source.{{ column | name }}) filter (where regexp_matches(source.{{ column | name }}, '^0\d'))
    } as column_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }} as source
