{% from "inputs/macros.sql" import spelled %}
-- Each segment as it is matched, and as it is printed.
select
    {{ spelled("segment"|safe, kind) }} as name,
    cast(segment as string) as printed
from {{ segments }}
order by segment
