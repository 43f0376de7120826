-- Where to cut each number into ranges of like size. A value that fills a range alone gets one to itself.
{% from "data/macros.sql" import cells, position %}
with {% call(column) cells(source, columns) %}{{ position(column | name, columns[column]) }}{% endcall %},

counted as (
    select
        place,
        cell,
        count(*) as row_count
    from cells
    where isfinite(cell)
    group by place, cell
),

weighed as (
    select
        place,
        cell,
        row_count,
        row_count * {{ bins }} >= sum(row_count) over (partition by place) as is_dominant
    from counted
    qualify count(*) over (partition by place) > {{ bins }}
),

-- The other values share the ranges that are left, each going where its middle row falls.
placed as (
    select
        place,
        cell,
        is_dominant,
        (2 * sum(if(is_dominant, 0, row_count)) over (partition by place order by cell) - row_count)
        * greatest(1, {{ bins }} - count_if(is_dominant) over (partition by place))
        // (2 * sum(if(is_dominant, 0, row_count)) over (partition by place)) as bin
    from weighed
)

select
    place,
    cell,
    is_dominant
from placed
qualify
    is_dominant
    or lag(if(is_dominant, null, bin)) over (partition by place order by cell) <> bin
order by place, cell
