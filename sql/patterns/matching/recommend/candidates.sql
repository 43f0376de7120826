{% import "patterns/matching/recommend/macros.sql" as macros %}
-- What each basket could be offered: its rules' items, and enough best sellers to fill its list whatever it holds.
with sellers as (
    select
        seller_list,
        item_number,
        place,
        row_number() over (partition by seller_list order by place) as fill_rank
    from {{ offers }}
    where seller_rank > 0
),

wanted as (
    select
        baskets.basket,
        baskets.segment_id,
        served.seller_list,
        {{ dialect.unnest(dialect.counting("1", limit ~ " + baskets.size")) }} as fill_rank
    from {{ baskets }} as baskets
    inner join {{ served }} as served on baskets.segment_id = served.segment_id
),

offered as (
    select
        wanted.basket,
        wanted.segment_id,
        sellers.item_number,
        sellers.place,
        0 as vote,
        1 as all_votes
    from wanted
    inner join sellers on wanted.seller_list = sellers.seller_list and wanted.fill_rank = sellers.fill_rank
    {% if fitting %}
    union all
    select
        fitting.basket,
        fitting.segment_id,
        offers.item_number,
        offers.place,
        offers.vote,
        offers.all_votes
    from {{ fitting }} as fitting
    inner join {{ offers }} as offers on fitting.side = offers.side
    {% endif %}
)

select
    offers.basket,
    offers.segment_id,
    offers.item_number,
    {{ macros.tally() }}
from offered as offers
group by offers.basket, offers.segment_id, offers.item_number
