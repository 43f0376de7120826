{% from "sources/text.sql" import trimmed %}
-- The names in a list.
select {{ trimmed("given.name"|safe) }} as name
from (values {{ names | each("({})") }}) as given (name)
