-- Place each row in the space. Coordinates are integers, so that no order of rows can change their sums.
select
{% for coordinate in coordinates %}
    cast({{ coordinate }} as integer) as x_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
