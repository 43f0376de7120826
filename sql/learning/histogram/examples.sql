-- Code every row: its class, each column's bin or category, and all of those codes again in one list.
-- Where the target is an amount, every row has the label 0.
-- A value's place is the number of its category or bin. Adding the column's offset makes its code unique in the table.
{% from 'learning/macros.sql' import as_text, label_of, standardised, weight_of %}
{% set depth = trees | map('length') | max if trees else 0 %}
with level_0 as (
    select
{% for column in columns %}
{% if column.ordered %}
        source.{{ column.feature.name | name }} as value_{{ column.index }},
        cast(1 as bigint) as place_{{ column.index }},
{% else %}
        {{ as_text(column.feature) }} as value_{{ column.index }},
        coalesce(list_position(cast({{ column.values }} as varchar[]), {{ as_text(column.feature) }}), {{ column.last - column.null }}) as place_{{ column.index }},
{% endif %}
{% endfor %}
{% if target.weights.column %}
        {{ weight_of(target.weights) }} as weight,
{% endif %}
{% if is_amount %}
        {{ standardised(target) }} as amount,
        0 as label
{% else %}
        {{ label_of(target) }} as label
{% endif %}
    from {{ table }} as source
),

{% for level in range(depth) %}
{% if loop.first %}
-- Each level is one step of a binary search among the cuts, which is several times faster than a CASE.
{# Naming every column plans three times as fast as `* replace` on a wide table. #}
{% endif %}
level_{{ level + 1 }} as (
    select
{% for tree in trees %}
{% set index = loop.index0 %}
        value_{{ index }},
{% if tree | length > level %}
        2 * place_{{ index }} - cast(value_{{ index }} <= list_extract(cast({{ tree[level] }} as {{ cut_types[index] }}[]), place_{{ index }}) as bigint) as place_{{ index }},
{% else %}
        place_{{ index }},
{% endif %}
{% endfor %}
{% for name in measures %}
        {{ name }},
{% endfor %}
        label
    from level_{{ level }}
),

{% endfor %}
coded as (
    select
{% for column in columns %}
        case when value_{{ column.index }} is not null then cast(least({{ column.null }} + place_{{ column.index }}, {{ column.last }}) as {{ code_type }}) end as code_{{ column.index }},
{% endfor %}
{% for name in measures %}
        {{ name }},
{% endfor %}
        cast(label as smallint) as label
    from level_{{ depth }}
)

-- Two columns change as the list is learnt. `first_rule` is the position of the first rule that fires on the row,
-- or {{ uncovered }} for none. `fallback` is the label that the row gets from the rules after the one being fitted.
select
    *,
    cast([{% for column in columns %}coalesce(code_{{ column.index }}, {{ column.null }}){% if not loop.last %}, {% endif %}{% endfor %}] as {{ code_type }}[]) as codes,
    {{ uncovered }} as first_rule,
    cast(0 as smallint) as fallback
from coded
