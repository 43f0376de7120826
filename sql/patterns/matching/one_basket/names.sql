{% from "data/macros.sql" import spelled %}
{% from "patterns/matching/one_basket/macros.sql" import compared %}
-- Each name that an item goes by, which is its own or its label, with the stored items that it brings to a basket.
with spelled as (
    select
        {{ spelled("item"|safe, kind) }} as item,
        label,
        item_number
    from {{ items }}
),

known as (
    select
        item,
        label,
        item_number
    from spelled
    {% if parents %}
    union all
    select
        parents.item,
        coalesce(children.label, parents.item) as label,
        spelled.item_number
    from {{ parents }} as parents
    left join spelled on parents.parent = spelled.item
    left join spelled as children on parents.item = children.item
    {% endif %}
),

named as (
    select
        item as name,
        0 as is_label,
        item_number
    from known
    union all
    select
        label as name,
        1 as is_label,
        item_number
    from known
    where label <> item
)

select
    *,
    {{ compared("name", any_case) }} as loose_name
from named
