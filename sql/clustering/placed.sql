-- Place each row in the space. Coordinates are integers, so that no order of rows can change their sums.
{% from 'clustering/macros.sql' import coordinates %}
select
    {{ coordinates(space, "    ") }}
from {{ table }} as source
