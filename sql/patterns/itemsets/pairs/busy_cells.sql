-- Count tail pairs in an array, several to a cell. A pair can be frequent only if its cell is.
{% if not is_whole %}
-- Each band of anchors has an array of its own.
{% endif %}
with counted as (
    {% for first in firsts %}
    select
        {{ first }} as first_anchor,
        {{ dialect.remainder("cell", band * width) }} as place,
        count(*) as count
    from {{ tail_pairs }}
    {% if not is_whole %}
    where anchor between {{ first }} and {{ first + band - 1 }}
    {% endif %}
    group by place
    having count(*) >= {{ min_count }}
    {% if not loop.last %}
    union all
    {% endif %}
    {% endfor %}
)

select
    cast(first_anchor * {{ width }} + place as int) as cell,
    cast(first_anchor + {{ dialect.divide_whole("place", width) }} as int) as anchor,
    count
from counted
