{% from "data/macros.sql" import loose, spelled %}
-- The one basket of --items, as lines. Each name is an item, or else the label of one.
with given as (
    select *
    from (values {{ names | each("({})") }}) as names (name)
),

known as (
    select distinct
        {{ spelled("item"|safe, kind) }} as item,
        label
    from {{ items }}
),

held as (
    select
        coalesce(by_item.item, by_label.item, given.name) as item,
        coalesce(by_item.item, by_label.item) is not null
        or {{ loose("given.name") }} in (select {{ loose("known.item") }} from known) as is_known
    from given
    left join known as by_item on given.name = by_item.item
    left join known as by_label on given.name = by_label.label and by_item.item is null
    {% if parents %}
),

with_parents as (
    select
        item,
        is_known or item in (select children.item from {{ parents }} as children) as is_known
    from held
    union all
    select
        parents.parent as item,
        true as is_known
    from held
    inner join {{ parents }} as parents on held.item = parents.item
    {% endif %}
)

select
    {% if segmented %}
    cast({{ segment }} as string) as segment,
    {% endif %}
    1 as basket,
    item,
    is_known
from {{ ("with_parents" if parents else "held")|safe }}
