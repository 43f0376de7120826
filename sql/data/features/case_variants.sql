-- The columns where letter case means nothing, each with the values that are another spelling of a commoner one.
{% from "data/macros.sql" import case_matters, cells, folded %}
with {% call(column) cells(table, columns) %}cast({{ column | name }} as varchar){% endcall %},

counted as (
    select
        place,
        cell,
        count(*) as cell_count
    from cells
    where cell is not null
    group by place, cell
),

caseless_columns as (
    select place
    from counted
    group by place
    having not ({{ case_matters("cell") }})
),

variants as (
    select
        place,
        cell,
        first_value(cell) over (partition by place, {{ folded("cell") }} order by cell_count desc, cell asc) as commonest
    from counted
    qualify cell <> commonest
)

select
    caseless_columns.place,
    variants.cell,
    variants.commonest
from caseless_columns
left join variants on caseless_columns.place = variants.place
order by caseless_columns.place, variants.cell
