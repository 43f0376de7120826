-- For each column, or several together: the rows that have a value, and how many values differ.
{% from "data/macros.sql" import basket %}
with examined as (
    select
{% for group in groups %}
        {{ basket(group) }} as value_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ source }}
{% if rows %}
    limit {{ rows }}
{% endif %}
)

select
{% for group in groups %}
    {{ dialect.list_of("count(value_%d), count(distinct value_%d)" % (loop.index, loop.index)) }} as counts_{{ loop.index }},
{% endfor %}
    count(*) as row_count
from examined
