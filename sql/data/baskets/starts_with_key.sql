-- Whether the first row has a key.
{% from "data/macros.sql" import basket %}
select {{ basket(keys) }} is not null as has_key
from {{ source }}
limit 1
