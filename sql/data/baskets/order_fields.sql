-- Where each column's values stand: on one line of a basket at most; in all baskets; on first lines; beside blanks.
{% from "data/macros.sql" import basket, key %}
with examined as (
    select
{% for field, kind in fields.items() %}
        {{ key(field | name, kind) }} is not null as has_{{ loop.index }},
{% endfor %}
        {{ basket(keys) }} as basket,
{% for mark, kind in marks.items() %}
        if({{ key(mark | name, kind) }} is not null, 1, 2) as line_number
{% else %}
        {{ dialect.row_number() }} as line_number
{% endfor %}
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
{% set placing %}max({{ filled }}) <= 1, min({{ filled }}) > 0, bool_and({{ filled }} = 0 or is_first_{{ loop.index }}), bool_or({{ filled }} = 1 and line_count > 1){% endset %}
    {{ dialect.list_of(placing) }} as placing_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from baskets
