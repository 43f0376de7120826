-- Whether a column has a different value in every row.
{% from "data/macros.sql" import key %}
select count(distinct {{ key(column | name, kind) }}) = count(*) as is_unique
from {{ source }}
