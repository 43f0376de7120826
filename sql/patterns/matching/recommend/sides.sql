-- The antecedents to look for.
select distinct
    {% if lists %}
    lists.segment,
    {% endif %}
    offers.side,
    offers.antecedent as items
from {{ offers }} as offers
{% if lists %}
inner join {{ lists }} as lists on offers.seller_list = lists.seller_list
{% endif %}
where offers.side > 0
