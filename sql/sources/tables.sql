-- The tables and views of a database.
select
    table_schema,
    table_name,
    table_type = 'VIEW' as is_view
from information_schema.tables
where table_catalog = {{ catalog }}
order by table_schema, table_name
