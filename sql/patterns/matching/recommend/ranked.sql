{% import "patterns/matching/recommend/macros.sql" as macros %}
-- Each basket's best offers of items that it does not hold.
with fresh as (
    select
        candidates.basket,
        candidates.segment_id,
        candidates.place,
        row_number() over (
            partition by candidates.basket, candidates.segment_id
            order by {{ macros.best_first("baskets.size"|safe) }}
        ) as rank
    from {{ candidates }} as candidates
    inner join {{ baskets }} as baskets on candidates.basket = baskets.basket and candidates.segment_id = baskets.segment_id
    left join {{ codes }} as codes on candidates.item_number = codes.item_number and candidates.segment_id = codes.segment_id
    where (baskets.head & codes.bit <> 0 or {{ dialect.holds("baskets.tail", "codes.code") }}) is not true
)

select *
from fresh
where rank <= {{ limit }}
