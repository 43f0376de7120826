-- The database files that this connection has open.
select
    database_name,
    path,
    readonly
from duckdb_databases()
where path is not null
