-- Count the rows, those that each rule takes, and the blanks in each column that the rules test.
select
{% for predicate in predicates %}
    count(case when {{ predicate }} then 1 end) as rule_{{ loop.index }},
{% endfor %}
{% for column in columns %}
    count(*) - count({{ column }}) as blanks_{{ loop.index }},
{% endfor %}
    count(*) as row_count
from {{ table }} as source
