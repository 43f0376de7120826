-- The best offers of head items, and the pairs with a tail item that reach the floor.
with with_tail_partner as (
    select
        head_pairs.partner as anchor,
        head_pairs.anchor as partner,
        head_pairs.weight,
        head_pairs.count
    from {{ head_pairs }} as head_pairs
    inner join {{ items }} as items on head_pairs.anchor = items.code
    where items.local_code >= 63
    {% if tail_counts %}
    union all
    select
        anchor,
        partner,
        weight,
        count
    from {{ tail_counts }}
    {% if seller_counts %}
    where partner not in (select sellers.anchor from {{ sellers }} as sellers)
    {% endif %}
    {% endif %}
    {% if seller_counts %}
    union all
    select
        anchors.code as anchor,
        sellers.anchor as partner,
        coalesce(met.weight, 0) as weight,
        coalesce(met.count, 0) as count
    from {{ items }} as anchors
    inner join {{ sellers }} as sellers on anchors.segment_id = sellers.segment_id
    left join {{ seller_counts }} as met on sellers.anchor = met.anchor and anchors.code = met.partner
    where anchors.local_code >= 63 and anchors.code <> sellers.anchor
    {% endif %}
)

select
    pairs.anchor,
    pairs.partner,
    pairs.weight,
    pairs.count
from with_tail_partner as pairs
inner join {{ floors }} as floors on pairs.anchor = floors.anchor
where pairs.weight >= floors.least_weight
union all
select
    anchor,
    partner,
    weight,
    count
from {{ best }}
