-- What some columns say about each item, and in how many rows.
{% from "data/macros.sql" import folded, text %}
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
{% for described, described_kind in columns.items() %}
{% if not loop.first %}
    union all
{% endif %}
    select
        {{ folded(text("item" | name, kind)) if any_case else text("item" | name, kind) }} as match_text,
        {{ described }} as column_name,
        {{ text(("description_%d" % loop.index) | name, described_kind) }} as description,
        row_count
    from combinations
{% endfor %}
)

select
    match_text,
    column_name,
    description,
    sum(row_count) as row_count
from descriptions
where match_text is not null
group by match_text, column_name, description
