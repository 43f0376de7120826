-- Count tail pairs in an array, several to a cell. A pair can be frequent only if its cell is.
{% if not is_whole %}
-- Each band of anchors has an array of its own.
{% endif %}
with counted as (
    {% for first in firsts %}
    select
        {{ first }} as first_anchor,
        {{ dialect.remainder("cell", band * width) }} as place,
        {% if floors %}
        -- A double sums whole numbers exactly, in less room.
        sum(cast(weight as double)) as weight,
        {% endif %}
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
),

cells as (
    select
        cast(first_anchor * {{ width }} + place as int) as cell,
        cast(first_anchor + {{ dialect.divide_whole("place", width) }} as int) as anchor,
        {% if floors %}
        cast(weight as bigint) as weight,
        {% endif %}
        count
    from counted
)

{% if floors %}
select
    cells.*,
    floors.last_code
from cells
inner join {{ floors }} as floors on cells.anchor = floors.anchor
where cells.weight >= floors.least_weight
{% else %}
select *
from cells
{% endif %}
