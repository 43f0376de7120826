-- What some columns say about each item, and in how many rows.
{% from "inputs/macros.sql" import text %}
with combinations as (
    select
        {{ column | name }} as item,
{% for described in columns %}
        {{ described | name }} as description_{{ loop.index }},
{% endfor %}
        count(*) as row_count
    from {{ source }}
    group by all
),

descriptions as (
    select
        {{ text("item" | name, kind) }} as item_text,
        unnest({{ columns | list }}) as column_name,
        unnest([
{% for described_kind in columns.values() %}
            {{ text(("description_%d" % loop.index) | name, described_kind) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ]) as description,
        row_count
    from combinations
)

select
    item_text,
    column_name,
    description,
    sum(row_count) as row_count
from descriptions
where item_text is not null
group by item_text, column_name, description
