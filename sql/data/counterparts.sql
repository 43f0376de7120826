{% from "data/macros.sql" import folded, loose, spelled %}
-- What each stored value is in the new data: the same text, or failing that, the only other spelling of it.
{% if any_case %}
-- Where letter case does not count, a stored value may have several.
{% endif %}
with {% for side, table in sides.items() %}
{{ side|safe }}_values as (
    select distinct
        {{ column | name }} as value,
        {{ spelled(column | name, kinds[side]) }} as name,
        {{ folded(loose(spelled(column | name, kinds[side]))) if any_case else loose(spelled(column | name, kinds[side])) }} as loose_name
    from {{ table }}
),

{% endfor %}
paired as (
    select
        stored_values.value as stored_value,
        present_values.value as present_value,
        stored_values.name is not distinct from present_values.name as is_exact,
        {%+ if any_case %}{{ folded("stored_values.name") }} = {{ folded("present_values.name") }}{% else %}false{% endif %} as is_variant
    from stored_values
    inner join present_values on stored_values.loose_name is not distinct from present_values.loose_name
),

counted as (
    select
        *,
        if(is_variant, 1, count(*) over (partition by stored_value)) * count(*) over (partition by present_value) as rivals
    from paired
)

select
    stored_value,
    present_value,
    is_exact
from counted
where is_exact or rivals = 1
