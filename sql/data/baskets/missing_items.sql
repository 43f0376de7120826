-- How many lines have each word for "no value" as their item.
{% from "data/macros.sql" import is_one_of %}
select
    item,
    cast(sum(lines + keyless_lines) as bigint) as line_count
from {{ spellings }}
where {{ is_one_of("item"|safe, words) }}
group by item
