-- Whether each text column starts with anything but numerals. Most do, and then need not be read to the end.
with first_rows as (
    select *
    from {{ table }}
    limit 1000
)

select
{% for column in columns %}
    bool_or(regexp_matches(source.{{ column | name }}, '[^-.\d]')) as column_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from first_rows as source
