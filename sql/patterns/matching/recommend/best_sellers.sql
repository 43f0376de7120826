-- The items that may fill a list, with the share of the baskets that hold them.
with sellers as (
    select
        {% if lists %}
        lists.seller_list,
        lists.baskets,
        {% else %}
        0 as seller_list,
        {% endif %}
        items.item,
        items.count,
        items.{{ ("recent_support" if is_listed else "support")|safe }} as share
    from {{ items }} as items
    {% if lists %}
    inner join {{ lists }} as lists on items.segment is not distinct from lists.segment
    {% endif %}
    {% if is_listed %}
    where not items.is_excluded
    {% elif parents %}
    where cast(items.item as string) not in (select parents.parent from {{ parents }} as parents)
    {% endif %}
)

select
    seller_list,
    item,
    count,
    share
from sellers
{% if lists %}
union all
select
    0 as seller_list,
    item,
    sum(count) as count,
    sum(round(share * baskets)) / (select sum(lists.baskets) from {{ lists }} as lists) as share
from sellers
group by item
{% endif %}
