-- Each item's parents. One that is named like an item, or like a parent of a lower level, takes its column's name too.
{% from "data/macros.sql" import folded, is_one_of %}
{% macro compared(text) %}{{ folded(text) if any_case else text|safe }}{% endmacro %}
with written as (
{% for column, table in levels.items() %}
{% if not loop.first %}
    union all
{% endif %}
    select
        match_text,
        {{ loop.index }} as level,
        column_name,
        description,
        sum(row_count) over (partition by description) as row_count
    from {{ table }}
    where column_name = {{ column }} and description is not null{% if words %} and not {{ is_one_of("description"|safe, words) }}{% endif +%}
{% endfor %}
),

-- Like an item, a parent goes by its commonest spelling.
levels as (
    select distinct
        match_text,
        level,
        column_name,
        first_value(description) over (partition by level, {{ compared("description") }} order by row_count desc, description asc) as name
    from written
),

names as (
    select
        match_text as name,
        0 as level
    from {{ items }}
    union all
    select
        match_text as name,
        0 as level
    from levels
    union all
    select
        {{ compared("name") }} as name,
        level
    from levels
),

lowest_levels as (
    select
        name,
        min(level) as level
    from names
    group by name
),

{% set long_name %}levels.name || ' (' || levels.column_name || ')'{% endset %}
parents as (
    select
        levels.*,
        {{ long_name }} as long_name,
        levels.level > lowest_levels.level{% for name in renamed %} or {{ compared(long_name) }} = {{ compared([name] | commas) }}{% endfor %} as is_renamed
    from levels
    inner join lowest_levels on {{ compared("levels.name") }} = lowest_levels.name
)

select
    match_text,
    level,
    is_renamed,
    if(is_renamed, long_name, name) as parent
from parents
