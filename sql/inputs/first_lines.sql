-- The basket lines.
select
    {% if not keys %}row_number() over (){% elif keys | length == 1 %}{{ keys[0] | name }}{% else %}struct_pack({{ keys | map("name") | commas }}){% endif %} as basket,
    {% if listed %}unnest(if(len({{ item | name }}) > 0, {{ item | name }}, [null])){% else %}{{ item | name }}{% endif %} as item
    {% if by %}, {{ by }} as segment{% endif %}
    {% if value %}, cast({{ value }} as decimal(38, 6)) as value{% endif %}

from {{ source }}
