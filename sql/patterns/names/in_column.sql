{% from "data/macros.sql" import text %}
-- The names in a column{% if is_text %}, and its header{% endif %}.
select {{ text(column | name, kind) }} as name
from {{ source }}
{% if is_text %}
union all
select {{ column }} as name
{% endif %}
