-- Each stored segment as text{% if pairs %} that the given one stands for{% endif %}, with the number of its list.
select
    cast(lists.segment as string) as name,
    lists.seller_list
from {{ lists }} as lists
{% if pairs %}
inner join {{ pairs }} as pairs on lists.segment = pairs.stored_value
{% endif %}
order by lists.seller_list
