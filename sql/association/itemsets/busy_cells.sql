-- Count tail pairs in an array, several to a cell. A pair can be frequent only if its cell is.
with counted as (
    select
        {{ dialect.remainder("cell", band * width) }} as place,
        count(*) as count
    from {{ tail_pairs }}
    {% if not is_whole %}
    where anchor between {{ first }} and {{ first + band - 1 }}
    {% endif %}
    group by all
    having count(*) >= {{ min_count }}
)

select
    cast({{ first * width }} + place as int) as cell,
    cast({{ first }} + {{ dialect.divide_whole("place", width) }} as int) as anchor,
    count
from counted
