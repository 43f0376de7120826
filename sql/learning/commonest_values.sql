-- Count a column's commonest values.
with spelled as (
    select cast({{ column }} as string) as category
    from {{ table }} as source
)

select
    category,
    count(*) as row_count
from spelled
where category is not null
group by category
order by row_count desc, category asc
limit {{ most }}
