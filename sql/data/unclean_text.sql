-- The columns that hold padded, empty or oddly composed text, and whether trimming spaces is all that they need.
{% from "sources/text.sql" import trimmed %}
with listed as (
    select {{ dialect.list_of(columns | map("name") | each("cast({} as string)")) }} as row_cells
    from {{ source }}
),

cells as (
    select
        {{ dialect.unnest_numbered("row_cells", columns | length, "place", "cell") }}
    from listed
),

cleaned as (
    select
        *,
        {{ trimmed("cell" | name) }} as clean_cell
    from cells
)

select
    place,
    bool_and(nullif({{ dialect.stripped("cell", "' '") }}, '') is not distinct from clean_cell) as has_only_spaces
from cleaned
where clean_cell is distinct from cell
group by place
