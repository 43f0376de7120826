-- One file for each set of columns and types.
with schemas as (
    select
        file_name,
        list_sort(list(lower(name) || ' ' || duckdb_type)) as file_columns
    from parquet_schema({{ files }})
    where duckdb_type is not null
    group by file_name
)

select
    min(file_name) as example,
    file_columns
from schemas
group by file_columns
order by example
