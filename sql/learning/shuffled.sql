-- Number the rows class by class, in an order drawn from their content and their number among equal rows.
{% from 'learning/macros.sql' import row_hash %}
with hashed as (
    select
{% for column in columns %}
        source.{{ column | name }} as column_{{ loop.index0 }},
{% endfor %}
        {{ row_hash(columns) }} as content
    from {{ table }} as source
),

numbered as (
    select
        *,
        row_number() over (partition by content) as copy_number
    from hashed
)

-- The first column is the class. Hashing twice mixes the seed into every bit.
select
    * exclude (content, copy_number),
    row_number() over (order by column_0, hash(hash(content, copy_number, {{ seed }})), content) as place
from numbered
