-- Count the rows, those that each rule takes, and the blanks in each column that the rules test.
with tested as (
    select
{% for predicate in predicates %}
        {{ predicate }} as fires_{{ loop.index }},
{% endfor %}
{% for column in columns %}
        ({{ column }}) is null as is_blank_{{ loop.index }},
{% endfor %}
        1 as one
    from {{ table }} as source
)

select
{% for predicate in predicates %}
    count(case when fires_{{ loop.index }} then 1 end) as rule_{{ loop.index }},
{% endfor %}
{% for column in columns %}
    count(case when is_blank_{{ loop.index }} then 1 end) as blanks_{{ loop.index }},
{% endfor %}
    count(*) as row_count
from tested
