-- Each earlier run as one struct, since the counts differ from command to command.
select run
from {{ runs }} as run
order by run.started_at asc
