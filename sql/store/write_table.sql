-- Save a result table.
create or replace table {{ target }} as
select *
from {{ table }}
