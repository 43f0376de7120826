-- Each stored offer as a rule. Its vote is the cube of its score, as a whole number so that sums are exact.
select
    {% if is_local %}
    offers.segment,
    {% endif %}
    {{ dialect.list_of("offers.item") }} as antecedent,
    if(offers.is_best_seller, offered.recent_support, offers.confidence) as confidence,
    if(offers.is_best_seller, 1, offers.lift) as lift,
    offers.offer as item,
    offers.is_best_seller,
    cast(ceil(1e12 * offers.score * offers.score * offers.score) as bigint) as vote,
    row_number() over (order by offers.is_best_seller asc, offers.score desc, offers.rank asc, offers.item asc) as place
from {{ offers }} as offers
inner join {{ items }} as offered
    on
        offers.offer = offered.item
        {% if is_local %}
        and offers.segment is not distinct from offered.segment
        {% endif %}
