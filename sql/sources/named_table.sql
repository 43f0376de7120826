-- A table of the caller's connection.
select *
from query_table({{ name }})
