-- For each column, in the first rows: how often its value changes, and how many cells are words, or look like lists.
{% set list_pattern = "[|;,]|^\\[.*\\]$" %}
with examined as (
    select
{% for column in columns %}
        cast({{ column | name }} as string) as cell_{{ loop.index }},
{% endfor %}
        {{ dialect.row_number() }} as line_number
    from {{ source }}
    limit {{ rows }}
),

compared as (
    select
{% for column in columns %}
        cell_{{ loop.index }},
        lag(cell_{{ loop.index }}) over (order by line_number) as above_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from examined
)

select
{% for column in columns %}
{% set cell %}cell_{{ loop.index }}{% endset %}
{% set counts %}count_if({{ cell }} is distinct from above_{{ loop.index }}), count_if(substring({{ cell }}, 1, 1) not between '0' and '9'), count_if(regexp_extract({{ cell }}, {{ list_pattern }}, 0) <> ''){% endset %}
    {{ dialect.list_of(counts) }} as traits_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from compared
