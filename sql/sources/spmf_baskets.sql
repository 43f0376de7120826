-- The items of each line, under their names if the file gives any.
with baskets as (
    select
        line_number,
        string_split(regexp_replace(content, {{ kind.extras }}, '', 'g'), ' ') as items
    from {{ lines }}
    where not is_remark
{% if names.rows %}
),

members as (
    select
        line_number,
        unnest(items) as item
    from baskets
)

select list(coalesce(item_names.item_name, members.item)) as items
from members
left join {{ names }} as item_names on members.item = item_names.item
group by members.line_number
order by members.line_number
{% else %}
)

select items
from baskets
{% endif %}
