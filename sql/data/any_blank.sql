-- One row in which any of these columns is blank, if there is such a row.
{% from "data/macros.sql" import basket %}
select 1 as found
from {{ source }}
where {{ basket(columns) }} is null
limit 1
