-- Find a value that does not convert to the type that the rules expect.
select cast({{ column }} as string) as misfit
from {{ table }} as source
where {{ column }} is not null and {{ converted }} is null
order by misfit
limit 1
