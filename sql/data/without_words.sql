-- The source, with NULL for each word that means "no value".
{% from "data/macros.sql" import is_one_of %}
select
{% for column in columns %}
    {%+ if column in changed %}if({{ is_one_of(column | name, words) }}, null, cast({{ column | name }} as string)) as {% endif %}{{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ source }}
