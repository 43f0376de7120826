-- The tables and views in a database file, with the comments that show who wrote them.
select
    schema_name,
    table_name,
    'table' as kind,
    comment
from duckdb_tables()
where database_name = {{ catalog }}
union all
select
    schema_name,
    view_name as table_name,
    'view' as kind,
    comment
from duckdb_views()
where database_name = {{ catalog }}
