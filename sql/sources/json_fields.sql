-- How many fields the records have, and which of them hold objects with many different keys.
{% from "sources/macros.sql" import json_records %}
with field_names as (
    select distinct unnest(json_keys(record)) as field
    from {{ json_records(file) }}
),

nested_fields as (
    select
        unnest(json_keys(record)) as field,
        unnest(json_extract(record, '$.*')) as content
    from {{ json_records(file) }}
    where contains(substring(record, 2), '{')
),

inner_keys as (
    select distinct
        field,
        unnest(regexp_extract_all(content, '[{,]("(?:[^"\\]|\\.)*"):', 1)) as inner_key
    from nested_fields
),

maps as (
    select field
    from inner_keys
    group by field
    having count(*) > {{ most_keys }}
)

select
    (select count(*) from field_names) as field_count,
    (select list(maps.field order by maps.field) from maps) as map_fields
