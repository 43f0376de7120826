{% import "patterns/matching/recommend/macros.sql" as macros %}
{% set is_new %}offers.item_number not in ({{ numbers | commas }}){% endset %}
-- The result table `recommendations` for one basket, from the rules that it holds and the first best sellers.
with fitting as (
    select offers.*
    from {{ recommender.offers }} as offers
    where
        offers.first_number in ({{ numbers | commas }})
        and offers.seller_list = {{ basket.seller_list }}
        {% if not recommender.is_listed %}
        {% set held %}(
            select {{ dialect.collect("items.item") }} from {{ recommender.items }} as items
            where items.item_number in ({{ numbers | commas }})
        ){% endset %}
        and {{ dialect.holds_all(held, "offers.antecedent") }}
        {% endif %}
    union all
    select offers.*
    from {{ recommender.offers }} as offers
    where offers.first_number = 0 and offers.seller_rank <= {{ most_sellers }} and offers.seller_list in (0, {{ basket.seller_list }})
),

candidates as (
    select
        offers.item,
        min_by(offers.confidence, offers.place) as confidence,
        min_by(offers.lift, offers.place) as lift,
        min_by({{ macros.shown_antecedent() }}, offers.place) as antecedent,
        {{ macros.tally() | indent(4) }}
    from fitting as offers
    {{ macros.where_allowed(wishes, is_new) }}
    group by offers.item
)

select
    {% if recommender.lists %}
    (
        select lists.segment from {{ recommender.lists }} as lists
        where lists.seller_list = {{ basket.seller_list }}
    ) as segment,
    {% endif %}
    1 as basket,
    cast(row_number() over (order by {{ macros.best_first(basket.size) }}) as int) as rank,
    candidates.item,
    candidates.confidence,
    candidates.lift,
    candidates.antecedent
from candidates
order by rank
limit {{ limit }}
