-- How often each word for "no value" stands in each of some columns.
{% from "data/macros.sql" import is_one_of %}
{% for column in columns %}
{% if not loop.first %}
union all
{% endif %}
select
    {{ loop.index0 }} as place,
    trim(cast({{ column | name }} as string)) as word,
    count(*) as cell_count
from {{ source }}
where {{ is_one_of(column | name, words) }}
group by all
{% endfor %}
