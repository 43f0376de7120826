-- The first row that could not be read, and how many there are. A blank one does no harm.
with broken as (
    select
        line_byte_position,
        min(csv_line) as row_text,
        max(cast(error_type as varchar)) as fault
    from {{ rejects }}
    where trim(csv_line, {{ blank }}) <> ''
    group by line_byte_position
)

select
    line_byte_position,
    row_text,
    fault,
    count(*) over () as row_count
from broken
order by line_byte_position
limit 1
