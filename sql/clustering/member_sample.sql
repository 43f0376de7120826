-- Draw members by their content, never by their position, with repeats where a cluster is too small to earn a rule.
{% from 'learning/macros.sql' import row_hash %}
{% from 'clustering/macros.sql' import uniform %}
with rates as (
    select
        cluster,
        greatest(
            least(1, {{ size }} / sum(count(*)) over ()),
            least({{ least }}, avg(count(*)) over () / 3) / count(*)
        ) as rate
    from {{ members }}
    group by cluster
),

hashed as (
    select
        {{ row_hash(columns) }} as id,
        source.cluster
    from {{ members }} as source
),

contents as (
    select
        id,
        min(cluster) as cluster,
        count(*) as row_count
    from hashed
    group by id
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
