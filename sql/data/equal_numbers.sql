-- Whether two different cells of a column are the same number.
{% from "data/macros.sql" import amount %}
select count(distinct {{ column | name }}) > count(distinct {{ amount(column | name) }}) as has_equals
from {{ source }}
where {{ amount(column | name) }} is not null
