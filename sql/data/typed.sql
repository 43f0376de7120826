-- Convert the columns that are numbers or dates. What does not convert is a mark for a missing value.
{% from "data/macros.sql" import instant, moment, without_unit %}
select
{% for column in columns %}
{% set to = conversions.get(column) %}
{% if not to %}
    {{ column | name }}
{%- elif to.type == "timestamptz" %}
    {{ instant(column | name, formats[to.convention]) }} as {{ column | name }}
{%- elif to.convention in formats %}
    cast({{ moment(column | name, formats[to.convention]) }} as {% if to.type == "date" %}date{% else %}timestamp{% endif %}) as {{ column | name }}
{%- else %}
{% set digits %}
{% if to.convention %}replace(regexp_replace({{ without_unit(column | name) }}, {{ "[%s\\pZ'’]" % ("," if to.convention == "point" else ".") }}, '', 'g'), ',', '.'){% else %}{{ column | name }}{% endif %}
{% endset %}
{% if to.type == "bigint" %}
    try_cast({{ digits }} as bigint) as {{ column | name }}
{%- elif to.has_gaps %}
    nullif(try_cast({{ digits }} as double), 'nan') as {{ column | name }}
{%- else %}
    cast({{ digits }} as double) as {{ column | name }}
{%- endif %}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ source }}
