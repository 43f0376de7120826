-- Draw members by their content, never by their position, and enough of them from a small cluster.
{% from 'classification/macros.sql' import row_hash %}
{% from 'clustering/macros.sql' import uniform %}
with rates as (
    select
        cluster,
        least(1, greatest({{ size }} / sum(count(*)) over (), {{ least }} / count(*))) as rate
    from {{ members }}
    group by cluster
),

contents as (
    select
        {{ row_hash(columns) }} as id,
        min(source.cluster) as cluster,
        count(*) as row_count
    from {{ members }} as source
    group by 1
),

-- Equal rows are drawn in proportion to their number.
drawn as (
    select
        contents.id,
        cast(ceil(contents.row_count * rates.rate - {{ uniform("contents.id" | safe, seed) }}) as bigint) as copies
    from contents
    inner join rates on contents.cluster = rates.cluster
    where copies > 0
),

drawn_rows as (
    select distinct
        drawn.copies,
{% for column in columns %}
        source.{{ column | name }} as column_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ members }} as source
    inner join drawn on drawn.id = {{ row_hash(columns) }}
),

repeated as (
    select
        *,
        unnest(range(copies)) as copy_number
    from drawn_rows
)

select
{% for column in columns %}
    column_{{ loop.index }} as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from repeated
