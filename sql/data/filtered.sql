-- The rows that meet --where.
select *
from {{ source }}
where {{ where }}
