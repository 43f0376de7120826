-- The rows of --query.
select *
from (
    {{ query }}
) as query_rows
