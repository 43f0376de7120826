-- The items that the constraints name: by their own text, or else by their label.
with wanted as (
    select *
    from (values {{ names | map("commas") | each("({})") }}) as given (name, roles, is_barred)
),

items as (
    select distinct item
    from {{ spellings }}
    where item is not null
),

by_text as (
    select
        items.item,
        wanted.*
    from items
    inner join wanted on cast(items.item as string) = wanted.name
)

select * from by_text
{% if labels %}
union all
select
    labels.item,
    wanted.*
from {{ labels }} as labels
inner join wanted on cast(labels.label as string) = wanted.name
where wanted.name not in (select by_text.name from by_text)
{% endif %}
