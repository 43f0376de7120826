-- Count tail pairs in an array, several to a cell. A pair can be frequent only if its cell is.
with counted as (
    select
        {{ dialect.cell("anchor * " ~ width ~ " + (anchor - partner) % " ~ width, cells) }} as cell,
        count(*) as count
    from {{ tail_pairs }}
    group by all
    having count(*) >= {{ min_count }}
)

select
    cast(cell as int) as cell,
    cast({{ dialect.divide_whole("cell", width) }} as int) as anchor,
    count
from counted
