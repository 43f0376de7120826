{% from "patterns/matching/one_basket/macros.sql" import compared %}
{% from "sources/text.sql" import trimmed %}
-- The items that go by another spelling of these names.
with trimmed as (
    select
        given,
        {{ trimmed("given"|safe) }} as name
    from (values {{ given | each("({})") }}) as names (given)
),

spelled as (
    select
        *,
        {{ compared("name", any_case) }} as loose_name
    from trimmed
)

select
    spelled.given,
    if(spelled.name = names.name, names.is_label, 2) as distance,
    names.item_number
from spelled
inner join {{ names }} as names on spelled.loose_name = names.loose_name
