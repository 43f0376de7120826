-- Whether each column is a field of the order: no basket has it on two lines, and it stands on first lines.
-- Where every basket has it on just one line, the order of the lines does not matter.
{% from "data/macros.sql" import basket, key %}
with examined as (
    select
{% for field, kind in fields.items() %}
        {{ key(field | name, kind) }} is not null as has_{{ loop.index }},
{% endfor %}
        {{ basket(keys) }} as basket,
        {{ dialect.row_number() }} as line_number
    from {{ source }}
{% if rows %}
    limit {{ rows }}
{% endif %}
),

baskets as (
    select
{% for field in fields %}
        count_if(has_{{ loop.index }}) as filled_{{ loop.index }},
        min_by(has_{{ loop.index }}, line_number) as is_first_{{ loop.index }},
{% endfor %}
        count(*) as line_count
    from examined
    where basket is not null
    group by basket
)

select
{% for field in fields %}
{% set filled %}filled_{{ loop.index }}{% endset %}
    max({{ filled }}) <= 1{% if not rows %} and bool_or({{ filled }} = 1 and line_count > 1) and (min({{ filled }}) = 1 or bool_and({{ filled }} = 0 or is_first_{{ loop.index }})){% endif %} as is_field_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from baskets
