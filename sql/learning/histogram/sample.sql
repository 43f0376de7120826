-- Draw a sample by each row's content and its number among equal rows, never by its position.
{% from 'learning/macros.sql' import stands_for %}
with equals as (
    select
        hash(codes, label{% for name in measures %}, {{ name }}{% endfor %}) as content,
        any_value({{ stands_for(one_in) }}) as one_in,
        any_value(rowid) as any_row,
        count(*) as row_count
    from {{ examples }}
    group by 1
),

drawn as (
    select
        any_row,
        unnest(range((row_count + cast(hash(content) % cast(one_in as ubigint) as bigint)) // one_in)) as copy_number
    from equals
)

select examples.*
from {{ examples }} as examples
inner join drawn on examples.rowid = drawn.any_row
