-- Each item's parents. One that is named like an item, or like a parent of a lower level, takes its column's name too.
with levels as (
{% for column, table in levels.items() %}
{% if not loop.first %}
    union all
{% endif %}
    select
        item_text,
        {{ loop.index }} as level,
        column_name,
        description,
        description || ' (' || column_name || ')' as long_name
    from {{ table }}
    where column_name = {{ column }} and description is not null
{% endfor %}
),

names as (
    select
        item_text as name,
        0 as level
    from {{ items }}
    union all
    select
        item_text as name,
        0 as level
    from levels
    union all
    select
        description as name,
        level
    from levels
),

lowest_levels as (
    select
        name,
        min(level) as level
    from names
    group by name
)

select
    levels.item_text,
    levels.level,
    levels.level > lowest_levels.level or {{ dialect.holds(dialect.texts(dialect.list_of(renamed | commas)), "levels.long_name") }} as is_renamed,
    if(is_renamed, levels.long_name, levels.description) as parent
from levels
inner join lowest_levels
    on levels.description = lowest_levels.name
