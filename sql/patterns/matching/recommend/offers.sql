{% set last_rule_place = 2 ** 40 %}
-- All that can be offered, by a rule or as a best seller. `place` numbers them from the best to the worst.
with by_rule as (
    select
        {{ ("lists.seller_list" if lists else "0 as seller_list")|safe }},
        offers.antecedent,
        firsts.item_number as first_number,
        offers.item,
        offered.item_number,
        offers.confidence,
        offers.lift,
        offers.is_best_seller,
        offers.vote,
        offers.place
    from {{ offers }} as offers
    inner join {{ items }} as offered on offers.item = offered.item
    inner join {{ items }} as firsts on {{ dialect.element("offers.antecedent", 1) }} = firsts.item
    {% if lists %}
    inner join {{ lists }} as lists on offers.segment is not distinct from lists.segment
    {% endif %}
),

all_votes as (
    select
        seller_list,
        item_number,
        cast(greatest(sum(vote), 1) as double) as votes
    from by_rule
    group by seller_list, item_number
),

combined as (
    select
        by_rule.*,
        all_votes.votes as all_votes,
        dense_rank() over (order by by_rule.seller_list, by_rule.first_number{% if not is_listed %}, by_rule.antecedent{% endif %}) as side,
        0 as seller_rank
    from by_rule
    inner join all_votes on by_rule.seller_list = all_votes.seller_list and by_rule.item_number = all_votes.item_number
    union all
    select
        sellers.seller_list,
        {{ dialect.list_of("sellers.item") }} as antecedent,
        0 as first_number,
        sellers.item,
        items.item_number,
        sellers.share as confidence,
        1 as lift,
        true as is_best_seller,
        0 as vote,
        {{ last_rule_place }} + row_number() over (order by sellers.seller_list desc, sellers.share desc, sellers.count desc, sellers.item asc) as place,
        1 as all_votes,
        0 as side,
        row_number() over (partition by sellers.seller_list order by sellers.share desc, sellers.count desc, sellers.item asc) as seller_rank
    from {{ best_sellers }} as sellers
    inner join {{ items }} as items on sellers.item = items.item
)

select *
from combined
-- In this order, one basket finds its few rows without reading the others.
{{ dialect.kept_together("first_number, seller_rank") }}
