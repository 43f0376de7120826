{% from "sources/text.sql" import trimmed %}
-- Clean the names in options as the items in the data were cleaned.
select
    name,
    coalesce({{ trimmed("name"|safe) }}, '') as text
from (values {{ names | each("({})") }}) as given (name)
