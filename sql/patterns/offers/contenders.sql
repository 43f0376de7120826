-- The best offers of head items, and the pairs with a tail item that reach the floor.
with tail_items as (
    select *
    from {{ items }}
    where local_code >= 63
),

with_tail_partner as (
    select
        partner as anchor,
        anchor as partner,
        weight,
        count
    from {{ head_pairs }}
    where anchor in (select tail_items.code from tail_items)
    {% if tail_counts %}
    union all
    select
        anchor,
        partner,
        weight,
        count
    from {{ tail_counts }}
    {% endif %}
    union all
    -- A best seller may fill a list although it never met the item.
    select
        anchors.code as anchor,
        sellers.code as partner,
        0 as weight,
        0 as count
    from {{ items }} as anchors
    inner join tail_items as sellers on anchors.segment_id = sellers.segment_id
    where sellers.seller_rank <= {{ limit + 1 }} and anchors.code <> sellers.code
)

select
    pairs.anchor,
    pairs.partner,
    max(pairs.weight) as weight,
    max(pairs.count) as count
from with_tail_partner as pairs
inner join {{ floors }} as floors on pairs.anchor = floors.anchor
where pairs.weight >= floors.least_weight
group by pairs.anchor, pairs.partner
union all
select
    anchor,
    partner,
    weight,
    count
from {{ best }}
