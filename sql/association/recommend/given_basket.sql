-- The one basket of --items, as lines. Each name is an item, or else the label of one.
with given as (
    select *
    from (values {{ names | each("({})") }}) as names (name)
),

known as (
    select distinct
        cast(item as string) as item,
        label
    from {{ items }}
)

select
    {% if segmented %}
    {{ segment }} as segment,
    {% endif %}
    1 as basket,
    coalesce(by_item.item, by_label.item, given.name) as item,
    coalesce(by_item.item, by_label.item) is not null as is_known
from given
left join known as by_item on given.name = by_item.item
left join known as by_label on given.name = by_label.label and by_item.item is null
