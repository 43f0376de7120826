-- Draw a sample by each row's content and its number among equal rows, never by its position.
with equals as (
    select
        hash(codes, label) as content,
        any_value(rowid) as any_row,
        count(*) as row_count
    from {{ examples }}
    group by 1
),

drawn as (
    select
        any_row,
        unnest(range((row_count + cast(hash(content) % {{ one_in }} as bigint)) // {{ one_in }})) as copy_number
    from equals
)

select examples.*
from {{ examples }} as examples
inner join drawn on examples.rowid = drawn.any_row
